package dev.headwater.sync.store;

import dev.headwater.protocol.CatalogEntry;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.Shape;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
    boolean keepsHistory,
    Shape shape) {
  private static final int REVISION = 2;

  public StreamLayout(
      Mode mode, List<List<String>> key, List<String> cursor, List<Column> columns, Shape shape) {
    this(mode, key, cursor, columns, REVISION, false, shape);
  }

  /**
   * A field's column.
   *
   * @param path where its values are in a record, or in a list's item
   * @param offered the field's type in the source's own schema; null if it is not there
   * @param retired whether the field has left the schema. Its column stays
   * @param fits the types that hold every value seen so far; empty unless the column is inferred
   */
  public record Column(
      List<String> path,
      String name,
      FieldType type,
      @Nullable FieldType offered,
      boolean retired,
      Set<FieldType> fits) {
    /** A schema's field, which {@link ColumnNames} has yet to name. */
    public static Column declared(List<String> path, FieldType type, @Nullable FieldType offered) {
      return new Column(path, "", type, offered, false, Set.of());
    }

    /** The path as users write it. */
    public String field() {
      return String.join(".", path);
    }

    public boolean inferred() {
      return !fits.isEmpty();
    }

    public Column named(String other) {
      return new Column(path, other, type, offered, retired, fits);
    }
  }

  /** A manifest names a nested field with dots, unless a field has that very name. */
  public Optional<Column> columnAt(List<String> path) {
    return columns.stream()
        .filter(column -> column.path().equals(path))
        .findFirst()
        .or(
            () ->
                columns.stream()
                    .filter(column -> path.equals(List.of(column.field())))
                    .findFirst());
  }

  public StreamLayout keepingHistory(boolean keeps) {
    return new StreamLayout(mode, key, cursor, columns, revision, keeps, shape);
  }

  public StreamLayout withColumns(List<Column> others) {
    return new StreamLayout(mode, key, cursor, others, revision, keepsHistory, shape);
  }

  /** The stored form, as JSON values. */
  public Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> layout = Values.objectOf("mode", mode.name());
    layout.put("key", key);
    layout.put("cursor", cursor);
    layout.put("columns", columns.stream().map(StreamLayout::write).toList());
    layout.put("revision", (long) revision);
    layout.put("keeps_history", keepsHistory);
    if (!shape.equals(Shape.DEFAULT)) {
      layout.put("shape", shape.write());
    }
    return layout;
  }

  private static Map<String, @Nullable Object> write(Column column) {
    Map<String, @Nullable Object> entry = Values.objectOf("field", column.field());
    entry.put("name", column.name());
    entry.put("type", column.type().name());
    entry.put("offered", column.offered() == null ? null : column.offered().name());
    entry.put("retired", column.retired());
    if (column.path().size() != 1) {
      entry.put("path", column.path());
    }
    if (column.inferred()) {
      entry.put("fits", column.fits().stream().sorted().map(FieldType::name).toList());
    }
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
        Boolean.TRUE.equals(layout.get("keeps_history")),
        Shape.read(layout.get("shape")));
  }

  private static Column readColumn(@Nullable Object stored) {
    Map<String, @Nullable Object> entry = Values.objectOrEmpty(stored);
    return new Column(
        entry.get("path") instanceof List<?> path
            ? path.stream().map(String::valueOf).toList()
            : List.of(String.valueOf(entry.get("field"))),
        String.valueOf(entry.get("name")),
        FieldType.valueOf(String.valueOf(entry.get("type"))),
        entry.get("offered") instanceof String offered ? FieldType.valueOf(offered) : null,
        Boolean.TRUE.equals(entry.get("retired")),
        Set.copyOf(
            Values.listOrEmpty(entry.get("fits")).stream()
                .map(type -> FieldType.valueOf(String.valueOf(type)))
                .toList()));
  }
}
