package dev.headwater.sync.capture.postgres;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Pipeline;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** A table of every common type, and seeded values for it. */
final class EveryType {
  /**
   * A column.
   *
   * @param shown SQL of the source's that gives what the destination's column holds
   * @param values some are there to be awkward
   */
  private record Kind(String name, String type, String shown, List<String> values) {}

  private static final String STORED = "stored";

  private static final List<Kind> KINDS =
      List.of(
          same("flag", "boolean", "true", "false"),
          same("small", "smallint", "-32768", "0", "7"),
          same("big", "bigint", "9223372036854775807", "-9223372036854775808", "12"),
          same("price", "numeric(12,2)", "0.10", "-9999999999.99", "5"),
          same("huge", "numeric(38,0)", "9".repeat(38), "-1"),
          same(
              "exact",
              "numeric",
              "12345678901234567890.123456789012345678",
              "0.000000000000000001",
              "1.50"),
          same("amount", "positive", "1.5", "999.9"),
          shown("cash", "money", "%s::numeric", "-1234.56", "92233720368547758.07"),
          shown("single", "real", "%s::text::float8", "0.1", "3.4028235e38", "-1.5"),
          same(
              "twice",
              "double precision",
              "0.1",
              "1.7976931348623157e308",
              "1e-300",
              "123456789.12345679"),
          same(
              "note",
              "text",
              "",
              "tab\there\nline \\N \\ \"q\" 'é' 日本 😀",
              "NULL",
              "__debezium_unavailable_value"),
          same("code", "varchar(8)", "a", " b "),
          shown("padded", "char(4)", "concat(%s)", "ab", ""),
          shown("bytes", "bytea", "encode(%s, 'base64')", "\\x00ff10", "\\x"),
          same("day", "date", "2024-02-29", "0001-01-01", "1582-10-10", "0044-03-15 BC"),
          same("clock", "time", "00:00:00", "23:59:59.999999", "24:00:00"),
          same("zoned_clock", "timetz", "12:00:00+02", "01:02:03.5-05:30"),
          same(
              "moment",
              "timestamp",
              "2024-03-10 02:30:00",
              "1969-12-31 23:59:59.000001",
              "9999-12-31 23:59:59.999999"),
          same(
              "instant", "timestamptz", "2024-03-31 02:30:00.123456+05:45", "1880-01-01 00:00:00Z"),
          text("span", "interval", "1 year 2 months -3 days 04:05:06.789012", "0", "-1 second"),
          text("token", "uuid", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"),
          shown(
              "document",
              "json",
              "%s::jsonb",
              "{\"a\": [1, 2.50, null], \"b\": {\"c\": \"é\\n\"}}",
              "[]",
              "\"text\""),
          same(
              "binary_document",
              "jsonb",
              "{\"n\": 12345678901234567890.12345678901234567890}",
              "7",
              "true"),
          shown(
              "numbers",
              "int[]",
              "to_jsonb(%s)",
              "{1,NULL,3}",
              "{}",
              "{{1,2},{3,4}}",
              "[0:1]={5,6}"),
          shown(
              "words",
              "text[]",
              "to_jsonb(%s)",
              "{\"a,b\",\"NULL\",NULL,\"\",\"q\\\"\\\\\",\"{}\"}"),
          shown("moods", "mood[]", "to_jsonb(%s)", "{glad,sad}"),
          text("mood", "mood", "glad", "sad"),
          shown("address", "inet", "concat(%s)", "192.0.2.1", "2001:db8::/32"),
          text("bits", "bit varying", "10110", ""),
          text("period", "tstzrange", "[2024-01-01 10:00+02,)", "empty"),
          text("place", "point", "(1.5,-0.1)"),
          text("pair", "pair", "(1,\"a b\")"),
          text("markup", "xml", "<a b=\"c\">d</a>"),
          text("terms", "tsvector", "fat:1 cat:2"),
          same(STORED, "text", "x".repeat(3000), "y".repeat(2500), "short"));

  private EveryType() {}

  /** It has a default in each column, which must not take a null's place. */
  static void create(PostgresSource source) {
    source.run(
        "CREATE TYPE mood AS ENUM ('glad', 'sad')",
        "CREATE TYPE pair AS (n int, t text)",
        "CREATE DOMAIN positive AS numeric(4,1) CHECK (VALUE > 0)",
        "CREATE TABLE things (id int PRIMARY KEY, %s)"
            .formatted(
                each(
                    kind ->
                        "%s %s DEFAULT %s"
                            .formatted(
                                kind.name(),
                                kind.type(),
                                Sql.literal(kind.values().get(kind.values().size() - 1))))),
        "ALTER TABLE things ALTER " + STORED + " SET STORAGE EXTERNAL");
  }

  static String insert(int id, Random random) {
    return "INSERT INTO things VALUES (%s, %s) ON CONFLICT DO NOTHING"
        .formatted(id, each(kind -> valueOf(kind, random)));
  }

  /** Most of these leave the stored column alone. */
  static String update(int id, Random random) {
    Kind kind = KINDS.get(random.nextInt(KINDS.size()));
    return "UPDATE things SET %s = %s WHERE id = %s"
        .formatted(kind.name(), valueOf(kind, random), id);
  }

  /** Compares every value with a PostgreSQL destination's. */
  static void assertSame(PostgresSource source, Pipeline pipeline) {
    for (Kind kind : KINDS) {
      String query =
          "SELECT id, CASE WHEN %s IS DISTINCT FROM NULL THEN %s END FROM things ORDER BY id";
      assertThat(pipeline.rows(query.formatted(kind.name(), kind.name())))
          .as(kind.name())
          .isNotEmpty()
          .isEqualTo(
              source.run(
                  Server.SETTINGS,
                  query.formatted(kind.name(), kind.shown().formatted(kind.name()))));
    }
  }

  private static String valueOf(Kind kind, Random random) {
    int choice = random.nextInt(kind.values().size() + 1);
    return choice == kind.values().size() ? "NULL" : Sql.literal(kind.values().get(choice));
  }

  private static String each(Function<Kind, String> text) {
    return KINDS.stream().map(text).collect(joining(", "));
  }

  private static Kind same(String name, String type, String... values) {
    return shown(name, type, "%s", values);
  }

  private static Kind text(String name, String type, String... values) {
    return shown(name, type, "%s::text", values);
  }

  private static Kind shown(String name, String type, String shown, String... values) {
    return new Kind(name, type, shown, List.of(values));
  }
}
