package dev.headwater.sync.sql.database;

import dev.headwater.sync.catalog.FieldType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The SQL that takes JSON apart and types it. No expression here fails on any value. */
public interface Dialect {
  String NUMBER = "^[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]{1,3})?$";
  String DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
  String CLOCK = "[0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?";
  String ZONE = "(Z| ?[+-][0-9]{1,2}(:?[0-9]{2})?| UTC)?";
  String NO_OFFSET = "(Z| ?[+]00(:?00)?| UTC)?";

  /**
   * A value to take out of a record.
   *
   * @param asJson whether a string keeps its quotes
   */
  record Extraction(List<String> path, boolean asJson) {}

  String columnType(FieldType type);

  /** The type of a raw table's records, which keeps their text. */
  default String recordType() {
    return "JSON";
  }

  /**
   * A query of raw rows that gives {@code _airbyte_ab_id}, {@code _airbyte_emitted_at}, {@code
   * _airbyte_data}, and as text {@code v0}, {@code v1} and so on. Numbers keep their spelling. A
   * character that the database cannot hold becomes U+FFFF.
   *
   * @param numeric those of the values in which a number need only keep its value
   */
  String extract(
      String rawTable, String condition, List<Extraction> values, Set<Extraction> numeric);

  /**
   * A query of the items of the lists that another has, as JSON text, in {@code _airbyte_data}. It
   * gives each item in the same way, with its position from 0. Numbers keep their digits.
   *
   * @param kept the other query's columns that each item gets too
   * @param position the name of the position's column
   */
  String items(String lists, String kept, String position);

  /** The text as a value of the type, or null if it is none. */
  default String convert(FieldType type, String text) {
    return switch (type) {
      case STRING -> text;
      case BOOLEAN -> toBoolean(text);
      case INTEGER, BIG_INTEGER, NUMBER, BIG_NUMBER -> toNumber(type, text);
      case DOUBLE -> when(matches(text, NUMBER), toDouble(text));
      case OBJECT -> when(text + " LIKE '{%'", tryCast(type, text));
      case ARRAY -> when(text + " LIKE '[%'", tryCast(type, text));
      case ANY -> tryCast(type, text);
      default -> when(matches(text, patternOf(type)), toTime(type, text));
    };
  }

  /** The database's own cast, which gives null where it would fail. */
  String tryCast(FieldType type, String text);

  String toNumber(FieldType type, String text);

  /** The text is known to be a number. One that would become infinite or zero gives null. */
  String toDouble(String text);

  /** The text is known to look like a date or a time of the type. */
  String toTime(FieldType type, String text);

  /** Whether {@link #convert} rounds the text. */
  default String isRounded(FieldType type, String text) {
    return "FALSE";
  }

  /** The names of a raw row's fields, one a row. */
  String fieldNames(String data);

  /** Whether a raw row has a JSON number at the path. It parses the row anew. */
  String isNumberAt(String data, List<String> path);

  /** Empty if a row can be as wide as any stream. */
  default Optional<RowLimit> rowLimit() {
    return Optional.empty();
  }

  /** Joins texts with commas, and leaves out the nulls. */
  String joined(List<String> texts);

  String matches(String text, String pattern);

  /** Ends a subquery whose columns are to be computed once, however often they are used. */
  default String fence() {
    return "";
  }

  /** What a date or a time looks like. An offset never fits a type that would drop it. */
  private static String patternOf(FieldType type) {
    return switch (type) {
      case DATE -> "^" + DAY + "([T ]00:00:00([.]0+)?" + NO_OFFSET + ")?( BC)?$";
      case TIMESTAMP_WITH_TIMEZONE -> "^" + DAY + "([T ]" + CLOCK + ZONE + ")?( BC)?$";
      case TIMESTAMP_WITHOUT_TIMEZONE -> "^" + DAY + "([T ]" + CLOCK + NO_OFFSET + ")?( BC)?$";
      case TIME_WITH_TIMEZONE -> "^" + CLOCK + ZONE + "$";
      case TIME_WITHOUT_TIMEZONE -> "^" + CLOCK + NO_OFFSET + "$";
      default -> throw new IllegalArgumentException(type + " is no date or time");
    };
  }

  /** The name of a type in SQL, where databases differ only in their decimals and their JSON. */
  static String typeName(FieldType type, String decimal, String json) {
    return switch (type) {
      case STRING -> "TEXT";
      case BOOLEAN -> "BOOLEAN";
      case INTEGER -> "BIGINT";
      case BIG_INTEGER, NUMBER, BIG_NUMBER -> decimal;
      case DOUBLE -> "DOUBLE PRECISION";
      case DATE -> "DATE";
      case TIMESTAMP_WITH_TIMEZONE -> "TIMESTAMPTZ";
      case TIMESTAMP_WITHOUT_TIMEZONE -> "TIMESTAMP";
      case TIME_WITH_TIMEZONE -> "TIMETZ";
      case TIME_WITHOUT_TIMEZONE -> "TIME";
      case OBJECT, ARRAY, ANY -> json;
    };
  }

  static String when(String condition, String value) {
    return "CASE WHEN " + condition + " THEN " + value + " END";
  }

  private static String toBoolean(String text) {
    return "CASE lower(%s) WHEN 'true' THEN TRUE WHEN 'false' THEN FALSE WHEN '1' THEN TRUE WHEN '0' THEN FALSE END"
        .formatted(text);
  }

  /**
   * JSON text with U+FFFF for each half of a surrogate pair that stands alone, which both databases
   * refuse to parse. In the result, every backslash starts an escape.
   */
  static String withoutLoneSurrogates(String json) {
    String plain = "replace(%s, '\\\\', '\\u005c')".formatted(json);
    String pairsHidden =
        "regexp_replace(%s, '\\\\u([dD][89abAB]..)\\\\u([dD][c-fC-F]..)', '\\\\U\\1\\\\U\\2', 'g')"
            .formatted(plain);
    return "replace(regexp_replace(%s, '\\\\u[dD][89a-fA-F]..', '\\\\uffff', 'g'), '\\U', '\\u')"
        .formatted(pairsHidden);
  }
}
