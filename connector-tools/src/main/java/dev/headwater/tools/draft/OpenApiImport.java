package dev.headwater.tools.draft;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.secret.SecretNames;
import dev.headwater.value.FieldPath;
import dev.headwater.value.NestedValues;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Makes streams of the GET operations in an OpenAPI 3 file. */
public final class OpenApiImport {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");

  private final Map<String, @Nullable Object> document;
  private final OpenApiSchemas schemas;
  private final Map<String, Get> operations = new LinkedHashMap<>();

  private record Get(
      String path,
      String name,
      Map<String, @Nullable Object> operation,
      List<Map<String, @Nullable Object>> parameters,
      Map<String, @Nullable Object> response,
      @Nullable Object schema) {}

  /** A GET operation, and the name that its stream would get. */
  public record Endpoint(String path, String summary, String streamName, boolean listsRecords) {}

  /** A manifest's text, and what was guessed or left out. */
  public record GeneratedManifest(String text, List<String> notes) {}

  OpenApiImport(String text) {
    Node parsed = Documents.parse(text.replaceFirst("^\uFEFF", ""), "openapi.yaml");

    document = Values.objectOrEmpty(parsed.value());
    if (!String.valueOf(document.get("openapi")).startsWith("3")) {
      throw Failure.config(
          null,
          document.containsKey("swagger")
              ? "This is Swagger 2. Convert it to OpenAPI 3 first."
              : "This is not an OpenAPI 3 file: it has no \"openapi: 3.x\".");
    }
    schemas = new OpenApiSchemas(document);
    Values.objectOrEmpty(document.get("paths"))
        .forEach((path, item) -> addOperation(path, schemas.resolve(item)));
  }

  public List<Endpoint> endpoints() {
    return operations.values().stream()
        .map(
            get ->
                new Endpoint(
                    get.path(),
                    Objects.toString(get.operation().get("summary"), ""),
                    get.name(),
                    RecordPaths.places(schemas.example(get.schema()), get.name()).get(0).isList()))
        .toList();
  }

  public GeneratedManifest generate(List<String> paths, @Nullable String baseUrl) {
    if (paths.isEmpty()) {
      throw Failure.config(null, "Pick at least one endpoint.");
    }
    String base = baseUrl == null || baseUrl.isBlank() ? server() : baseUrl.strip();
    if (base != null && HttpUrl.parse(base) == null) {
      throw Failure.config(null, "The base URL must start with http:// or https://.");
    }
    List<String> notes = new ArrayList<>();
    ManifestDraft manifest = new ManifestDraft(title());
    manifest
        .requester()
        .put(
            "url_base",
            base == null ? manifest.input("base_url", false, null) : YamlWriter.literal(base));
    Map<String, StreamDraft> streams = new LinkedHashMap<>();
    // Parents come first, since their paths are shorter.
    for (String path :
        paths.stream()
            .distinct()
            .sorted(Comparator.comparingLong(path -> PLACEHOLDER.matcher(path).results().count()))
            .toList()) {
      Get get = operations.get(path);
      if (get == null) {
        throw Failure.config(null, "The file has no GET operation at " + path + ".");
      }
      streams.put(path, describe(get, manifest, streams, notes));
    }
    authentication(base, notes).effect().accept(manifest, streams.values().iterator().next());
    schemas
        .skipped()
        .forEach(
            reference ->
                notes.add(
                    "The reference " + reference + " is not in this file, and was not loaded."));
    return new GeneratedManifest(manifest.text(), notes);
  }

  private void addOperation(String path, Map<String, @Nullable Object> item) {
    Map<String, @Nullable Object> operation = Values.asObject(item.get("get"));
    if (operation == null) {
      return;
    }
    List<Map<String, @Nullable Object>> parameters = new ArrayList<>();
    List.of(item, operation)
        .forEach(
            owner ->
                Values.listOrEmpty(owner.get("parameters"))
                    .forEach(parameter -> parameters.add(schemas.resolve(parameter))));
    Map<String, @Nullable Object> response =
        schemas.resolve(firstUnder(operation.get("responses"), "2.."));
    Object schema =
        Values.objectOrEmpty(firstUnder(response.get("content"), ".*json.*|\\*/\\*")).get("schema");
    String stem =
        ManifestDraft.identifier(
                PLACEHOLDER
                    .matcher(path)
                    .replaceAll("")
                    .replaceAll("^(/api|/v[0-9.]+)+/|\\.json$", ""),
                "records")
            + (path.endsWith("}") ? "_details" : "");
    Set<String> taken = operations.values().stream().map(Get::name).collect(Collectors.toSet());
    String name = stem;
    for (int number = 2; taken.contains(name); number++) {
      name = stem + "_" + number;
    }
    operations.put(path, new Get(path, name, operation, parameters, response, schema));
  }

  private StreamDraft describe(
      Get get, ManifestDraft manifest, Map<String, StreamDraft> earlier, List<String> notes) {
    StreamDraft stream = manifest.addStream(get.name());
    stream.requester().put("path", pathOf(get, manifest, stream, earlier));
    Map<String, String> query = new LinkedHashMap<>();
    for (Map<String, @Nullable Object> parameter : get.parameters()) {
      if ("query".equals(parameter.get("in"))) {
        Object usual = schemas.resolve(parameter.get("schema")).get("default");
        query.put(
            String.valueOf(parameter.get("name")),
            Objects.toString(usual == null ? schemas.example(parameter.get("schema")) : usual, ""));
      }
    }
    Object example = schemas.example(get.schema());
    RecordPaths.RecordPath place = RecordPaths.places(example, get.name()).get(0);
    boolean linked = firstUnder(get.response().get("headers"), "(?i)link") != null;
    // The example's single record proves no page size.
    query.replaceAll((name, value) -> value.equals("1") ? "" : value);
    EndpointFacts facts =
        new EndpointFacts(
            query,
            place.isList() ? NestedValues.flatten(Values.objectOrEmpty(example)) : Map.of(),
            linked,
            place.records());
    Candidate paginator = Paginators.propose(facts).get(0);
    Candidate cursor = Cursors.propose(facts, null).get(0);
    // Without a parameter for it, a cursor saves nothing, and its format here is only a guess.
    for (Candidate candidate :
        List.of(
            place.candidate(),
            paginator,
            PrimaryKeys.propose(place.records(), get.name()).get(0),
            cursor)) {
      if (!candidate.id().endsWith(":client")) {
        candidate.effect().accept(manifest, stream);
      }
    }
    stream.schema = schemas.recordSchema(get.schema(), place.path());
    addRequired(get, manifest, stream);
    if (get.schema() == null) {
      notes.add(
          get.name()
              + ": the file does not describe a JSON response. Set the record path after a test read.");
    } else if (place.isList()) {
      notes.add(get.name() + ": " + paginator.label() + ". " + paginator.evidence());
    }
    return stream;
  }

  private static void addRequired(Get get, ManifestDraft manifest, StreamDraft stream) {
    for (Map<String, @Nullable Object> parameter : get.parameters()) {
      String name = String.valueOf(parameter.get("name"));
      boolean inQuery = "query".equals(parameter.get("in"));
      if (Boolean.TRUE.equals(parameter.get("required"))
          && (inQuery || "header".equals(parameter.get("in")))
          && !stream.isTakenOver(name)) {
        (inQuery ? stream.query : stream.headers)
            .put(
                YamlWriter.literal(name),
                manifest.input(name, SecretNames.mayBeSecretInRequest(name), null));
      }
    }
  }

  /**
   * The path's one placeholder comes from the picked stream that lists it, and otherwise from an
   * input.
   */
  private static String pathOf(
      Get get, ManifestDraft manifest, StreamDraft stream, Map<String, StreamDraft> earlier) {
    int first = get.path().indexOf("/{");
    StreamDraft parent =
        first < 0 || PLACEHOLDER.matcher(get.path()).results().count() > 1
            ? null
            : earlier.get(get.path().substring(0, first));
    return PLACEHOLDER
        .matcher(get.path())
        .replaceAll(
            placeholder -> {
              if (parent == null || parent.primaryKey.isEmpty()) {
                return manifest.input(placeholder.group(1), false, null);
              }
              String field = ManifestDraft.identifier(placeholder.group(1), "parent_id");
              stream.router =
                  new YamlWriter.Commented(
                      "One request for each record of " + parent.name() + ".",
                      YamlWriter.object(
                          "type",
                          "SubstreamPartitionRouter",
                          "parent_stream_configs",
                          List.of(
                              YamlWriter.object(
                                  "type",
                                  "ParentStreamConfig",
                                  "stream",
                                  YamlWriter.object(
                                      "$ref",
                                      "#/streams/" + List.copyOf(earlier.values()).indexOf(parent)),
                                  "parent_key",
                                  parent.primaryKey.get(0),
                                  "partition_field",
                                  field))));
              return "{{ stream_partition['" + field + "'] }}";
            });
  }

  private Candidate authentication(@Nullable String base, List<String> notes) {
    Map<String, @Nullable Object> schemes =
        Values.objectOrEmpty(FieldPath.parse("components/securitySchemes").first(document));
    Set<String> names =
        new LinkedHashSet<>(
            Values.objectOrEmpty(FieldPath.of(List.of("security", 0L)).first(document)).keySet());
    names.addAll(schemes.keySet());
    for (String name : names) {
      Map<String, @Nullable Object> scheme = schemas.resolve(schemes.get(name));
      Map<String, @Nullable Object> flows = Values.objectOrEmpty(scheme.get("flows"));
      Map<String, @Nullable Object> flow =
          Values.objectOrEmpty(
              flows.getOrDefault("authorizationCode", flows.get("clientCredentials")));
      if ("http".equals(scheme.get("type"))) {
        return "basic".equalsIgnoreCase(String.valueOf(scheme.get("scheme")))
            ? Authentications.basic(null, null, "")
            : Authentications.bearer(null, "");
      } else if ("apiKey".equals(scheme.get("type")) && !"cookie".equals(scheme.get("in"))) {
        return Authentications.apiKey(
            "header".equals(scheme.get("in")), String.valueOf(scheme.get("name")), "", null, "");
      } else if (flow.get("tokenUrl") instanceof String tokenUrl) {
        if (flow.get("authorizationUrl") != null) {
          notes.add("To authorize, use the consent page " + flow.get("authorizationUrl") + ".");
        }
        return Authentications.oauth(
            base == null
                ? tokenUrl
                : Objects.toString(HttpUrl.get(base).resolve(tokenUrl), tokenUrl),
            flows.containsKey("authorizationCode"),
            "");
      }
      notes.add(
          "The security scheme "
              + name
              + " has no counterpart here. Set the authentication in the editor.");
    }
    return Candidate.none("", "");
  }

  public String title() {
    return Objects.toString(FieldPath.parse("info/title").first(document), "An API");
  }

  /** The first server, if that is an absolute URL. */
  public @Nullable String server() {
    Map<String, @Nullable Object> server =
        Values.objectOrEmpty(FieldPath.of(List.of("servers", 0L)).first(document));
    Map<String, @Nullable Object> variables = Values.objectOrEmpty(server.get("variables"));
    String url =
        PLACEHOLDER
            .matcher(String.valueOf(server.get("url")))
            .replaceAll(
                name ->
                    Matcher.quoteReplacement(
                        Objects.toString(
                            Values.objectOrEmpty(variables.get(name.group(1))).get("default"),
                            "")));
    return HttpUrl.parse(url) == null ? null : url;
  }

  private static @Nullable Object firstUnder(@Nullable Object object, String keyPattern) {
    Map<String, @Nullable Object> entries = Values.objectOrEmpty(object);
    return entries.keySet().stream()
        .filter(key -> key.matches(keyPattern))
        .findFirst()
        .map(entries::get)
        .orElse(null);
  }
}
