package dev.headwater.protocol;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One stream of a configured catalog. What a user's file leaves out is null or empty.
 *
 * @param generation only in a destination's catalog
 */
public record CatalogEntry(
    OfferedStream stream,
    @Nullable String syncMode,
    @Nullable String destinationSyncMode,
    List<String> cursor,
    List<List<String>> key,
    @Nullable Boolean includeFiles,
    @Nullable Generation generation) {
  private static final List<String> SYNC_MODES = List.of("full_refresh", "incremental");

  /** A destination marks its rows with the id, and in the end drops those below the minimum. */
  public record Generation(long id, long minimum, long syncId) {}

  /** The entries of a configured catalog, or of the output of {@code discover}. */
  public static Node.Sequence nodesIn(Node file) {
    Node catalog = requireNonNullElse(file.get("catalog"), file);
    if (catalog.get("streams") instanceof Node.Sequence streams) {
      return streams;
    }
    throw Failure.config(
        requireNonNullElse(catalog.get("streams"), catalog).location(),
        "a catalog must be an object whose \"streams\" is a list" + misspelt("streams", catalog));
  }

  public static CatalogEntry read(Node node) {
    Node streamNode = requireNonNullElse(node.get("stream"), node);
    Map<String, @Nullable Object> stream = Values.objectOrEmpty(streamNode.value());
    if (!(stream.get("name") instanceof String)) {
      throw Failure.config(
          streamNode.location(),
          "each of a catalog's streams must look like {\"stream\": {\"name\": \"...\"}}"
              + misspelt("name", streamNode));
    }
    Node mode = node.get("sync_mode");
    if (mode != null && !SYNC_MODES.contains(textOf(mode))) {
      throw Failure.config(
          mode.location(),
          "\"sync_mode\" must be full_refresh or incremental"
              + Suggestions.didYouMean(textOf(mode), SYNC_MODES));
    }
    Node destinationMode = node.get("destination_sync_mode");
    return new CatalogEntry(
        new OfferedStream(stream),
        mode == null ? null : textOf(mode),
        destinationMode == null ? null : textOf(destinationMode),
        path(node.valueAt("cursor_field")),
        paths(node.valueAt("primary_key")),
        node.valueAt("include_files") instanceof Boolean include ? include : null,
        null);
  }

  /** The content of a connector's {@code --catalog} file. */
  public static Map<String, @Nullable Object> asCatalogFile(List<CatalogEntry> entries) {
    return Values.objectOf("streams", entries.stream().map(CatalogEntry::toJson).toList());
  }

  /** Reads the path of a field, which may be given as one name. */
  public static List<String> path(@Nullable Object value) {
    return value instanceof String name
        ? List.of(name)
        : Values.listOrEmpty(value).stream().map(String::valueOf).toList();
  }

  public static List<List<String>> paths(@Nullable Object value) {
    return value instanceof String name
        ? List.of(List.of(name))
        : Values.listOrEmpty(value).stream()
            .map(CatalogEntry::path)
            .filter(path -> !path.isEmpty())
            .toList();
  }

  private Map<String, @Nullable Object> toJson() {
    Map<String, @Nullable Object> entry = Values.objectOf("stream", stream.definition());
    entry.put("sync_mode", syncMode);
    entry.put("destination_sync_mode", destinationSyncMode);
    entry.put("cursor_field", cursor);
    entry.put("primary_key", key);
    if (Boolean.TRUE.equals(includeFiles)) {
      entry.put("include_files", true);
    }
    if (generation != null) {
      entry.put("generation_id", generation.id());
      entry.put("minimum_generation_id", generation.minimum());
      entry.put("sync_id", generation.syncId());
    }
    return entry;
  }

  private static String textOf(Node node) {
    return String.valueOf(node.value());
  }

  private static String misspelt(String wanted, Node object) {
    return Values.objectOrEmpty(object.value()).keySet().stream()
        .filter(key -> !key.equals(wanted) && Suggestions.closest(key, List.of(wanted)) != null)
        .map(key -> "; is \"" + key + "\" meant to be \"" + wanted + "\"?")
        .findFirst()
        .orElse("");
  }
}
