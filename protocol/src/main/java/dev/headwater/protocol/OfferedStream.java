package dev.headwater.protocol;

import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stream as a source's {@code discover} describes it.
 *
 * @param definition kept whole, so that fields unknown to Headwater reach the destination
 */
public record OfferedStream(Map<String, @Nullable Object> definition) {
  /**
   * Describes a stream.
   *
   * @param cursor empty unless the stream can be read incrementally
   */
  public static OfferedStream of(
      String name,
      Map<String, @Nullable Object> schema,
      List<List<String>> key,
      String cursor,
      boolean definesCursor,
      boolean resumable,
      boolean hasFiles) {
    Map<String, @Nullable Object> stream = Values.objectOf("name", name);
    stream.put("json_schema", schema);
    if (cursor.isEmpty()) {
      stream.put("supported_sync_modes", List.of("full_refresh"));
    } else {
      stream.put("supported_sync_modes", List.of("full_refresh", "incremental"));
      stream.put("source_defined_cursor", definesCursor);
      stream.put("default_cursor_field", List.of(cursor));
    }
    if (!key.isEmpty()) {
      stream.put("source_defined_primary_key", key);
    }
    stream.put("is_resumable", resumable);
    if (hasFiles) {
      stream.put("is_file_based", true);
    }
    return new OfferedStream(stream);
  }

  public StreamId id() {
    return StreamId.in(definition, "name");
  }

  /** Null if the stream gives none. */
  public @Nullable Map<String, @Nullable Object> declaredSchema() {
    return Values.asObject(definition.get("json_schema"));
  }

  public Map<String, @Nullable Object> schema() {
    return Values.objectOrEmpty(declaredSchema());
  }

  public OfferedStream withSchema(Map<String, @Nullable Object> schema) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(definition);
    changed.put("json_schema", schema);
    return new OfferedStream(changed);
  }

  public List<List<String>> key() {
    return CatalogEntry.paths(definition.get("source_defined_primary_key"));
  }

  public List<String> cursor() {
    return CatalogEntry.path(definition.get("default_cursor_field"));
  }

  public boolean definesCursor() {
    return Boolean.TRUE.equals(definition.get("source_defined_cursor"));
  }

  /** Whether a full refresh can go on from a state, or null if the source does not say. */
  public @Nullable Boolean resumable() {
    return definition.get("is_resumable") instanceof Boolean resumable ? resumable : null;
  }

  public boolean hasFiles() {
    return Boolean.TRUE.equals(definition.get("is_file_based"));
  }

  public boolean supportsIncremental() {
    return Values.listOrEmpty(definition.get("supported_sync_modes")).contains("incremental");
  }
}
