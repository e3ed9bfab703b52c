package dev.headwater.sync.sql.duckdb;

import static dev.headwater.sync.sql.database.Database.quote;
import static java.util.regex.Matcher.quoteReplacement;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** DuckDB's views find a table by its name, so only indexes need care. */
record DuckDbAlterations(Database database) implements Alterations {
  private static final String COPY = "_headwater_copy";
  private static final String OF_TABLE =
      " WHERE database_name = current_database() AND schema_name = ? AND table_name = ?";

  @Override
  public boolean hasDependents(String table) {
    // DuckDB does not record what a view reads.
    return !indexes(table).isEmpty()
        || database.exists(
            "SELECT 1 FROM duckdb_views() WHERE NOT internal AND contains(lower(sql), lower(?))",
            table);
  }

  @Override
  public void recreate(String table, List<Column> columns, List<String> obsolete) {
    List<Column> all = new ArrayList<>(columns);
    if (hasDependents(table)) {
      columns(table).stream()
          .filter(old -> !obsolete.contains(old.name()))
          .filter(
              old -> columns.stream().noneMatch(kept -> kept.name().equalsIgnoreCase(old.name())))
          .forEach(old -> all.add(new Column(old.name(), old.type())));
    }
    createEmpty(table, all);
  }

  @Override
  public void retype(String table, Map<Column, String> values) {
    if (values.isEmpty() || indexes(table).isEmpty()) {
      values.forEach(
          (column, value) ->
              database.execute(
                  "ALTER TABLE %s ALTER COLUMN %s TYPE %s USING %s"
                      .formatted(
                          database.table(table), quote(column.name()), column.type(), value)));
      return;
    }
    // An index forbids the change until its removal has been committed, so the table is copied.
    database.execute(
        "CREATE TEMPORARY TABLE %s AS SELECT * REPLACE (%s) FROM %s"
            .formatted(
                COPY,
                values.entrySet().stream()
                    .map(value -> value.getValue() + " AS " + quote(value.getKey().name()))
                    .collect(joining(", ")),
                database.table(table)));
    Map<String, Column> changed =
        values.keySet().stream().collect(toMap(Column::name, column -> column));
    createEmpty(
        table, columns(table).stream().map(old -> changed.getOrDefault(old.name(), old)).toList());
    database.execute("INSERT INTO " + database.table(table) + " SELECT * FROM " + COPY);
    database.execute("DROP TABLE " + COPY);
  }

  /** The statements that make a table's indexes. */
  List<String> indexes(String table) {
    // A schema that is called like the file is ambiguous without the catalog before it.
    return database.query(
        "SELECT sql, database_name FROM duckdb_indexes()" + OF_TABLE,
        row ->
            row.getString(2).equalsIgnoreCase(database.schemaOf(table))
                    && !database.schemaOf(table).equals("main")
                ? row.getString(1)
                    .replaceFirst(" ON ", quoteReplacement(" ON " + quote(row.getString(2)) + "."))
                : row.getString(1),
        database.schemaOf(table),
        table);
  }

  private void createEmpty(String table, List<Column> columns) {
    List<String> indexes = indexes(table);
    database.create(table, columns);
    indexes.forEach(database::execute);
  }

  private List<Column> columns(String table) {
    return database.query(
        "SELECT column_name, data_type, NOT is_nullable FROM duckdb_columns()"
            + OF_TABLE
            + " ORDER BY column_index",
        row -> new Column(row.getString(1), row.getString(2), row.getBoolean(3)),
        database.schemaOf(table),
        table);
  }
}
