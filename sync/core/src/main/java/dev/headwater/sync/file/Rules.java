package dev.headwater.sync.file;

import dev.headwater.document.Node;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.catalog.StreamChoice;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.progress.ByteSizes;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a connection's file must hold, beyond the types of its values. None needs a secret. */
record Rules(Node root, Binding binding) {
  /** A shell fills in the variables of these itself. */
  static final List<String> COMMANDS = List.of("/source/command", "/destination/command", "/after");

  ConnectionFile check() {
    root.requireMapping("a connection's file holds keys such as version, source and destination");
    checkVersion();
    ConnectionFile content = binding.bind();
    checkEnd("source", List.of("manifest", "database", "command"));
    checkKeys("source", List.of("components", "python", "plugins"), List.of("manifest"));
    checkKeys("source", List.of("checkpoint_every"), List.of("manifest", "database"));
    checkEnd("destination", List.of("to", "command"));
    checkKeys("destination", List.of("schema", "raw_schema", "normalize"), List.of("to"));
    checkKeys("destination", List.of("config", "state_dir"), List.of("command"));
    if (has("/destination/command") && !has("/destination/state_dir")) {
      throw Failure.config(
          at("/destination/command").location(),
          "this command needs a \"state_dir\", the folder for its state and history");
    } else if (content.streams() != null && content.streams().isEmpty()) {
      throw Failure.config(
          at("/streams").location(), "\"streams\" names no stream; leave it out to sync all");
    }
    StreamChoice others =
        content.streams() == null ? null : content.streams().get(ConnectionFile.OTHER_STREAMS);
    if (others != null && !others.equals(StreamChoice.NONE)) {
      throw Failure.config(
          at("/streams/*").location(),
          "\"*\" takes {}; put the choices for every stream under \"defaults\"");
    }
    String to = content.destination().to();
    if (to != null && !to.contains("${") && Databases.at(to, file -> file).isEmpty()) {
      throw Failure.config(at("/destination/to").location(), "\"to\" takes " + Databases.FORMS);
    }
    checkDatabase(content.source().database());
    checkSize(content.alerts());
    checkInterval(content.source().checkpointEvery());
    checkTexts();
    return content;
  }

  /** It comes first, since a newer file may have keys that are unknown here. */
  private void checkVersion() {
    Node version = root.get("version");
    if (version == null) {
      throw Failure.config(
          root.location(), "the version is missing; begin the file with \"version: 1\"");
    } else if (!(version.value() instanceof Long number) || number < 1) {
      throw Failure.config(version.location(), "\"version\" takes the number 1, without quotes");
    } else if (number > ConnectionFile.VERSION) {
      throw Failure.config(
          version.location(),
          "this file has version %s, and this Headwater knows version %s; upgrade Headwater"
              .formatted(number, ConnectionFile.VERSION));
    }
  }

  private void checkDatabase(@Nullable String url) {
    if (url == null) {
      return;
    } else if (!url.contains("${") && Databases.source(url).isEmpty()) {
      throw Failure.config(
          at(References.DATABASE).location(), "\"database\" takes " + Databases.SOURCE_FORMS);
    } else if (has("/source/config/url")) {
      throw Failure.config(
          binding.placeOfKey("url", at("/source/config/url")),
          "the address stands in \"database\", so leave \"url\" out");
    }
  }

  private void checkSize(ConnectionFile.@Nullable Alerts alerts) {
    String size = alerts == null ? null : alerts.maxRetained();
    if (size != null && ByteSizes.parse(size) == null) {
      throw Failure.config(
          at("/alerts/max_retained").location(),
          "\"max_retained\" takes a size such as 500MB or 5GB");
    }
  }

  /** These keys may stand only beside one of those kinds. */
  private void checkKeys(String end, List<String> keys, List<String> kinds) {
    String prefix = "/" + end + "/";
    for (String key : keys) {
      if (has(prefix + key) && kinds.stream().noneMatch(kind -> has(prefix + kind))) {
        throw Failure.config(
            binding.placeOfKey(key, at(prefix + key)),
            "\"%s\" goes with %s".formatted(key, alternatives(kinds)));
      }
    }
  }

  private static String alternatives(List<String> keys) {
    return keys.stream().collect(Collectors.joining("\" or \"", "\"", "\""));
  }

  private void checkEnd(String end, List<String> kinds) {
    String prefix = "/" + end + "/";
    if (kinds.stream().filter(kind -> has(prefix + kind)).count() != 1) {
      Node node = root.get(end);
      Location place = node == null ? root.location() : binding.placeOfKey(end, node);
      throw Failure.config(
          place, "a connection needs a \"%s\" with either %s".formatted(end, alternatives(kinds)));
    }
    if (has(prefix + "config")) {
      Node config = at(prefix + "config");
      if (!(config.value() instanceof String)) {
        config.requireMapping("\"config\" takes keys with values, or a file's path");
      }
    }
  }

  private void checkInterval(@Nullable String interval) {
    try {
      if (interval != null) {
        CheckpointInterval.parse(interval);
      }
    } catch (Failure malformed) {
      throw Failure.config(
          at("/source/checkpoint_every").location(),
          "\"checkpoint_every\" takes a number of records, or a time such as 30s");
    }
  }

  private void checkTexts() {
    Set<Node> referring = nodesAt(References.PLACES);
    Set<Node> configs = nodesAt(List.of("/source/config", "/destination/config"));
    Set<Node> commands = nodesAt(COMMANDS);
    for (Node node : root.distinctNodes()) {
      if (!(node instanceof Node.Scalar) || !(node.value() instanceof String text)) {
        continue;
      }
      if (!configs.contains(node) && (text.isBlank() || text.contains("\0"))) {
        throw Failure.config(
            node.location(),
            "this text is empty or not printable; fill it in, or leave its key out");
      } else if (referring.contains(node)) {
        References.check(text, node.location());
      } else if (text.contains("${") && !commands.contains(node)) {
        throw Failure.config(
            node.location(),
            "${...} is filled in only in a config, database, to, schema, raw_schema, hash_key and webhook");
      }
    }
  }

  private Set<Node> nodesAt(List<String> pointers) {
    return pointers.stream()
        .filter(this::has)
        .flatMap(pointer -> at(pointer).distinctNodes().stream())
        .collect(Collectors.toSet());
  }

  private boolean has(String pointer) {
    Node node = root.at(pointer);
    return node != null && node.value() != null;
  }

  private Node at(String pointer) {
    return Objects.requireNonNull(root.at(pointer));
  }
}
