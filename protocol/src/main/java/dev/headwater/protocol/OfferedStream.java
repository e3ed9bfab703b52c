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
