package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.value.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypesTest {
  // A field's schema | a value | its column as text, without a decimal's trailing zeros.
  private static final String CASES =
      """
      type: integer | 9223372036854775807 | 9223372036854775807
      type: integer | 9223372036854775808 | null
      type: integer | "-12" | -12
      type: integer | 3.0 | 3
      type: integer | 1e3 | 1000
      type: integer | 1.5 | null
      type: integer | 1.00000000000000000001 | null
      type: integer | "0x1f" | null
      type: integer | "" | null
      type: number, airbyte_type: integer | 7 | 7
      type: [number, "null"] | 18.50 | 18.5
      type: number | 12345678901234567.25 | 12345678901234567.25
      type: number | -1.5e-7 | -0.00000015
      type: number | 1e999999 | null
      type: number | "NaN" | null
      type: number | true | null
      type: string, airbyte_type: big_integer | "12345678901234567890123456789012345678" | 12345678901234567890123456789012345678
      type: integer, airbyte_type: big_integer | 123456789012345678901234567890 | 123456789012345678901234567890
      type: number, airbyte_type: big_number | 12345678901234567890.123456789012345678 | 12345678901234567890.123456789012345678
      type: boolean | false | false
      type: boolean | "maybe" | null
      type: string | "it's \\"é😀\\" \\\\u0000 12345678.9" | it's "é😀" \\u0000 12345678.9
      type: string | "half \\ud83d" | null
      type: string | {"a":1} | {"a":1}
      type: string, format: date | "2024-02-29" | 2024-02-29
      type: string, format: date | "2023-02-29" | null
      type: string, format: date | "2024-02-29T10:00:00Z" | null
      type: string, format: date | "infinity" | null
      type: string, format: date-time | "2024-01-01T00:30:00.123456+02:00" | 2023-12-31 22:30:00.123456+00
      type: string, format: date-time | "2024-01-01T00:30+0200" | 2023-12-31 22:30:00+00
      type: string, format: date-time | "2024-01-01 00:30:00 -3:00" | 2024-01-01 03:30:00+00
      type: string, format: date-time | "2024-01-01T00:30:00" | 2024-01-01 00:30:00+00
      type: string, format: date-time | "2024-12-31T23:59:59.9999999Z" | 2024-12-31 23:59:59.999999+00
      type: string, airbyte_type: timestamp_without_timezone | "1960-12-31T23:59:59.9999995" | 1960-12-31 23:59:59.999999
      type: string, format: time | "23:59:59.9999999" | 23:59:59.999999
      type: string, format: date-time | 1700000000 | null
      type: string, format: date-time, airbyte_type: timestamp_without_timezone | "2024-01-01T00:30:00" | 2024-01-01 00:30:00
      type: string, format: date-time, airbyte_type: timestamp_without_timezone | "2024-01-01T00:30:00+02:00" | null
      type: string, airbyte_type: time_with_timezone | "12:00:00+02:00" | 12:00:00+02
      type: string, airbyte_type: time_with_timezone | "12:00:00Z" | 12:00:00+00
      type: string, format: time | "12:00:01" | 12:00:01
      type: string, format: time | "25:00:00" | null
      $ref: "WellKnownTypes.json#/definitions/Integer" | "4" | 4
      type: array | [0.12345678901234567890123] | [0.12345678901234567890123]
      type: array | {} | null
      type: array | [10.50] | [10.50]
      type: string | 1e3 | 1e3
      type: object | "{broken" | null
      type: object | {"a":"\\ud83d"} | null
      type: [object, string] | "text" | "text"
      anyOf: [{type: integer}, {type: number}] | 2.5 | 2.5
      description: anything | 12 | 12
      """;

  @TempDir Path folder;

  @OnBothDatabases
  void aValueIsExactOrElseNullCountedAndKeptInRaw(Engine engine) {
    List<String[]> cases = CASES.lines().map(line -> line.split(" \\| ")).toList();
    List<String> properties = new ArrayList<>();
    List<String> records = new ArrayList<>();
    List<String> columns = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      properties.add("f%s: {%s}".formatted(i, cases.get(i)[0]));
      records.add(record("s", "{\"f%s\":%s}".formatted(i, cases.get(i)[1])));
      columns.add("CAST(f%s AS TEXT)".formatted(i));
    }
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(
            folder, "name: s, json_schema: {properties: {" + String.join(", ", properties) + "}}");
    Result result = warehouse.sync(source.sends(records.toArray(String[]::new)));
    assertThat(result.exit()).as(result.err()).isZero();

    List<String> typed =
        warehouse.rows(
            "SELECT coalesce(%s) FROM s ORDER BY _airbyte_ab_id"
                .formatted(String.join(", ", columns)));
    assertThat(
            IntStream.range(0, cases.size())
                .mapToObj(
                    i ->
                        String.join(
                            " | ",
                            cases.get(i)[0],
                            cases.get(i)[1],
                            typed.get(i).replaceFirst("(\\.\\d*[1-9])0+$", "$1"))))
        .containsExactlyElementsOf(CASES.lines().toList());
    assertThat(warehouse.rows("SELECT lower(CAST(_airbyte_data AS TEXT)) FROM _airbyte_raw_s"))
        .contains("{\"f10\":18.50}", "{\"f13\":1e999999}", "{\"f22\":\"half \\ud83d\"}");
    long misfits = cases.stream().filter(parts -> parts[2].equals("null")).count();
    assertThat(result.out()).contains(misfits + " values did not fit");
    assertThat(result.err().lines())
        .hasSize((int) misfits)
        .startsWith(
            "warning: s: \"f1\" is null in 1 row where its value does not fit the type integer; _airbyte_raw_s has the values");
  }

  @Test
  void duckDbSaysWhenItRounds() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source =
        new ScriptedSource(
            folder,
            "name: s, json_schema: {properties: {n: {type: number}, big: {type: number, airbyte_type: big_number}}}");
    warehouse
        .sync(
            source.sends(
                record("s", "{\"n\": 0.30000000000000004, \"big\": 0.1234567890123456789}")))
        .succeeds(
            "warning: s: \"n\" is rounded to 9 decimal places in 1 row; \"airbyte_type: big_number\" keeps 18",
            "warning: s: \"big\" is null in 1 row where its value does not fit the type big_number; _airbyte_raw_s has the values");

    assertThat(warehouse.rows("SELECT n, big, _airbyte_meta FROM s"))
        .containsExactly("0.300000000 null {\"n\":\"rounded\",\"big\":\"misfit\"}");
  }

  @Test
  @Tag("full")
  void aZeroCharacterCostsPostgresOnlyItsOwnValue() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    warehouse
        .sync(new ScriptedSource(folder, keyed("s")).sends(row("s", 1, 1, "a\\u0000b")))
        .succeeds(
            "warning: s: \"v\" is null in 1 row where its value does not fit the type string; _airbyte_raw_s has the values");

    assertThat(warehouse.rows("SELECT id, v FROM s")).containsExactly("1 null");
    assertThat(warehouse.rows("SELECT _airbyte_data FROM _airbyte_raw_s"))
        .containsExactly("{\"id\":1,\"at\":1,\"v\":\"a\\u0000b\"}");
  }

  @OnBothDatabases
  void anyFieldNameGetsAColumnOfItsOwn(Engine engine) {
    String longName = "é".repeat(40);
    List<String> names =
        List.of(
            "ID",
            "id",
            "x\"; DROP TABLE s; --",
            "it's ?",
            "a/b~0.c",
            "",
            "0",
            "xmin",
            longName + "1",
            longName + "2",
            "a\0\n",
            "place",
            "v0",
            "t0",
            "%s",
            "history",
            "_airbyte_ab_id");
    List<String> properties =
        names.stream().map(name -> Json.print(name) + ": {type: integer}").toList();
    List<String> values =
        IntStream.range(0, names.size()).mapToObj(i -> Json.print(names.get(i)) + ":" + i).toList();
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(
            folder,
            "name: s, supported_sync_modes: [incremental], default_cursor_field: ['0'], source_defined_primary_key: [[ID]], json_schema: {properties: {"
                + String.join(", ", properties)
                + "}}");
    String data = "{" + String.join(",", values) + "}";
    warehouse.sync(source.sends(record("s", data), record("s", data))).succeeds();

    assertThat(warehouse.rows("SELECT * FROM s"))
        .singleElement()
        .asString()
        .startsWith("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 ");
    assertThat(warehouse.columns("s"))
        .startsWith(
            "ID_b718adec", "id", "x\"; DROP TABLE s; --", "it's ?", "a/b~0.c", "_d41d8cd9", "0");
  }

  @OnBothDatabases
  void anyStreamNameGetsTablesOfItsOwn(Engine engine) {
    List<String> names =
        List.of(
            "A",
            "a",
            "a_scd",
            "b\"; --'",
            "_headwater_runs",
            "z".repeat(70) + 1,
            "z".repeat(70) + 2);
    List<List<String>> tables = new ArrayList<>();
    for (boolean reversed : List.of(false, true)) {
      List<String> streams = new ArrayList<>(List.of(full("a") + ", namespace: eu"));
      List<String> records =
          new ArrayList<>(
              List.of(
                  row("a", 1, 1, "eu").replace("\"stream\"", "\"namespace\": \"eu\", \"stream\"")));
      for (String name : names) {
        streams.add(reversed ? 0 : streams.size(), full(Json.print(name)));
        records.add(row(name, names.indexOf(name), 1, "plain"));
      }
      Warehouse warehouse = new Warehouse(engine, folder);
      warehouse
          .sync(
              new ScriptedSource(folder, streams.toArray(String[]::new))
                  .sends(records.toArray(String[]::new)))
          .succeeds();
      tables.add(warehouse.tables().stream().sorted().toList());
      assertThat(warehouse.rows("SELECT id, v FROM a")).containsExactly("1 plain");
      assertThat(warehouse.rows("SELECT v FROM eu__a")).containsExactly("eu");
    }

    assertThat(tables.get(0))
        .isEqualTo(tables.get(1))
        .hasSize(16)
        .contains("b\"; --'", "__headwater_runs");
  }
}
