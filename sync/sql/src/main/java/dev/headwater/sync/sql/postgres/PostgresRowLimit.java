package dev.headwater.sync.sql.postgres;

import static dev.headwater.sync.sql.database.Database.literals;
import static dev.headwater.sync.sql.database.Database.quote;
import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.sql.database.RowLimit;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.StreamLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a PostgreSQL row can hold. It has 8,160 bytes, in which a value of up to 24 stays, and a
 * longer one can be replaced by a pointer of 18.
 */
final class PostgresRowLimit implements RowLimit {
  // The header, our own columns, and room for a row to grow by them.
  private static final int MAX_BYTES = 7600;

  /**
   * A query has at most 1,664 columns. Normalization needs four of its own, two for each field, and
   * one for each other value that it reads.
   */
  @Override
  public int maxColumns(int otherValues) {
    return (1664 - 4 - otherValues) / 2;
  }

  @Override
  public int safeColumns() {
    return 280;
  }

  @Override
  public String isExceeded(List<FieldType> types, List<String> values) {
    List<String> sizes = new ArrayList<>();
    int padding = 0;
    for (int i = 0; i < types.size(); i++) {
      sizes.add(size(types.get(i), values.get(i)));
      padding += i > 0 && needsPadding(types.get(i - 1), types.get(i)) ? 7 : 0;
    }
    return "((SELECT sum(CASE WHEN size > 24 THEN 18 ELSE size END) FROM unnest(ARRAY[%s]) size) > %s)"
        .formatted(String.join(", ", sizes), MAX_BYTES - padding);
  }

  /** Compression can leave a value larger than its pointer, which the estimate does not expect. */
  @Override
  public String withoutCompression(List<StreamLayout.Column> columns) {
    return Stream.concat(
            Stream.of(TableNames.OVERFLOW),
            columns.stream()
                .filter(column -> hasVariableSize(column.type()))
                .map(StreamLayout.Column::name))
        .map(name -> "ALTER COLUMN " + quote(name) + " SET STORAGE EXTERNAL")
        .collect(joining(", "));
  }

  private static boolean hasVariableSize(FieldType type) {
    return switch (type) {
      case STRING, BIG_INTEGER, NUMBER, BIG_NUMBER, OBJECT, ARRAY, ANY -> true;
      default -> false;
    };
  }

  @Override
  public String pick(String data, List<String> fields) {
    if (fields.isEmpty()) {
      return "CAST(NULL AS JSONB)";
    }
    // A number beyond NUMERIC fits no JSONB, so such a value stays as text.
    return """
        (SELECT jsonb_object_agg(key, CASE WHEN value::text ~ '[eE][+-]?[0-9]{4}' OR length(value::text) > 9999
            THEN coalesce(pg_temp.try_cast(value::text, NULL::jsonb), to_jsonb(value::text)) ELSE value::jsonb END)
          FROM json_each(%s) WHERE key IN (%s) AND value::text <> 'null')"""
        .formatted(PostgresDialect.readable(data), literals(fields));
  }

  // A short value's header shrinks from four bytes to one when it is stored.
  private String size(FieldType type, String value) {
    return type == FieldType.STRING
        ? "octet_length(" + value + ") + 1"
        : "pg_column_size(" + value + ")" + (hasVariableSize(type) ? " - 3" : "");
  }

  private boolean needsPadding(FieldType before, FieldType type) {
    return !hasVariableSize(type)
        && type != FieldType.BOOLEAN
        && (type != before || type == FieldType.TIME_WITH_TIMEZONE);
  }
}
