package dev.headwater.sync.database;

import static dev.headwater.sync.database.Database.literal;
import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

final class DuckDbDialect implements Dialect {
  // What DuckDB's JSON parser would round to a double, spell in another way, or refuse.
  private static final String NEEDS_CARE =
      "[0-9]{8}[.]|[.][0-9]{8}|\\\\u[dD]"
          + "|([.][0-9]+0|[.]0{6}[0-9]|[0-9][eE][+-]?[0-9]+|-0)\\s*[,}\\]]";
  private static final String STRING_OR_NUMBER = "(\"(?:[^\"\\\\]|\\\\.)*\")|(-?[0-9][0-9.eE+-]*)";

  @Override
  public String columnType(FieldType type) {
    return switch (type) {
      case STRING -> "TEXT";
      case BOOLEAN -> "BOOLEAN";
      case INTEGER -> "BIGINT";
      case BIG_INTEGER, NUMBER, BIG_NUMBER -> "DECIMAL(38, " + scale(type) + ")";
      case DATE -> "DATE";
      case TIMESTAMP_WITH_TIMEZONE -> "TIMESTAMPTZ";
      case TIMESTAMP_WITHOUT_TIMEZONE -> "TIMESTAMP";
      case TIME_WITH_TIMEZONE -> "TIMETZ";
      case TIME_WITHOUT_TIMEZONE -> "TIME";
      case OBJECT, ARRAY, ANY -> "JSON";
    };
  }

  @Override
  public String extract(String rawTable, String condition, List<Extraction> values) {
    List<String> textPaths = new ArrayList<>();
    List<String> jsonPaths = new ArrayList<>();
    StringBuilder columns = new StringBuilder();
    for (int i = 0; i < values.size(); i++) {
      boolean asJson = values.get(i).asJson();
      List<String> paths = asJson ? jsonPaths : textPaths;
      paths.add(pointer(values.get(i).path()));
      columns.append(
          (asJson ? ", nullif(jsons[%s], 'null') AS v%s" : ", texts[%s] AS v%s")
              .formatted(paths.size(), i));
    }
    return """
        SELECT _airbyte_ab_id, _airbyte_emitted_at, _airbyte_data%s
        FROM (SELECT *, %s AS texts, %s AS jsons FROM %s WHERE %s)"""
        .formatted(
            columns,
            parsed("json_extract_string", textPaths),
            parsed("json_extract", jsonPaths),
            rawTable,
            condition);
  }

  /**
   * Parses a record once for all paths. Where a double would change a number's text, numbers pass
   * through the parser as strings between two noncharacters, and are unwrapped afterwards.
   */
  private String parsed(String function, List<String> paths) {
    if (paths.isEmpty()) {
      return "NULL";
    }
    String marked =
        "regexp_replace(%s, '%s', '\\1' || chr(1) || '\\2' || chr(2), 'g')"
            .formatted(Dialect.withoutLoneSurrogates("_airbyte_data"), STRING_OR_NUMBER);
    String quoted =
        "replace(replace(replace(%s, chr(1) || chr(2), ''), chr(1), '\"\\ufdd0'), chr(2), '\\ufdd1\"')"
            .formatted(marked);
    return """
        CASE WHEN %1$s
          THEN list_transform(CAST(%2$s(%3$s, %4$s) AS TEXT[]),
            lambda v: regexp_replace(v, '"?\\x{FDD0}|\\x{FDD1}"?', '', 'g'))
          ELSE CAST(%2$s(_airbyte_data, %4$s) AS TEXT[]) END"""
        .formatted(
            matches("_airbyte_data", NEEDS_CARE),
            function,
            quoted,
            "[" + String.join(", ", paths) + "]");
  }

  private static String pointer(List<String> path) {
    String pointer =
        path.stream()
            .map(step -> "/" + step.replace("~", "~0").replace("/", "~1"))
            .collect(joining());
    return literal(pointer).replace("\uFFFF", "' || chr(0) || '");
  }

  @Override
  public String convert(FieldType type, String text) {
    String cast = "TRY_CAST(%s AS " + columnType(type) + ")";
    return switch (type) {
      case STRING -> text;
      case BOOLEAN -> Dialect.toBoolean(text);
      case INTEGER, BIG_INTEGER, NUMBER, BIG_NUMBER -> toNumber(type, text);
      case OBJECT, ARRAY ->
          "CASE WHEN starts_with(%s, '%s') THEN %s END"
              .formatted(text, type == FieldType.OBJECT ? "{" : "[", cast.formatted(text));
      case ANY -> cast.formatted(text);
      default ->
          "CASE WHEN %s THEN coalesce(%s, %s) END"
              .formatted(
                  matches(text, Dialect.patternOf(type)),
                  cast.formatted(text),
                  cast.formatted(respelled(text)));
    };
  }

  // Parsing a decimal of 38 digits takes fifty times as long as one of 18.
  private String toNumber(FieldType type, String text) {
    boolean whole = scale(type) == 0;
    return "CASE WHEN %s THEN CAST(CAST(%s AS %s) AS %s) WHEN %s%s THEN TRY_CAST(%s AS %s) END"
        .formatted(
            matches(text, whole ? "^-?[0-9]{1,18}$" : "^-?[0-9]{1,9}([.][0-9]{1,9})?$"),
            text,
            whole ? "BIGINT" : "DECIMAL(18, 9)",
            columnType(type),
            matches(text, NUMBER),
            type == FieldType.NUMBER ? "" : " AND NOT " + exceedsScale(type, text),
            text,
            columnType(type));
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
  public Optional<RowLimit> rowLimit() {
    return Optional.empty();
  }

  @Override
  public String joined(List<String> texts) {
    return "concat_ws(',', " + String.join(", ", texts) + ")";
  }

  @Override
  public String matches(String text, String pattern) {
    return "regexp_matches(%s, %s)".formatted(text, literal(pattern));
  }

  @Override
  public String fence() {
    return "";
  }
}
