package dev.headwater.sync.sql.tables;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Warns of what a table that normalization has just filled could not take from the raw rows. */
record NormalizationCheck(
    Database database, StoredStream stream, RowIds ids, String table, Consumer<String> warnings) {
  private static final int SAMPLED_ROWS = 1000;
  private static final int MAX_NAMES = 10;

  private record Group(String meta, boolean isNew, long rows) {}

  /**
   * Looks at the new rows, and returns how many values became null.
   *
   * @param changed the columns that were filled anew in the old rows too
   */
  long run(List<StreamLayout.Column> changed) {
    String filled = changed.isEmpty() ? isNew() : "TRUE";
    long misfits = checkValues(filled, changed.stream().map(StreamLayout.Column::name).toList());
    if (ColumnPlacement.of(stream.layout(), database.dialect()).overflows()) {
      warnOfRows(
          filled + " AND " + StreamLayout.OVERFLOW + " IS NOT NULL",
          "the stream is too wide for PostgreSQL, so in %s the fields that did not fit are in the JSON column "
              + StreamLayout.OVERFLOW);
    }
    if (stream.mode() == Mode.DEDUPLICATE) {
      warnOfRows(
          isNew() + " AND _airbyte_unique_key LIKE '" + UniqueKey.NO_KEY + "%'",
          "the key is missing in %s; each is kept as a row of its own");
    }
    checkFieldsAreDeclared();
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
                .formatted(isNew(), table, filled),
            row -> new Group(row.getString(1), row.getBoolean(2), row.getLong(3)))) {
      parse(group.meta())
          .forEach(
              (column, kind) -> {
                if (group.isNew() || refilled.contains(column)) {
                  (TypedRows.MISFIT.equals(kind) ? misfits : rounded)
                      .merge(column, group.rows(), Long::sum);
                }
              });
    }
    String raw = stream.tables().raw();
    for (StreamLayout.Column column : stream.layout().columns()) {
      if (misfits.containsKey(column.name())) {
        warnings.accept(
            "\"%s\" is null in %s where its value does not fit the type %s; %s has the values"
                .formatted(column.field(), rows(misfits.get(column.name())), column.type(), raw));
      }
      if (rounded.containsKey(column.name())) {
        warnings.accept(
            "\"%s\" is rounded to 9 decimal places in %s; \"airbyte_type: big_number\" keeps 18"
                .formatted(column.field(), rows(rounded.get(column.name()))));
      }
    }
    return misfits.values().stream().mapToLong(Long::longValue).sum();
  }

  private void warnOfRows(String condition, String format) {
    long count = database.number("SELECT count(*) FROM " + table + " WHERE " + condition);
    if (count > 0) {
      warnings.accept(format.formatted(rows(count)));
    }
  }

  private void checkFieldsAreDeclared() {
    long from =
        Math.max(stream.position().normalizedRow(), stream.position().lastRow() - SAMPLED_ROWS);
    List<String> undeclared =
        database
            .texts(
                "SELECT DISTINCT %s FROM %s WHERE %s"
                    .formatted(
                        database.dialect().fieldNames("_airbyte_data"),
                        database.table(stream.tables().raw()),
                        ids.after(from)))
            .stream()
            .filter(
                field -> stream.layout().columnAt(List.of(field.replace('\uFFFF', '\0'))).isEmpty())
            .sorted()
            .toList();
    if (!undeclared.isEmpty()) {
      warnings.accept(
          "the schema lacks fields that records have, so they are only in %s: %s%s"
              .formatted(
                  stream.tables().raw(),
                  String.join(", ", undeclared.stream().limit(MAX_NAMES).toList()),
                  undeclared.size() > MAX_NAMES ? ", ..." : ""));
    }
  }

  private String isNew() {
    return ids.after(stream.position().normalizedRow());
  }

  static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }

  private static Map<String, @Nullable Object> parse(String meta) {
    try {
      return Values.objectOrEmpty(Json.parse(meta));
    } catch (JsonProcessingException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
