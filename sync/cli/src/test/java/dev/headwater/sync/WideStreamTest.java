package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class WideStreamTest {
  private static final String OVERFLOWED =
      "warning: s: the stream is too wide for PostgreSQL, so in %s the fields that did not fit are in the JSON column _airbyte_overflow";
  private static final String TIME = "\"2021-01-01T00:00:00.00Z\"";

  @TempDir Path folder;

  @Test
  void onlyARowThatIsTooBigOverflows() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    ScriptedSource source = new ScriptedSource(folder, stream(400, i -> "string"));
    source.sends(
        filled(1, 1, 400, i -> "\"short\""),
        filled(2, 1, 400, i -> TIME),
        filled(2, 2, 400, i -> TIME),
        filled(3, 1, 400, i -> "\"" + "x".repeat(700) + "\""));
    warehouse.sync(source).succeeds(OVERFLOWED.formatted("2 rows"));

    assertThat(
            warehouse.rows(
                "SELECT at, left(f0, 5), left(f399, 5), left(_airbyte_overflow ->> 'f399', 5) FROM s ORDER BY id"))
        .containsExactly("1 short short null", "2 2021- null 2021-", "1 xxxxx xxxxx null");
  }

  @Test
  void aStreamMayHaveMoreFieldsThanATableHasColumns() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    ScriptedSource source =
        new ScriptedSource(folder, stream(1700, i -> i % 2 == 0 ? "integer" : "boolean"));
    IntFunction<String> value = i -> i % 2 == 0 ? String.valueOf(i) : "true";
    source.sends(filled(1, 1, 1700, value), filled(1, 2, 1700, value));
    warehouse.sync(source).succeeds(OVERFLOWED.formatted("2 rows"));

    assertThat(
            warehouse.rows(
                """
                SELECT id, at, count(*) FROM s, _airbyte_raw_s raw, jsonb_each(raw._airbyte_data::jsonb)
                WHERE raw._airbyte_ab_id = s._airbyte_ab_id
                  AND value = coalesce(_airbyte_overflow -> key, to_jsonb(s) -> key) GROUP BY 1, 2"""))
        .containsExactly("1 2 1702");
  }

  @Test
  void aFieldKeepsItsColumnAsLongAsAQueryHasRoom() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    String widest = stream(827, i -> "boolean");
    ScriptedSource source = new ScriptedSource(folder, widest);
    warehouse.sync(source.sends(filled(1, 1, 827, i -> "true"))).succeeds();
    assertThat(warehouse.rows("SELECT f826 FROM s")).containsExactly("t");

    // A key without a type is read twice, which takes a field's room.
    source.offers(widest.replace("id: {type: integer}", "id: {}"));
    assertThat(warehouse.sync(source, "--accept-schema-change").exit()).isZero();
    assertThat(warehouse.columns("s")).hasSize(828);
  }

  @Test
  void newFieldsMayMakeAnOldRowTooBig() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    ScriptedSource source = new ScriptedSource(folder, stream(200, i -> "string"));
    assertThat(warehouse.sync(source.sends(filled(1, 1, 400, i -> TIME))).exit()).isZero();

    source.offers(stream(400, i -> "string")).sends();
    assertThat(warehouse.sync(source).err()).endsWith(OVERFLOWED.formatted("1 row") + "\n");
    assertThat(warehouse.rows("SELECT to_json(f200), _airbyte_overflow -> 'f399' FROM s"))
        .containsExactly(TIME + " " + TIME);
  }

  /** The key and the cursor come after all these fields. */
  private static String stream(int fields, IntFunction<String> type) {
    return keyed("s")
        .replace(
            "properties: {",
            IntStream.range(0, fields)
                .mapToObj(i -> "f%s: {type: %s}, ".formatted(i, type.apply(i)))
                .collect(joining("", "properties: {", "")));
  }

  private static String filled(int id, int at, int fields, IntFunction<String> value) {
    return record(
        "s",
        IntStream.range(0, fields)
            .mapToObj(i -> "\"f%s\": %s, ".formatted(i, value.apply(i)))
            .collect(joining("", "{", "\"id\": %s, \"at\": %s}".formatted(id, at))));
  }
}
