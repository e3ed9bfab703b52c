package dev.headwater.sync.file;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.secret.SecretNames;
import dev.headwater.sync.catalog.StreamChoice;
import dev.headwater.sync.connection.Choices;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.store.Identifiers;
import dev.headwater.sync.tokens.GivenConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a connection of its file, with the secrets filled in and the paths resolved. */
record Assembly(ConnectionDocument document, Binding binding, Map<String, String> environment) {
  private static final List<String> OF_SOURCE = List.of(References.DATABASE, "/source/config");
  private static final List<String> OF_HISTORY =
      List.of("/destination/to", "/destination/schema", "/destination/raw_schema");
  private static final Pattern SHELL_VARIABLE = Pattern.compile("\\$\\{?(?!PWD\\b)([A-Za-z_]\\w*)");

  List<Failure> missing() {
    References references = references();
    if (text("/hash_key") == null
        && environment.getOrDefault(Choices.HASH_KEY_VARIABLE, "").isBlank()) {
      firstHash()
          .ifPresent(
              hash ->
                  references.miss(
                      hash.location(),
                      "hashing needs a secret key; put one in the environment variable %s, or name its place as \"hash_key\""
                          .formatted(Choices.HASH_KEY_VARIABLE)));
    }
    return missing(References.PLACES, references);
  }

  private Optional<Node> firstHash() {
    Stream<Node> streams =
        binding.root().get("streams") instanceof Node.Mapping listed
            ? listed.entries().values().stream()
            : Stream.empty();
    return Stream.concat(Stream.ofNullable(binding.root().get("defaults")), streams)
        .flatMap(choice -> Stream.ofNullable(choice.get("hash")))
        .filter(hash -> hash.value() != null && !List.of().equals(hash.value()))
        .findFirst();
  }

  private List<Failure> missing(List<String> places, References references) {
    for (String place : places) {
      int before = references.missing().size();
      Node filled = fill(place, references);
      if (place.endsWith("/config")
          && references.missing().size() == before
          && filled != null
          && filled.value() instanceof String path
          && !Files.exists(resolve(path))) {
        references.miss(filled.location(), "there is no config file " + resolve(path));
      }
    }
    return references.missing().stream()
        .sorted(Comparator.comparingInt(failure -> requireNonNull(failure.location()).line()))
        .toList();
  }

  Connection connection() {
    require(References.PLACES.stream().filter(place -> !place.equals(References.WEBHOOK)).toList());
    return assemble();
  }

  Connection toRelease() {
    require(Stream.concat(OF_SOURCE.stream(), OF_HISTORY.stream()).toList());
    return assemble();
  }

  Endpoint source() {
    require(OF_SOURCE);
    return source(document.content().source()).with(Endpoint.SECRETS, secrets());
  }

  private Connection assemble() {
    ConnectionFile content = document.content();
    ConnectionFile.Accept accept =
        requireNonNullElse(content.accept(), new ConnectionFile.Accept(false, false, false, false));
    return new Connection(
        document.name(),
        source(content.source()).with(Endpoint.SECRETS, secrets()),
        destination(content.destination()),
        located(content.source().catalog()),
        List.of(),
        new Connection.Policies(
            accept.schemaChange(), accept.configChange(), accept.doubts(), accept.purge()),
        choices(content));
  }

  Endpoint history() {
    require(OF_HISTORY);
    String to = text("/destination/to");
    if (to == null) {
      return Endpoint.of("command")
          .with("state_dir", located(document.content().destination().stateDir()));
    }
    return Databases.at(to, file -> resolve(file).toString())
        .orElseThrow(
            () ->
                Failure.config(
                    document.locationOf("/destination/to"), "\"to\" takes " + Databases.FORMS))
        .with("schema", schema("schema"))
        .with("raw_schema", schema("raw_schema"));
  }

  @Nullable String webhook() {
    require(List.of(References.WEBHOOK));
    return text(References.WEBHOOK);
  }

  private Endpoint source(ConnectionFile.Source source) {
    String url = text(References.DATABASE);
    if (url != null) {
      return Databases.source(url)
          .orElseThrow(
              () ->
                  Failure.config(
                      document.locationOf(References.DATABASE),
                      "\"database\" takes " + Databases.SOURCE_FORMS))
          .with("checkpoint_every", source.checkpointEvery())
          .with("config", config("/source/config", document.name()));
    }
    String python = source.python();
    Endpoint endpoint =
        source.command() != null
            ? command(Endpoint.of("command"), "source", source.command())
            : Endpoint.of("manifest")
                .with("manifest", located(source.manifest()))
                .with(
                    "plugins",
                    requireNonNullElse(source.plugins(), List.<String>of()).stream()
                        .map(this::located)
                        .toList())
                .with("components", located(source.components()))
                .with(
                    "python",
                    python != null && python.contains("/")
                        ? document.folder().resolve(python).toString()
                        : python)
                .with("checkpoint_every", source.checkpointEvery());
    return endpoint.with("config", config("/source/config", document.name()));
  }

  private Endpoint destination(ConnectionFile.Destination destination) {
    return destination.command() == null
        ? history().with("normalize", destination.normalize())
        : command(history(), "destination", destination.command())
            .with("config", config("/destination/config", document.name() + "/destination"));
  }

  private Endpoint command(Endpoint endpoint, String end, String command) {
    return endpoint
        .with("command", command)
        .with("folder", document.folder().toString())
        .with("location", document.locationOf("/" + end + "/command").toString());
  }

  private GivenConfig config(String place, String key) {
    References references = references();
    Node given = fill(place, references);
    if (given != null && given.value() instanceof String path) {
      return new GivenConfig(resolve(path), null, Set.of(), document.folder(), key);
    }
    Node.Mapping values =
        given instanceof Node.Mapping object
            ? object
            : new Node.Mapping(Map.of(), document.locationOf(place.replace("/config", "")));
    return new GivenConfig(document.path(), values, references.filled(), document.folder(), key);
  }

  private Choices choices(ConnectionFile content) {
    Map<String, StreamChoice> streams =
        new HashMap<>(requireNonNullElse(content.streams(), Map.of()));
    Map<String, Location> places = new HashMap<>();
    if (binding.root().get("streams") instanceof Node.Mapping listed) {
      listed.entries().forEach((name, node) -> places.put(name, binding.placeOfKey(name, node)));
    }
    StreamChoice others = streams.remove(ConnectionFile.OTHER_STREAMS);
    String key = text("/hash_key");
    return new Choices(
        requireNonNullElse(content.defaults(), StreamChoice.NONE),
        streams,
        content.streams() != null && others == null,
        key == null ? environment.get(Choices.HASH_KEY_VARIABLE) : key,
        places);
  }

  /** What no message may show. The name of a schema is no secret, wherever it came from. */
  private List<String> secrets() {
    References references = references();
    References.PLACES.stream()
        .filter(place -> !place.endsWith("schema"))
        .forEach(place -> fill(place, references));
    List<String> secrets = new ArrayList<>(references.secrets());
    secrets.add(text(References.WEBHOOK));
    secrets.add(environment.get("PGPASSWORD"));
    for (String place : Rules.COMMANDS) {
      Node command = binding.root().at(place);
      SHELL_VARIABLE
          .matcher(command == null ? "" : String.valueOf(command.value()))
          .results()
          .map(found -> found.group(1))
          .filter(name -> SecretNames.mayBeSecretInConfig(name.toLowerCase(Locale.ROOT)))
          .forEach(name -> secrets.add(environment.get(name)));
    }
    return secrets.stream().filter(Objects::nonNull).toList();
  }

  private @Nullable String schema(String key) {
    String name = text("/destination/" + key);
    if (name != null && !Identifiers.isValid(name)) {
      throw Failure.config(
          document.locationOf("/destination/" + key),
          "\"%s\" takes a name of 1 to %s bytes".formatted(key, Identifiers.MAX_BYTES));
    }
    return name;
  }

  private void require(List<String> places) {
    List<Failure> missing = missing(places, references());
    if (missing.size() == 1) {
      throw missing.get(0);
    } else if (!missing.isEmpty()) {
      throw new Failure(
          SyncError.SECRET_MISSING,
          null,
          missing.stream().map(Failure::getMessage).collect(joining("; ")));
    }
  }

  private @Nullable String text(String place) {
    Node node = fill(place, references());
    return node == null || node.value() == null ? null : String.valueOf(node.value());
  }

  private @Nullable Node fill(String place, References references) {
    Node node = binding.root().at(place);
    return node == null ? null : references.fill(node);
  }

  private References references() {
    return new References(document.path(), environment);
  }

  private @Nullable String located(@Nullable String path) {
    return path == null ? null : resolve(path).toString();
  }

  private Path resolve(String path) {
    return document.path().resolveSibling(path);
  }
}
