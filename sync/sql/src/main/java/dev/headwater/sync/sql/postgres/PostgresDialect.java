package dev.headwater.sync.sql.postgres;

import static dev.headwater.sync.sql.database.Database.literal;
import static dev.headwater.sync.sql.database.Database.quote;
import static dev.headwater.sync.sql.database.Dialect.when;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.Dialect;
import dev.headwater.sync.sql.database.RowLimit;
import dev.headwater.sync.store.Identifiers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

final class PostgresDialect implements Dialect {
  /** Before version 16, only PL/pgSQL can try a cast. The second argument gives the type. */
  static final String TRY_CAST =
      """
      CREATE FUNCTION pg_temp.try_cast(given text, INOUT result anyelement) LANGUAGE plpgsql AS $$
      BEGIN
        result := given;
      EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
        result := NULL;
      END $$""";

  @Override
  public String columnType(FieldType type) {
    return Dialect.typeName(type, "NUMERIC", "JSONB");
  }

  /**
   * {@code json_to_record} parses a record once for all fields whose names can be identifiers. It
   * takes a name once, though a key or cursor without a type is wanted both as JSON and as text.
   */
  @Override
  public String extract(
      String rawTable, String condition, List<Extraction> values, Set<Extraction> numeric) {
    List<String> parsedOnce = new ArrayList<>();
    Set<String> named = new HashSet<>();
    Set<String> objects = new LinkedHashSet<>();
    StringBuilder columns = new StringBuilder();
    for (int i = 0; i < values.size(); i++) {
      Extraction value = values.get(i);
      List<String> path = value.path();
      String first = path.isEmpty() ? "" : path.get(0);
      String sql;
      if (path.size() == 1 && Identifiers.isValid(first) && named.add(first)) {
        parsedOnce.add(quote(first) + (value.asJson() ? " json" : " text"));
        sql = "CAST(fields." + quote(first) + " AS TEXT)";
      } else if (path.size() > 1 && Identifiers.isValid(first)) {
        objects.add(quote(first) + " json");
        sql = valueAt("objects." + quote(first), path.subList(1, path.size()), value.asJson());
      } else {
        sql = valueAt("raw.readable", path, value.asJson());
      }
      columns.append(", ").append(sql).append(" AS v").append(i);
    }
    return """
        SELECT raw._airbyte_ab_id, raw._airbyte_emitted_at, raw._airbyte_data%s
        FROM (SELECT *, %s AS readable FROM %s WHERE %s OFFSET 0) raw%s%s OFFSET 0"""
        .formatted(
            columns,
            readable("_airbyte_data"),
            rawTable,
            condition,
            parsedAs("fields", parsedOnce),
            parsedAs("objects", objects));
  }

  @Override
  public String items(String lists, String kept, String position) {
    return """
        SELECT %s, items.number - 1 AS %s, CAST(items.item AS TEXT) AS _airbyte_data
        FROM (%s OFFSET 0) lists,
          json_array_elements(CAST(lists._airbyte_data AS JSON)) WITH ORDINALITY AS items(item, number)"""
        .formatted(kept, position, lists);
  }

  private static String valueAt(String json, List<String> path, boolean asJson) {
    String steps = "CAST(ARRAY[" + Database.literals(path) + "] AS TEXT[])";
    return asJson
        ? "nullif(CAST(%s #> %s AS TEXT), 'null')".formatted(json, steps)
        : json + " #>> " + steps;
  }

  private static String parsedAs(String name, Collection<String> columns) {
    return columns.isEmpty()
        ? ""
        : ", json_to_record(raw.readable) AS %s(%s)".formatted(name, String.join(", ", columns));
  }

  static String readable(String data) {
    String text = "CAST(" + data + " AS TEXT)";
    return "CASE WHEN strpos(%s, '\\u') > 0 THEN CAST(replace(%s, '\\u0000', '\\uffff') AS JSON) ELSE %s END"
        .formatted(text, Dialect.withoutLoneSurrogates(text), data);
  }

  @Override
  public String tryCast(FieldType type, String text) {
    return "pg_temp.try_cast(%s, CAST(NULL AS %s))".formatted(text, columnType(type));
  }

  /** PostgreSQL would round, which can move a time into the next day. */
  @Override
  public String toTime(FieldType type, String text) {
    String inMicroseconds =
        """
        CASE WHEN %1$s ~ '[.][0-9]{7}'
          THEN regexp_replace(%1$s, '([.][0-9]{6})[0-9]+', '\\1') ELSE %1$s END""";
    return tryCast(type, inMicroseconds.formatted(text));
  }

  @Override
  public String toNumber(FieldType type, String text) {
    // NUMERIC ends at 16,383 digits after the point.
    String isNumber = "octet_length(%s) < 15000 AND %s".formatted(text, matches(text, NUMBER));
    String number = "CAST(" + text + " AS NUMERIC)";
    if (!FieldType.BIG_INTEGER.includes(type)) {
      return when(isNumber, number);
    }
    String fits = number + " = trunc(" + number + ")";
    if (type == FieldType.INTEGER) {
      fits += " AND %s BETWEEN %s AND %s".formatted(number, Long.MIN_VALUE, Long.MAX_VALUE);
    }
    return when(isNumber, when(fits, "CAST(trunc(%s) AS %s)".formatted(number, columnType(type))));
  }

  /** Only a number that may be out of range needs the slow cast. */
  @Override
  public String toDouble(String text) {
    return "CASE WHEN octet_length(%1$s) < 100 AND %1$s !~ '[eE][+-]?[0-9]{3}' THEN CAST(%1$s AS FLOAT8) ELSE %2$s END"
        .formatted(text, tryCast(FieldType.DOUBLE, text));
  }

  @Override
  public String fieldNames(String data) {
    return "json_object_keys(" + readable(data) + ")";
  }

  @Override
  public String isNumberAt(String data, List<String> path) {
    return "json_typeof((%s) #> ARRAY[%s]) = 'number'"
        .formatted(readable(data), Database.literals(path));
  }

  @Override
  public Optional<RowLimit> rowLimit() {
    return Optional.of(new PostgresRowLimit());
  }

  @Override
  public String joined(List<String> texts) {
    return "array_to_string(CAST(ARRAY[" + String.join(", ", texts) + "] AS TEXT[]), ',')";
  }

  @Override
  public String matches(String text, String pattern) {
    return "(" + text + " ~ " + literal(pattern) + ")";
  }

  @Override
  public String fence() {
    return " OFFSET 0";
  }
}
