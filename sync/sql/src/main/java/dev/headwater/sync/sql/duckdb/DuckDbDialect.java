package dev.headwater.sync.sql.duckdb;

import static dev.headwater.sync.sql.database.Database.literal;
import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.sql.database.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

final class DuckDbDialect implements Dialect {
  // What DuckDB's JSON parser would round to a double, or refuse.
  private static final String NEEDS_CARE =
      "[0-9]{8}[.]|[.][0-9]{8}|[0-9]{16}[eE]|[0-9][eE][+-]?[0-9]{3,}[,}\\]]|\\\\u[dD]|-0[,}\\]]";
  // A number that a double prints in another way, such as 10.50 or 1e3.
  private static final String IS_RESPELLED =
      "([.][0-9]+0|[.]0{6}[0-9]|[0-9][eE][+-]?[0-9]+)[,}\\]]";
  private static final String HOLDS_DOUBLE = "(^|[:,\\[])-?[0-9]+[.e][0-9e+-]+($|[,}\\]])";
  private static final String STRING_OR_NUMBER = "(\"(?:[^\"\\\\]|\\\\.)*\")|(-?[0-9][0-9.eE+-]*)";

  @Override
  public String columnType(FieldType type) {
    return Dialect.typeName(type, "DECIMAL(38, " + scale(type) + ")", "JSON");
  }

  // Left to choose, DuckDB first tries a dictionary of whole records, which never pays.
  @Override
  public String recordType() {
    return "JSON USING COMPRESSION fsst";
  }

  /**
   * Parses a record once for all paths, and again with care only if a double has changed the text
   * of a number that is wanted as text.
   */
  @Override
  public String extract(
      String rawTable, String condition, List<Extraction> values, Set<Extraction> numeric) {
    List<String> textPaths = new ArrayList<>();
    List<String> jsonPaths = new ArrayList<>();
    List<String> spelled = new ArrayList<>(List.of("NULL"));
    StringBuilder columns = new StringBuilder();
    for (int i = 0; i < values.size(); i++) {
      boolean asJson = values.get(i).asJson();
      List<String> paths = asJson ? jsonPaths : textPaths;
      paths.add(pointer(values.get(i).path()));
      String value = (asJson ? "jsons[" : "texts[") + paths.size() + "]";
      columns.append(", %s AS v%s".formatted(asJson ? "nullif(" + value + ", 'null')" : value, i));
      if (!numeric.contains(values.get(i))) {
        spelled.add("quick_" + value);
      }
    }
    return """
        SELECT _airbyte_ab_id, _airbyte_emitted_at, _airbyte_data%s FROM (
          SELECT *, CASE WHEN careful THEN %s ELSE quick_texts END AS texts,
            CASE WHEN careful THEN %s ELSE quick_jsons END AS jsons
          FROM (
            SELECT *, CASE WHEN unfit THEN TRUE WHEN suspect THEN %s ELSE FALSE END AS careful FROM (
              SELECT *, CASE WHEN NOT unfit THEN %s END AS quick_texts,
                CASE WHEN NOT unfit THEN %s END AS quick_jsons
              FROM (SELECT *, CASE WHEN suspect THEN %s ELSE FALSE END AS unfit
                FROM (SELECT *, %s AS suspect FROM %s WHERE %s)))))"""
        .formatted(
            columns,
            withCare(json -> parsed("json_extract_string", json, textPaths)),
            withCare(json -> parsed("json_extract", json, jsonPaths)),
            matches(joined(spelled), HOLDS_DOUBLE),
            parsed("json_extract_string", "_airbyte_data", textPaths),
            parsed("json_extract", "_airbyte_data", jsonPaths),
            matches("_airbyte_data", NEEDS_CARE),
            matches("_airbyte_data", NEEDS_CARE + "|" + IS_RESPELLED),
            rawTable,
            condition);
  }

  @Override
  public String items(String lists, String kept, String position) {
    UnaryOperator<String> split = "CAST(json_extract(%s, '$[*]') AS TEXT[])"::formatted;
    return """
        SELECT %s, unnest(range(len(items))) AS %s, unnest(items) AS _airbyte_data
        FROM (SELECT *, CASE WHEN %s THEN %s ELSE %s END AS items FROM (%s))"""
        .formatted(
            kept,
            position,
            matches("_airbyte_data", NEEDS_CARE + "|" + IS_RESPELLED),
            withCare(split),
            split.apply("_airbyte_data"),
            lists);
  }

  private static String parsed(String function, String json, List<String> paths) {
    String list =
        paths.isEmpty() ? "NULL" : function + "(" + json + ", [" + String.join(", ", paths) + "])";
    return "CAST(" + list + " AS TEXT[])";
  }

  /** Numbers pass through the parser as strings between two noncharacters. */
  private static String withCare(UnaryOperator<String> parser) {
    String marked =
        "regexp_replace(%s, '%s', '\\1' || chr(1) || '\\2' || chr(2), 'g')"
            .formatted(Dialect.withoutLoneSurrogates("_airbyte_data"), STRING_OR_NUMBER);
    String quoted =
        "replace(replace(replace(%s, chr(1) || chr(2), ''), chr(1), '\"\\ufdd0'), chr(2), '\\ufdd1\"')"
            .formatted(marked);
    // One regexp_replace would do, at twice the cost of the whole parse.
    return """
        list_transform(%1$s, lambda v: CASE WHEN contains(v, %2$s)
          THEN replace(replace(replace(replace(v, '"' || %2$s, ''), %3$s || '"', ''), %2$s, ''), %3$s, '')
          ELSE v END)"""
        .formatted(parser.apply(quoted), "chr(64976)", "chr(64977)");
  }

  private static String pointer(List<String> path) {
    String pointer =
        path.stream()
            .map(step -> "/" + step.replace("~", "~0").replace("/", "~1"))
            .collect(joining());
    return literal(path.isEmpty() ? "$" : pointer).replace("\uFFFF", "' || chr(0) || '");
  }

  @Override
  public String tryCast(FieldType type, String text) {
    return "TRY_CAST(%s AS %s)".formatted(text, columnType(type));
  }

  @Override
  public String toTime(FieldType type, String text) {
    return "coalesce(%s, %s)".formatted(tryCast(type, text), tryCast(type, respelled(text)));
  }

  // Parsing a decimal of 38 digits takes fifty times as long as one of 18.
  @Override
  public String toNumber(FieldType type, String text) {
    boolean whole = scale(type) == 0;
    return "CASE WHEN %s THEN CAST(CAST(%s AS %s) AS %s) WHEN %s%s THEN %s END"
        .formatted(
            matches(text, whole ? "^-?[0-9]{1,18}$" : "^-?[0-9]{1,9}([.][0-9]{1,9})?$"),
            text,
            whole ? "BIGINT" : "DECIMAL(18, 9)",
            columnType(type),
            matches(text, NUMBER),
            type == FieldType.NUMBER ? "" : " AND NOT " + exceedsScale(type, text),
            tryCast(type, text));
  }

  @Override
  public String toDouble(String text) {
    return "CASE WHEN isfinite(%1$s) AND (%1$s <> 0 OR NOT %2$s) THEN %1$s END"
        .formatted(tryCast(FieldType.DOUBLE, text), matches(text, "^[^eE]*[1-9]"));
  }

  /** A time with seconds, a two-digit offset, and its era where DuckDB expects it. */
  private static String respelled(String text) {
    String sql = text;
    for (List<String> rule :
        List.of(
            List.of("(^|[T ])([0-9]{2}:[0-9]{2})($|[^:])", "\\1\\2:00\\3"),
            List.of("(:[0-9.]+)(Z| UTC)", "\\1+00"),
            List.of("(:[0-9.]+) ([+-])", "\\1\\2"),
            List.of("(:[0-9.]+[+-])([0-9])($|[: ])", "\\10\\2\\3"),
            List.of("^(.{10})(.*) BC$", "\\1 (BC)\\2"))) {
      sql = "regexp_replace(%s, '%s', '%s')".formatted(sql, rule.get(0), rule.get(1));
    }
    return sql;
  }

  @Override
  public String isRounded(FieldType type, String text) {
    return type == FieldType.NUMBER
        ? "CASE WHEN %s THEN %s ELSE FALSE END"
            .formatted(matches(text, "[.][0-9]{10}|[eE]-"), exceedsScale(type, text))
        : "FALSE";
  }

  private static String exceedsScale(FieldType type, String text) {
    return """
        (length(rtrim(regexp_extract(%1$s, '[.]([0-9]+)', 1), '0'))
          - coalesce(TRY_CAST(regexp_extract(%1$s, '[eE](.+)', 1) AS INTEGER), 0) > %2$s)"""
        .formatted(text, scale(type));
  }

  private static int scale(FieldType type) {
    return type == FieldType.NUMBER ? 9 : type == FieldType.BIG_NUMBER ? 18 : 0;
  }

  @Override
  public String fieldNames(String data) {
    return "unnest(json_keys(%s))".formatted(Dialect.withoutLoneSurrogates(data));
  }

  @Override
  public String isNumberAt(String data, List<String> path) {
    return "json_type(%s, %s) <> 'VARCHAR'"
        .formatted(Dialect.withoutLoneSurrogates(data), pointer(path));
  }

  @Override
  public String joined(List<String> texts) {
    return "concat_ws(',', " + String.join(", ", texts) + ")";
  }

  @Override
  public String matches(String text, String pattern) {
    return "regexp_matches(%s, %s)".formatted(text, literal(pattern));
  }
}
