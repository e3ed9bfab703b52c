package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedApi.Answer.whole;
import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.ScriptedApi;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class KeysAndCursorsTest {
  @TempDir Path folder;

  @OnBothDatabases
  void aCursorIsReadInItsManifestsFormats(Engine engine) throws IOException {
    List<List<String>> newerThenOlder =
        List.of(
            List.of("2020/2/10 8:00", "2020/2/9 8:00"),
            List.of("2020-02-09 01:15 PM", "2020-02-09 11:30 AM"),
            List.of("01022020", "31012020"),
            List.of("2020-01-03", "2020-02-01"),
            List.of("01022020", "2020/1/31 8:00"));
    String[] records = new String[2 * newerThenOlder.size()];
    for (int i = 0; i < records.length; i++) {
      records[i] = "id: %s, at: '%s'".formatted(i / 2, newerThenOlder.get(i / 2).get(i % 2));
    }
    Warehouse warehouse = new Warehouse(engine, folder);
    try (ScriptedApi api =
        new ScriptedApi(
            folder,
            "primary_key: id",
            "incremental_sync: {type: DatetimeBasedCursor, cursor_field: at, start_datetime: '01012020',"
                + " datetime_format: '%d%m%Y',"
                + " cursor_datetime_formats: ['%Y/%m/%d %H:%M', '%Y-%m-%d %I:%M %p', '%Y-%d-%m']}")) {
      warehouse.sync(api.answers(whole(records))).succeeds();
    }

    assertThat(warehouse.rows("SELECT \"at\" FROM s ORDER BY id"))
        .isEqualTo(newerThenOlder.stream().map(pair -> pair.get(0)).toList());
  }

  @OnBothDatabases
  void aCommandsCursorIsReadAsATimeIfThatIsUnmistakable(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, typed("at", "type: string"));
    source.sends(
        record("s", json("id: 1, at: '2026/2/10 8:00', v: wins")),
        record("s", json("id: 1, at: '2026/2/9 8:00', v: loses")),
        record("s", json("id: 2, at: 'Fri, 02 Jan 2026 10:00:00 GMT', v: wins")),
        record("s", json("id: 2, at: 'Thu, 01 Jan 2026 10:00:00 GMT', v: loses")),
        record("s", json("id: 3, at: '2026-01-01T00:00:00.1234567Z', v: wins")),
        record("s", json("id: 3, at: '2026-01-01T00:00:00.12345661Z', v: loses")));
    warehouse.sync(source).succeeds();

    assertThat(warehouse.rows("SELECT v FROM s")).hasSize(3).containsOnly("wins");
  }

  @OnBothDatabases
  void aNumberIsOneKeyHoweverItIsSpelled(Engine engine) {
    for (String type : List.of("type: number", "")) {
      Warehouse warehouse = new Warehouse(engine, folder);
      ScriptedSource source = new ScriptedSource(folder, typed("id", type));
      source.sends(
          spelled("10.50", 1, "old"),
          spelled("10.50", 2, "old \\ud83d\\ude00"),
          spelled("1.05e1", 3, "old"),
          spelled("10.5", 4, "new"),
          spelled("100.0", 1, "old"),
          spelled("100", 2, "new"));
      warehouse.sync(source).succeeds();

      assertThat(warehouse.rows("SELECT _airbyte_unique_key, v FROM s"))
          .containsExactlyInAnyOrder("10.5 new", "100 new");
    }
  }

  @OnBothDatabases
  void textThatLooksLikeANumberKeepsItsSpelling(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, typed("id", ""));
    source.sends(
        record("s", "{\"id\": \"1.10\", \"at\": 1, \"v\": 10.50}"),
        record("s", "{\"id\": \"1.1\", \"at\": 1, \"v\": 0.0000001}"));
    warehouse.sync(source).succeeds();

    assertThat(warehouse.rows("SELECT _airbyte_unique_key, v FROM s"))
        .containsExactlyInAnyOrder("1.10 10.50", "1.1 0.0000001");
  }

  @OnBothDatabases
  void keysOfTheFirstRevisionAreRespelledAlsoWithoutTheirRawRows(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(folder, typed("id", "type: number").replace("[[id]]", "[[v], [id]]"));
    warehouse.sync(source.sends(spelled("10.50", 1, "a"), spelled("20.0", 1, "1.10"))).succeeds();
    for (String table : List.of("s", "s_scd")) {
      warehouse.rows(
          "UPDATE %s SET _airbyte_unique_key = replace(replace(_airbyte_unique_key, '10.5', '10.50'), '20', '20.0')"
              .formatted(table));
    }
    warehouse.rows(
        "UPDATE _headwater_streams SET built_layout = replace(built_layout, 'revision', 'x')");
    warehouse.rows("DELETE FROM _airbyte_raw_s WHERE (_airbyte_data ->> 'v') <> 'a'");

    warehouse.sync(source.sends(spelled("10.50", 2, "a"), spelled("20.0", 2, "1.10"))).succeeds();
    assertThat(warehouse.rows("SELECT v, \"at\" FROM s"))
        .containsExactlyInAnyOrder("a 2", "1.10 2");
  }

  @OnBothDatabases
  void aKeyThatARefreshNoLongerFindsEndsOnceWhateverItsCursorsType(Engine engine) {
    String ends =
        "SELECT id, CAST(_airbyte_end_at AS TEXT) FROM s_scd WHERE _airbyte_end_at IS NOT NULL";
    for (String type :
        List.of(
            "type: string", "type: string, format: date", "type: string, format: date-time", "")) {
      Warehouse warehouse = new Warehouse(engine, folder);
      ScriptedSource source = new ScriptedSource(folder, typed("at", type));
      String kept = record("s", json("id: 1, at: '2020-01-01'"));
      warehouse.sync(source.sends(kept, record("s", json("id: 2, at: '2020-01-01'")))).succeeds();
      warehouse.sync(source.sends(kept), "--refresh").succeeds();
      List<String> ended = warehouse.rows(ends);
      assertThat(ended).singleElement().asString().startsWith("2 ").doesNotContain("2020-01-01");

      warehouse.sync(source, "--refresh").succeeds();
      assertThat(warehouse.rows(ends)).isEqualTo(ended);
    }
  }

  @OnBothDatabases
  void aResumedOverwriteKeepsRowsThatShareAKeyOrAreAlike(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    Path catalog = source.catalog("stream: {name: s}, sync_mode: full_refresh");
    source.sends(
        row("s", 1, 1, "a"), row("s", 1, 1, "a"), row("s", 1, 2, "b"), state("s", "at: 2"));
    warehouse
        .sync(source.then("exit 1"), "--catalog", catalog)
        .fails("error: the source ended with status 1");
    source.sends(row("s", 1, 2, "b"), row("s", 1, 3, "c"), row("s", 1, 3, "c"));
    warehouse.sync(source, "--catalog", catalog).succeeds();

    assertThat(warehouse.rows("SELECT v FROM s ORDER BY 1"))
        .containsExactly("a", "a", "b", "c", "c");
  }

  private static String typed(String field, String schema) {
    return keyed("s").replace(field + ": {type: integer}", field + ": {" + schema + "}");
  }

  private static String spelled(String id, int at, String value) {
    return record("s", "{\"id\": %s, \"at\": %s, \"v\": \"%s\"}".formatted(id, at, value));
  }
}
