package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static java.util.stream.Collectors.joining;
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
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InferredColumnsTest {
  private static final String INFER = "--infer-columns";
  private static final String NO_SCHEMA =
      "name: s, json_schema: {}, supported_sync_modes: [incremental], source_defined_cursor: true,"
          + " default_cursor_field: [at], source_defined_primary_key: [[id]]";

  // The first run's value, the second's, the column's last type, and the two values in it.
  private static final String WIDENINGS =
      """
      1 | 2 | integer | 1 | 2
      true | false | boolean | true | false
      1 | 12345678901234567890123 | decimal | 1 | 12345678901234567890123
      9007199254740993 | 2.5 | decimal | 9007199254740993 | 2.5
      2.5 | 0.30000000000000004 | decimal | 2.5 | 0.30000000000000004
      2.5 | 1.5e-30 | double | 2.5 | 1.5e-30
      9007199254740993 | 1.5e-30 | text | 9007199254740993 | 1.5e-30
      12345678901234567890123 | 0.0000000001 | text | 12345678901234567890123 | 0.0000000001
      1 | 1e999 | text | 1 | 1e999
      7 | "007" | text | 7 | 007
      true | 1 | text | true | 1
      "2026-01-02" | "2026-02-28" | date | 2026-01-02 | 2026-02-28
      "2026-01-02" | "2026-02-30" | text | 2026-01-02 | 2026-02-30
      "2026-01-02" | "2026-01-02T03:04:05" | timestamp | 2026-01-02 00:00:00 | 2026-01-02 03:04:05
      "2026-01-02T03:04:05Z" | "2026-01-02T03:04:05+02:00" | instant | 2026-01-02 03:04:05+00 | 2026-01-02 01:04:05+00
      "2026-01-02T03:04:05Z" | "2026-01-02T03:04:05" | text | 2026-01-02T03:04:05Z | 2026-01-02T03:04:05
      "2026-01-02T03:04:05Z" | "2026-01-02T03:04:05.1234567Z" | text | 2026-01-02T03:04:05Z | 2026-01-02T03:04:05.1234567Z
      "12:30:00" | "12:31:00" | text | 12:30:00 | 12:31:00
      "a" | [1] | json | "a" | [1]
      12345678901234567890123 | {} | json | 12345678901234567890123 | {}
      null | 3 | integer | null | 3
      """;

  @TempDir Path folder;

  @OnBothDatabases
  void aStreamWithoutASchemaGetsColumnsThatWidenWithNothingLost(Engine engine) {
    List<String[]> cases = WIDENINGS.lines().map(line -> line.split(" \\| ", -1)).toList();
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, NO_SCHEMA);
    for (int run : List.of(0, 1)) {
      String fields = fields(cases.size(), i -> "\"f%s\": %s".formatted(i, cases.get(i)[run]));
      source.sends(record("s", "{\"id\": %s, \"at\": 1, %s}".formatted(run, fields)));
      warehouse.sync(source, INFER).succeeds();
    }

    Map<String, String> types = warehouse.types("s");
    for (String table : List.of("s", "s_scd")) {
      String texts = fields(cases.size(), "coalesce(CAST(f%s AS TEXT), 'null'), '|'"::formatted);
      List<String> rows = warehouse.rows("SELECT " + texts + " FROM " + table + " ORDER BY id");
      List<String> found = new ArrayList<>();
      for (int i = 0; i < cases.size(); i++) {
        String type = String.valueOf(types.get("f" + i));
        List<String> line = new ArrayList<>(List.of(cases.get(i)[0], cases.get(i)[1], type));
        for (String row : rows) {
          String value = row.split(" \\| ?", -1)[i];
          line.add(
              type.equals("decimal") ? value.replaceFirst("([.].*[1-9])0+$|[.]0+$", "$1") : value);
        }
        found.add(String.join(" | ", line));
      }
      assertThat(found).containsExactlyElementsOf(WIDENINGS.lines().toList());
    }
  }

  @OnBothDatabases
  void aKeyAndACursorWidenWithoutTheRawRows(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, NO_SCHEMA);
    source.sends(
        record("s", json("id: 1, at: 9, v: 1, rare: true")),
        record("s", json("id: 2, at: 9, v: 12345678901234567890123")));
    warehouse.sync(source, INFER).succeeds();
    warehouse.rows("DELETE FROM _airbyte_raw_s");

    source.sends(
        record("s", json("id: 1, at: 10.5, v: [3]")), record("s", json("id: x, at: 11, v: 4")));
    warehouse.sync(source, INFER).succeeds();

    assertThat(warehouse.rows("SELECT id, v FROM s ORDER BY 1"))
        .containsExactly("1 [3]", "2 12345678901234567890123", "x 4");
    assertThat(
            warehouse.rows(
                "SELECT v, CAST(rare AS TEXT) FROM s_scd WHERE _airbyte_start_at = 9 AND _airbyte_end_at = 10.5"))
        .containsExactly("1 true");
  }

  @OnBothDatabases
  void aSchemaMayDeclareAnInferredFieldLater(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    warehouse.sync(source.sends(record("s", json("id: 1, at: 1, n: 5, t: x"))), INFER).succeeds();

    source.offers(keyed("s").replace("v: {", "n: {type: number}, v: {")).sends(row("s", 2, 2, "b"));
    warehouse.sync(source, INFER).succeeds("s: the field \"n\" changed from integer to number");
    assertThat(warehouse.rows("SELECT id, t FROM s WHERE n = 5")).containsExactly("1 x");

    source.offers(keyed("s").replace("v: {", "n: {type: number}, t: {type: integer}, v: {"));
    warehouse
        .sync(source, INFER)
        .fails(
            "error: s: the field \"t\" changed from string to integer; nothing was written. To go on, add --accept-schema-change");
  }

  @OnBothDatabases
  void anyNameGetsAColumnOfItsOwn(Engine engine) {
    List<String> names =
        List.of(
            "",
            "a",
            "A",
            "a.b",
            "a/b~0",
            "$",
            "*",
            "0",
            "?",
            "%s",
            "x\"; DROP TABLE s; --",
            "it's",
            "back\\slash",
            "line\nbreak",
            "nul\0",
            "xmin",
            "_airbyte_ab_id",
            "v0",
            "t1",
            "select",
            "é".repeat(40),
            "é".repeat(41),
            "😀");
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, "name: s, json_schema: {}");
    String flat = fields(names.size(), i -> Json.print(names.get(i)) + ": " + i);
    String inner = flat.replace("\"0\"", "\"zero\"");
    source.sends(record("s", "{%s, \"o\": {%s}}".formatted(flat, inner)));
    warehouse.sync(source, INFER, "--nested", "columns").succeeds();

    String values = fields(names.size(), String::valueOf).replace(",", "");
    assertThat(warehouse.rows("SELECT * FROM s").get(0)).startsWith(values + " " + values + " ");
  }

  @OnBothDatabases
  void objectsKeyedByIdsStayWholeAndColumnsHaveALimit(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, "name: s, json_schema: {}");
    source.sends(
        record(
            "s",
            "{\"by_id\": {\"17\": {\"n\": 1}}, \"by_name\": {%s}, %s}"
                .formatted(
                    fields(201, "\"user_%s\": 1"::formatted),
                    fields(500, "\"f%s\": \"twenty characters ...\""::formatted))));
    Result result = warehouse.sync(source, INFER, "--nested", "columns");

    assertThat(result.exit()).as(result.err()).isZero();
    assertThat(result.err())
        .contains(
            "warning: s: a table has at most 500 inferred columns, so further fields are only in _airbyte_raw_s: f498, f499");
    assertThat(warehouse.columns("s")).hasSize(500).startsWith("by_id", "by_name", "f0");
    String last = engine == Engine.POSTGRES ? "_airbyte_overflow ->> 'f497'" : "f497";
    assertThat(
            warehouse.rows(
                "SELECT by_id -> '17' ->> 'n', by_name ->> 'user_200', " + last + " FROM s"))
        .containsExactly("1 1 twenty characters ...");
  }

  @OnBothDatabases
  void everyRowOfAResumedReadIsLookedAt(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(folder, "name: s, json_schema: {}, is_resumable: true");
    List<String> lines = new ArrayList<>();
    IntStream.range(0, 700).forEach(i -> lines.add(record("s", "{\"n\": " + i + "}")));
    lines.addAll(List.of(record("s", json("early: 1")), state("s", "page: 2")));
    source.sends(lines.toArray(String[]::new)).then("exit 1");
    assertThat(warehouse.sync(source, INFER).exit()).isOne();

    warehouse.sync(source.sends(record("s", json("late: 1"))), INFER);

    assertThat(warehouse.rows("SELECT count(n), count(early), count(late) FROM s"))
        .containsExactly("700 1 1");
  }

  @Test
  @Tag("full")
  void aLayoutIsCommittedOnlyWithItsRows() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    ScriptedSource source = new ScriptedSource(folder, NO_SCHEMA);
    warehouse.sync(source.sends(record("s", json("id: 1, at: 1, v: 1"))), INFER).succeeds();
    String layouts = "SELECT layout, built_layout FROM _headwater_streams";
    List<String> before = warehouse.rows(layouts);
    // This fails the last statement of the transaction, when the columns have already changed.
    warehouse.rows("ALTER TABLE s ADD CONSTRAINT refuses CHECK (id < 2)");

    source.sends(record("s", json("id: 2, at: 2, v: x, more: 1")), state("s", "at: 2"));
    assertThat(warehouse.sync(source, INFER).exit()).isOne();
    assertThat(warehouse.rows(layouts)).isEqualTo(before);
    assertThat(warehouse.types("s")).containsEntry("v", "integer").doesNotContainKey("more");

    warehouse.rows("ALTER TABLE s DROP CONSTRAINT refuses");
    warehouse.sync(source.sends(), INFER).succeeds();
    assertThat(warehouse.rows("SELECT id, v, more FROM s ORDER BY 1"))
        .containsExactly("1 1 null", "2 x 1");
  }

  private static String fields(int count, IntFunction<String> field) {
    return IntStream.range(0, count).mapToObj(field).collect(joining(", "));
  }
}
