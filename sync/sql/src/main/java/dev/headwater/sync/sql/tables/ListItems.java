package dev.headwater.sync.sql.tables;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Failure;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.Dialect.Extraction;
import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.value.Json;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The items of some lists, one a row, in a temporary table that the rows of a child come from. */
final class ListItems {
  private static final String WHOLE = "item";
  private static final String IS_OBJECT = "_airbyte_data LIKE '{%'";
  private static final long MAX_BATCH = 50_000;
  private static final long BATCH_CHARACTERS = 8 << 20;

  private final Database database;
  private final String table;
  private final List<String> place;
  private final long count;

  /**
   * Values that may be lists.
   *
   * @param query gives each as JSON text in {@code _airbyte_data}
   * @param place the query's other columns, which say whose list it is
   */
  record Lists(String query, List<String> place) {
    String found() {
      return "SELECT * FROM (" + query + ") candidates WHERE _airbyte_data LIKE '[%'";
    }
  }

  ListItems(Database database, Lists lists, int depth) {
    String index = ChildTable.indexColumn(depth);
    this.database = database;
    this.table = "_headwater_items_" + depth;
    this.place = Stream.concat(lists.place().stream(), Stream.of(index)).toList();
    database.execute(
        "CREATE TEMPORARY TABLE %s AS SELECT *, row_number() OVER () AS _airbyte_item FROM (%s) items"
            .formatted(
                table, database.dialect().items(lists.found(), listed("", lists.place()), index)));
    database.analyze(table);
    this.count = database.count(table);
  }

  /** Reads them in batches, since a driver holds a query's whole result in memory. */
  void forEach(Consumer<@Nullable Object> items) {
    long characters = 1 + database.number("SELECT sum(length(_airbyte_data)) FROM " + table);
    long batch = Math.max(1, Math.min(MAX_BATCH, count * BATCH_CHARACTERS / characters));
    if (count > batch) {
      database.execute("CREATE INDEX %1$s_order ON %1$s (_airbyte_item)".formatted(table));
    }
    for (long done = 0; done < count; done += batch) {
      database
          .texts(
              "SELECT _airbyte_data FROM %s WHERE _airbyte_item BETWEEN %s AND %s ORDER BY _airbyte_item"
                  .formatted(table, done + 1, done + batch))
          .forEach(item -> items.accept(parse(item)));
    }
  }

  /** The values at a path in each item. Null if there are no items. */
  @Nullable Lists listsAt(List<String> path) {
    List<Extraction> value = List.of(new Extraction(wrapped(path), true));
    String values = database.dialect().extract(asRawRows(true), "TRUE", value, Set.of());
    return count == 0
        ? null
        : new Lists(
            "SELECT %s, typed.v0 AS _airbyte_data FROM %s"
                .formatted(listed("items.", place), beside(values)),
            place);
  }

  /** The items that are neither objects nor null, and so have no column unless one is whole. */
  long countUnfit(StreamLayout layout) {
    return hasWholeColumn(layout)
        ? 0
        : database.count(table + " WHERE NOT " + IS_OBJECT + " AND _airbyte_data <> 'null'");
  }

  void insertInto(String child, StreamLayout layout) {
    if (count == 0) {
      return;
    }
    StreamLayout readable = readable(layout);
    List<String> values =
        Stream.concat(
                ColumnPlacement.of(readable, database.dialect()).names().stream(),
                Stream.of("_airbyte_meta"))
            .toList();
    String rows =
        new TypedRows(database.dialect(), readable)
            .query(asRawRows(hasWholeColumn(layout)), "TRUE");
    database.execute(
        "INSERT INTO %s (%s, %s) SELECT %s, %s FROM %s"
            .formatted(
                database.table(child),
                listed("", place),
                listed("", values),
                listed("items.", place),
                listed("typed.", values),
                beside(rows)));
  }

  void drop() {
    database.execute("DROP TABLE " + table);
  }

  /** The layout with its paths in {@link #asRawRows}. */
  static StreamLayout readable(StreamLayout layout) {
    return !hasWholeColumn(layout)
        ? layout
        : layout.withColumns(
            layout.columns().stream()
                .map(
                    column ->
                        StreamLayout.Column.declared(wrapped(column.path()), column.type(), null)
                            .named(column.name()))
                .toList());
  }

  /** A raw row is an object, so an item that may be none is wrapped in one, at a cost in speed. */
  private String asRawRows(boolean wraps) {
    String data =
        wraps
            ? "'{\"" + WHOLE + "\":' || _airbyte_data || '}'"
            : "CASE WHEN " + IS_OBJECT + " THEN _airbyte_data ELSE '{}' END";
    return "(SELECT _airbyte_item AS _airbyte_ab_id, _airbyte_emitted_at, CAST(%s AS JSON) AS _airbyte_data FROM %s) raw_items"
        .formatted(data, table);
  }

  private String beside(String typedRows) {
    return "(%s) typed JOIN %s items ON items._airbyte_item = typed._airbyte_ab_id"
        .formatted(typedRows, table);
  }

  private static boolean hasWholeColumn(StreamLayout layout) {
    return layout.columns().stream().anyMatch(column -> column.path().isEmpty());
  }

  private static List<String> wrapped(List<String> path) {
    return Stream.concat(Stream.of(WHOLE), path.stream()).toList();
  }

  private static String listed(String prefix, List<String> columns) {
    return columns.stream().map(name -> prefix + Database.quote(name)).collect(joining(", "));
  }

  private static @Nullable Object parse(String item) {
    try {
      return Json.parse(item);
    } catch (JsonProcessingException malformed) {
      throw Failure.config(
          null, "a list holds an item that is not JSON: " + malformed.getOriginalMessage());
    }
  }
}
