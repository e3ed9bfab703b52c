package dev.headwater.sync.sql.tables;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the typed tables could not take from raw rows.
 *
 * @param misfits how many values became null
 */
public record NormalizationReport(long misfits, List<String> warnings) {
  public static final NormalizationReport NONE = new NormalizationReport(0, List.of());

  private static final int SAMPLED_ROWS = 1000;
  private static final int MAX_NAMES = 10;

  /** This report, after some warnings. */
  public NormalizationReport after(List<String> earlier) {
    return new NormalizationReport(
        misfits, Stream.concat(earlier.stream(), warnings.stream()).toList());
  }

  private record Group(String meta, boolean isNew, long rows) {}

  /**
   * Looks at the new rows of a table that normalization has just filled.
   *
   * @param changed the columns that it has filled anew in the old rows too
   */
  static NormalizationReport in(
      Database database,
      StoredStream stream,
      RowIds ids,
      String table,
      List<StreamLayout.Column> changed) {
    String isNew = ids.after(stream.position().normalizedRow());
    List<String> refilled = changed.stream().map(StreamLayout.Column::name).toList();
    Map<String, Long> misfits = new TreeMap<>();
    Map<String, Long> rounded = new TreeMap<>();
    for (Group group :
        database.query(
            """
            SELECT CAST(_airbyte_meta AS TEXT), %s, count(*) FROM %s
            WHERE %s AND _airbyte_meta IS NOT NULL GROUP BY 1, 2"""
                .formatted(isNew, table, changed.isEmpty() ? isNew : "TRUE"),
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
    List<String> warnings = new ArrayList<>();
    for (StreamLayout.Column column : stream.layout().columns()) {
      if (misfits.containsKey(column.name())) {
        warnings.add(
            "\"%s\" is null in %s where its value does not fit the type %s; %s has the values"
                .formatted(column.field(), rows(misfits.get(column.name())), column.type(), raw));
      }
      if (rounded.containsKey(column.name())) {
        warnings.add(
            "\"%s\" is rounded to 9 decimal places in %s; \"airbyte_type: big_number\" keeps 18"
                .formatted(column.field(), rows(rounded.get(column.name()))));
      }
    }
    if (ColumnPlacement.of(stream.layout(), database.dialect()).overflows()) {
      long overflowing =
          database.number(
              "SELECT count(%s) FROM %s WHERE %s"
                  .formatted(StreamLayout.OVERFLOW, table, changed.isEmpty() ? isNew : "TRUE"));
      if (overflowing > 0) {
        warnings.add(
            "the stream is too wide for PostgreSQL, so in %s the fields that did not fit are in the JSON column %s"
                .formatted(rows(overflowing), StreamLayout.OVERFLOW));
      }
    }
    if (stream.mode() == Mode.DEDUPLICATE) {
      long keyless =
          database.number(
              "SELECT count(*) FROM %s WHERE %s AND _airbyte_unique_key LIKE '%s%%'"
                  .formatted(table, isNew, UniqueKey.NO_KEY));
      if (keyless > 0) {
        warnings.add(
            "the key is missing in " + rows(keyless) + "; each is kept as a row of its own");
      }
    }
    List<String> undeclared = undeclaredFields(database, stream, ids);
    if (!undeclared.isEmpty()) {
      warnings.add(
          "the schema lacks fields that records have, so they are only in %s: %s%s"
              .formatted(
                  raw,
                  String.join(", ", undeclared.stream().limit(MAX_NAMES).toList()),
                  undeclared.size() > MAX_NAMES ? ", ..." : ""));
    }
    return new NormalizationReport(
        misfits.values().stream().mapToLong(Long::longValue).sum(), warnings);
  }

  private static List<String> undeclaredFields(Database database, StoredStream stream, RowIds ids) {
    long from =
        Math.max(stream.position().normalizedRow(), stream.position().lastRow() - SAMPLED_ROWS);
    return database
        .texts(
            "SELECT DISTINCT %s FROM %s WHERE %s"
                .formatted(
                    database.dialect().fieldNames("_airbyte_data"),
                    database.table(stream.tables().raw()),
                    ids.after(from)))
        .stream()
        .filter(field -> stream.layout().columnAt(List.of(field.replace('\uFFFF', '\0'))).isEmpty())
        .sorted()
        .toList();
  }

  static String rows(@Nullable Long count) {
    return count + (Long.valueOf(1).equals(count) ? " row" : " rows");
  }

  private static Map<String, @Nullable Object> parse(String meta) {
    try {
      return Values.objectOrEmpty(Json.parse(meta));
    } catch (JsonProcessingException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
