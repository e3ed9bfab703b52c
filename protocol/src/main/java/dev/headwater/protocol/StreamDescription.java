package dev.headwater.protocol;

import dev.headwater.time.DatetimeFormat;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest's stream says of itself.
 *
 * @param cursorField empty if there is no cursor, or one that follows no field
 * @param cursorFormats the datetime formats of records' cursors, in the order they are tried
 * @param cursorIsFixed whether a catalog may not name another
 * @param resumable whether an interrupted read can go on from its state
 */
public record StreamDescription(
    String name,
    Map<String, @Nullable Object> schema,
    List<List<String>> primaryKey,
    boolean incremental,
    String cursorField,
    List<DatetimeFormat> cursorFormats,
    boolean cursorIsFixed,
    boolean resumable,
    boolean hasFiles) {
  /** The stream's entry in a catalog, for a reader that may or may not be told to resume it. */
  public OfferedStream offer(boolean asResumable) {
    Map<String, @Nullable Object> stream = Values.objectOf("name", name);
    stream.put("json_schema", schema);
    if (!incremental) {
      stream.put("supported_sync_modes", List.of("full_refresh"));
    } else {
      stream.put("supported_sync_modes", List.of("full_refresh", "incremental"));
      stream.put("source_defined_cursor", cursorIsFixed);
    }
    if (!cursorField.isEmpty()) {
      stream.put("default_cursor_field", List.of(cursorField));
    }
    if (!primaryKey.isEmpty()) {
      stream.put("source_defined_primary_key", primaryKey);
    }
    stream.put("is_resumable", asResumable);
    if (hasFiles) {
      stream.put("is_file_based", true);
    }
    return new OfferedStream(stream);
  }
}
