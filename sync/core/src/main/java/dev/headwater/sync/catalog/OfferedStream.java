package dev.headwater.sync.catalog;

import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stream as a source's {@code discover} describes it. */
public record OfferedStream(Map<String, @Nullable Object> definition) {
  /** The streams of a CATALOG message. */
  public static List<OfferedStream> allIn(Map<String, @Nullable Object> message) {
    return Values.listOrEmpty(Values.objectOrEmpty(message.get("catalog")).get("streams")).stream()
        .map(stream -> new OfferedStream(Values.objectOrEmpty(stream)))
        .toList();
  }

  public StreamId id() {
    return StreamId.in(definition, "name");
  }

  Map<String, @Nullable Object> schema() {
    return Values.objectOrEmpty(definition.get("json_schema"));
  }

  List<List<String>> key() {
    return ConfiguredStream.paths(definition.get("source_defined_primary_key"));
  }

  List<String> cursor() {
    return ConfiguredStream.path(definition.get("default_cursor_field"));
  }

  boolean definesCursor() {
    return Boolean.TRUE.equals(definition.get("source_defined_cursor"));
  }

  boolean hasFiles() {
    return Boolean.TRUE.equals(definition.get("is_file_based"));
  }

  boolean supportsIncremental() {
    return Values.listOrEmpty(definition.get("supported_sync_modes")).contains("incremental");
  }
}
