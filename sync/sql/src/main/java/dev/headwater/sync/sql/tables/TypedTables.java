package dev.headwater.sync.sql.tables;

import static dev.headwater.sync.sql.database.Database.quote;
import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Alterations.Column;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.Dialect;
import dev.headwater.sync.sql.database.RowLimit;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.StreamLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a stream's typed table and history, and changes their columns. */
final class TypedTables {
  private final Database database;
  private final Dialect dialect;
  private final Alterations alterations;
  private final StreamTables tables;
  private final StreamLayout layout;
  private final ColumnPlacement placement;

  TypedTables(StreamTables tables, Alterations alterations) {
    this.database = tables.database();
    this.dialect = database.dialect();
    this.alterations = alterations;
    this.tables = tables;
    this.layout = tables.stream().layout();
    this.placement = ColumnPlacement.of(layout, dialect);
  }

  private List<String> names() {
    return tables.names().normalized(layout);
  }

  /** Whether tables with the other layout would still hold the right rows. */
  boolean keepRowsOf(StreamLayout built) {
    return deduplicates(built) == deduplicates(layout)
        && built.shape().equals(layout.shape())
        && (!deduplicates(layout) || identifiesAs(built))
        && database.tables().containsAll(names())
        && (!tables.keepsOnlyKeys()
            || database.tables().contains(tables.names().keys())
            || !database.exists("SELECT 1 FROM " + tables.typed()));
  }

  /** Leaves the tables empty, and returns the layout that they then have. */
  StreamLayout createAnew() {
    List<Column> columns = new ArrayList<>(placement.columns().stream().map(this::inSql).toList());
    columns.add(new Column("_airbyte_ab_id", "UUID", true));
    columns.add(new Column("_airbyte_emitted_at", "TIMESTAMPTZ", true));
    columns.add(new Column("_airbyte_meta", dialect.columnType(FieldType.OBJECT)));
    if (deduplicates(layout)) {
      columns.add(new Column("_airbyte_unique_key", "TEXT", true));
    }
    if (placement.overflows()) {
      columns.add(overflow());
    }
    create(tables.names().typed(), columns);
    String history = tables.names().history();
    if (deduplicates(layout) && tables.names().versioned()) {
      String cursorType = dialect.columnType(cursorType(layout));
      columns.add(new Column("_airbyte_cursor", "TEXT"));
      columns.add(new Column("_airbyte_deleted", "BOOLEAN", true));
      columns.add(new Column("_airbyte_start_at", cursorType));
      columns.add(new Column("_airbyte_end_at", cursorType));
      columns.add(new Column("_airbyte_active_row", "INTEGER", true));
      create(history, columns);
    } else if (tables.names().normalized(tables.stream().built()).contains(history)) {
      if (alterations.hasDependents(history)) {
        return layout.keepingHistory(true);
      }
      database.drop(history);
    }
    return layout;
  }

  /** Adds and retypes columns, and returns the fields that are new or have changed. */
  List<StreamLayout.Column> alterFrom(StreamLayout built) {
    if (layout.equals(built.keepingHistory(false))) {
      return List.of();
    }
    Map<String, FieldType> before = new HashMap<>();
    built.columns().forEach(column -> before.put(column.name(), column.type()));
    Set<String> present = Set.copyOf(ColumnPlacement.of(built, dialect).names());
    List<StreamLayout.Column> changed = new ArrayList<>();
    List<Column> added = new ArrayList<>();
    Map<Column, String> retyped = new LinkedHashMap<>();
    for (StreamLayout.Column column : placement.columns()) {
      if (!present.contains(column.name())) {
        added.add(inSql(column));
        changed.add(column);
      } else if (before.get(column.name()) != column.type()) {
        retyped.put(
            inSql(column),
            converted(
                column.name(), before.getOrDefault(column.name(), column.type()), column.type()));
        changed.add(column);
      }
    }
    placement.unplaced().stream()
        .filter(column -> !before.containsKey(column.name()))
        .forEach(changed::add);
    if (placement.overflows()) {
      added.add(overflow());
    }
    for (String table : names()) {
      alterations.retype(table, retyped);
      for (Column column : added) {
        // Tables of the first revision have no overflow column, however wide they are.
        String add = placement.overflows() ? " ADD COLUMN IF NOT EXISTS " : " ADD COLUMN ";
        database.execute("ALTER TABLE " + database.table(table) + add + column.definition());
      }
      keepRowsMeasurable(table);
    }
    retypeValidity(cursorType(built), cursorType(layout));
    return changed;
  }

  /** The times at which a version starts and ends have the type of an inferred cursor. */
  private void retypeValidity(FieldType from, FieldType to) {
    String history = tables.names().history();
    if (from != to && deduplicates(layout) && names().contains(history)) {
      Map<Column, String> values = new LinkedHashMap<>();
      for (String name : List.of("_airbyte_start_at", "_airbyte_end_at")) {
        values.put(new Column(name, dialect.columnType(to)), converted(name, from, to));
      }
      alterations.retype(history, values);
    }
  }

  /**
   * Fills columns from the raw rows that the tables' rows were made of, where those still exist.
   */
  void refill(List<StreamLayout.Column> changed) {
    String rawRows = new TypedRows(dialect, layout).query(tables.raw(), "NOT " + tables.isNew());
    // One more value can make a row too big, so a wide row is laid out again as a whole.
    List<String> columns =
        placement.overflows()
            ? placement.names()
            : changed.stream().map(StreamLayout.Column::name).toList();
    String assignments =
        columns.stream()
            .map(Database::quote)
            .map(name -> name + " = fresh." + name + ", ")
            .collect(joining());
    for (String table : names()) {
      database.execute(
          """
          UPDATE %s AS stale SET %s_airbyte_meta = fresh._airbyte_meta FROM (%s%s) fresh
          WHERE stale._airbyte_ab_id = fresh._airbyte_ab_id"""
              .formatted(database.table(table), assignments, rawRows, dialect.fence()));
    }
  }

  private void create(String table, List<Column> columns) {
    StreamLayout built = tables.stream().built();
    // An empty column of the old shape would let a view go on, and show nothing.
    List<String> obsolete =
        built == null || built.shape().equals(layout.shape())
            ? List.of()
            : ColumnPlacement.of(built, dialect).names();
    alterations.recreate(table, columns, obsolete);
    database.identifyRows(table);
    keepRowsMeasurable(table);
  }

  private void keepRowsMeasurable(String table) {
    RowLimit limit = placement.limit();
    if (limit != null) {
      String clauses = limit.withoutCompression(placement.columns());
      database.execute("ALTER TABLE " + database.table(table) + " " + clauses);
    }
  }

  private String converted(String column, FieldType from, FieldType to) {
    String name = quote(column);
    // A number is JSON as it is, and to_json may pass it through a double.
    String value = to == FieldType.ANY && !from.isNumeric() ? "to_json(" + name + ")" : name;
    return dialect.convert(to, "CAST(" + value + " AS TEXT)");
  }

  private Column inSql(StreamLayout.Column column) {
    return new Column(column.name(), dialect.columnType(column.type()));
  }

  private Column overflow() {
    return new Column(TableNames.OVERFLOW, dialect.columnType(FieldType.OBJECT));
  }

  /** Whether the same rows are versions of one key as in the other layout, in the same order. */
  private boolean identifiesAs(StreamLayout built) {
    return built.key().equals(layout.key())
        && built.cursor().equals(layout.cursor())
        && Stream.concat(layout.key().stream(), Stream.of(layout.cursor()))
            .allMatch(path -> readsAs(built, path));
  }

  /** An inferred type has no say in that, and nor has a declared one that holds its values. */
  private boolean readsAs(StreamLayout built, List<String> path) {
    FieldType type = typeAt(layout, path);
    return type == typeAt(built, path)
        || layout.columnAt(path).filter(StreamLayout.Column::inferred).isPresent()
        || built
            .columnAt(path)
            .filter(
                old -> old.inferred() && (old.fits().contains(type) || type.includes(old.type())))
            .isPresent();
  }

  static FieldType cursorType(StreamLayout layout) {
    return typeAt(layout, layout.cursor());
  }

  private static FieldType typeAt(StreamLayout layout, List<String> path) {
    return layout.columnAt(path).map(StreamLayout.Column::type).orElse(FieldType.STRING);
  }

  private static boolean deduplicates(StreamLayout layout) {
    return layout.mode() == Mode.DEDUPLICATE;
  }
}
