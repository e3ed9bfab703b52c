package dev.headwater.sync.store;

import dev.headwater.protocol.CatalogEntry;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a stream's tables look like, and how they are filled.
 *
 * @param revision of the rules that spell keys and order their versions
 * @param keepsHistory whether a history table is left from a mode that had one
 */
public record StreamLayout(
    Mode mode,
    List<List<String>> key,
    List<String> cursor,
    List<Column> columns,
    int revision,
    boolean keepsHistory) {
  private static final int REVISION = 2;

  public StreamLayout(
      Mode mode, List<List<String>> key, List<String> cursor, List<Column> columns) {
    this(mode, key, cursor, columns, REVISION, false);
  }

  /**
   * A field's column.
   *
   * @param offered the field's type in the source's own schema; null if it is not there
   * @param retired whether the field has left the schema. Its column stays
   */
  public record Column(
      String field, String name, FieldType type, @Nullable FieldType offered, boolean retired) {}

  /** The column of a top-level field. */
  public Optional<Column> columnAt(List<String> path) {
    return columns.stream().filter(column -> path.equals(List.of(column.field()))).findFirst();
  }

  public StreamLayout keepingHistory(boolean keeps) {
    return new StreamLayout(mode, key, cursor, columns, revision, keeps);
  }

  /** The stored form, as JSON values. */
  public Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> layout = Values.objectOf("mode", mode.name());
    layout.put("key", key);
    layout.put("cursor", cursor);
    layout.put("columns", columns.stream().map(StreamLayout::write).toList());
    layout.put("revision", (long) revision);
    layout.put("keeps_history", keepsHistory);
    return layout;
  }

  private static Map<String, @Nullable Object> write(Column column) {
    Map<String, @Nullable Object> entry = Values.objectOf("field", column.field());
    entry.put("name", column.name());
    entry.put("type", column.type().name());
    entry.put("offered", column.offered() == null ? null : column.offered().name());
    entry.put("retired", column.retired());
    return entry;
  }

  public static StreamLayout read(@Nullable Object stored) {
    Map<String, @Nullable Object> layout = Values.objectOrEmpty(stored);
    return new StreamLayout(
        Mode.valueOf(String.valueOf(layout.get("mode"))),
        CatalogEntry.paths(layout.get("key")),
        CatalogEntry.path(layout.get("cursor")),
        Values.listOrEmpty(layout.get("columns")).stream().map(StreamLayout::readColumn).toList(),
        layout.get("revision") instanceof Number revision ? revision.intValue() : 1,
        Boolean.TRUE.equals(layout.get("keeps_history")));
  }

  private static Column readColumn(@Nullable Object stored) {
    Map<String, @Nullable Object> entry = Values.objectOrEmpty(stored);
    return new Column(
        String.valueOf(entry.get("field")),
        String.valueOf(entry.get("name")),
        FieldType.valueOf(String.valueOf(entry.get("type"))),
        entry.get("offered") instanceof String offered ? FieldType.valueOf(offered) : null,
        Boolean.TRUE.equals(entry.get("retired")));
  }
}
