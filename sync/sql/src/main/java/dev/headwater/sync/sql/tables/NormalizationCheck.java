package dev.headwater.sync.sql.tables;

import dev.headwater.document.Documents;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.Inference;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamPosition;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Warns of what a table that normalization has just filled could not take from the raw rows. */
record NormalizationCheck(
    Database database, StreamTables tables, String table, Consumer<Warning> warnings) {
  private static final int SAMPLED_ROWS = 1000;

  private record Group(String meta, boolean isNew, long rows) {}

  /**
   * Looks at the new rows, and returns how many values became null.
   *
   * @param changed the columns that were filled anew in the old rows too
   */
  long run(List<StreamLayout.Column> changed) {
    StreamLayout layout = tables.stream().layout();
    String filled = changed.isEmpty() ? tables.isNew() : "TRUE";
    long misfits = checkValues(filled, changed.stream().map(StreamLayout.Column::name).toList());
    if (ColumnPlacement.of(layout, database.dialect()).overflows()) {
      warn(
          "the stream is too wide for PostgreSQL, so in ",
          count(filled, TableNames.OVERFLOW + " IS NOT NULL"),
          " the fields that did not fit are in the JSON column " + TableNames.OVERFLOW);
    }
    if (layout.mode() == Mode.DEDUPLICATE) {
      long keyless = count(tables.isNew(), "_airbyte_unique_key LIKE '" + UniqueKey.NO_KEY + "%'");
      warn("the key is missing in ", keyless, "; each is kept as a row of its own");
    }
    if (!layout.shape().infers()) {
      checkFieldsAreDeclared(layout, tables.stream().position());
    }
    return misfits;
  }

  private long checkValues(String filled, List<String> refilled) {
    Map<String, Long> misfits = new TreeMap<>();
    Map<String, Long> rounded = new TreeMap<>();
    for (Group group :
        database.query(
            """
            SELECT CAST(_airbyte_meta AS TEXT), %s, count(*) FROM %s
            WHERE %s AND _airbyte_meta IS NOT NULL GROUP BY 1, 2"""
                .formatted(tables.isNew(), table, filled),
            row -> new Group(row.getString(1), row.getBoolean(2), row.getLong(3)))) {
      Values.objectOrEmpty(Documents.parseJson(group.meta(), table, 1).value())
          .forEach(
              (column, kind) -> {
                if (group.isNew() || refilled.contains(column)) {
                  (TypedRows.MISFIT.equals(kind) ? misfits : rounded)
                      .merge(column, group.rows(), Long::sum);
                }
              });
    }
    String raw = tables.names().raw();
    for (StreamLayout.Column column : tables.stream().layout().columns()) {
      warn(
          "\"%s\" is null in ".formatted(column.field()),
          misfits.getOrDefault(column.name(), 0L),
          " where its value does not fit the type %s; %s has the values"
              .formatted(column.type(), raw));
      long inexact = rounded.getOrDefault(column.name(), 0L);
      long zeros = inexact == 0 ? 0 : countZeros(column, refilled);
      warn(
          "\"%s\" is rounded to 9 decimal places in ".formatted(column.field()),
          inexact - zeros,
          "; \"airbyte_type: big_number\" keeps 18");
      warn(
          "\"%s\" is too small for 9 decimal places, and has become 0, in "
              .formatted(column.field()),
          zeros,
          "; the choice \"numbers: double\" keeps such values");
    }
    return misfits.values().stream().mapToLong(Long::longValue).sum();
  }

  private long countZeros(StreamLayout.Column column, List<String> refilled) {
    return count(
        refilled.contains(column.name()) ? "TRUE" : tables.isNew(),
        "%s = 0 AND strpos(CAST(_airbyte_meta AS TEXT), %s) > 0"
            .formatted(
                Database.quote(column.name()), Database.literal(Json.print(column.name()) + ":")));
  }

  private long count(String scope, String condition) {
    return database.count(table + " WHERE " + scope + " AND " + condition);
  }

  private void warn(String start, long rows, String end) {
    if (rows > 0) {
      warnings.accept(new Warning(start, rows, end));
    }
  }

  private void checkFieldsAreDeclared(StreamLayout layout, StreamPosition position) {
    long from = Math.max(position.normalizedRow(), position.lastRow() - SAMPLED_ROWS);
    List<String> undeclared =
        layout.shape().flattens()
            ? atAnyDepth(layout, position.normalizedRow())
            : atTop(layout, from);
    if (!undeclared.isEmpty()) {
      warnings.accept(
          new Warning(
              "the schema lacks fields that records have, so they are only in %s: %s"
                  .formatted(tables.names().raw(), Warning.firstOf(undeclared))));
    }
  }

  /** No sample will do, since no column reports an object that was flattened and is none. */
  private List<String> atAnyDepth(StreamLayout layout, long from) {
    Inference inference = new Inference(layout.columns(), layout.shape());
    RawScan.forEach(tables, from, inference::see);
    return inference.lacking();
  }

  private List<String> atTop(StreamLayout layout, long from) {
    String field = database.dialect().fieldNames("_airbyte_data");
    String fields =
        "SELECT DISTINCT %s FROM %s WHERE %s"
            .formatted(field, tables.raw(), tables.ids().after(from));
    return database.texts(fields).stream()
        .filter(name -> layout.columnAt(List.of(name.replace('\uFFFF', '\0'))).isEmpty())
        .toList();
  }
}
