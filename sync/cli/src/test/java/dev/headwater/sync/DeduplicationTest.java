package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.incremental;
import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

class DeduplicationTest {
  private static final String HISTORY =
      "SELECT id, v, _airbyte_start_at, _airbyte_end_at, _airbyte_active_row FROM s_scd ORDER BY 1, 3, 2";

  @TempDir Path folder;

  @OnBothDatabases
  void theNewestRowWinsAndAReplayChangesNothing(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    warehouse
        .sync(
            source.sends(
                row("s", 1, 10, "new"),
                row("s", 1, 9, "old"),
                row("s", 2, 5, "a"),
                row("s", 2, 5, "b")))
        .succeeds();
    List<String> history = List.of("1 old 9 10 0", "1 new 10 null 1", "2 a 5 5 0", "2 b 5 null 1");
    assertThat(warehouse.rows(HISTORY)).isEqualTo(history);

    warehouse
        .sync(source.sends(row("s", 1, 9, "old"), row("s", 2, 5, "a"), row("s", 2, 5, "b")))
        .succeeds();
    assertThat(warehouse.rows(HISTORY)).isEqualTo(history);
    assertThat(warehouse.rows("SELECT id, v FROM s ORDER BY 1")).containsExactly("1 new", "2 b");
    assertThat(warehouse.rows("SELECT count(*) FROM _airbyte_raw_s")).containsExactly("7");
  }

  @OnBothDatabases
  void aDeletionRemovesItsKeyUntilANewerRow(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    String undeclared =
        "warning: s: the schema lacks fields that records have, so they are only in _airbyte_raw_s: _ab_cdc_deleted_at";
    warehouse
        .sync(source.sends(row("s", 1, 1, "a"), row("s", 2, 1, "b"), row("s", 3, 1, "c")))
        .succeeds();
    source.sends(
        record("s", json("id: 1, at: 2, _ab_cdc_deleted_at: now")),
        record("s", json("id: 2, _ab_cdc_deleted_at: now")),
        record("s", json("id: 3, at: 2, v: kept, _ab_cdc_deleted_at: null")),
        record("s", json("id: 4, at: 2, _ab_cdc_deleted_at: now")));
    warehouse.sync(source).succeeds(undeclared);
    assertThat(warehouse.rows("SELECT id, v FROM s")).containsExactly("3 kept");

    warehouse.sync(source.sends(row("s", 1, 1, "a"), row("s", 2, 3, "back"))).succeeds();
    assertThat(warehouse.rows("SELECT id, v FROM s ORDER BY 1"))
        .containsExactly("2 back", "3 kept");
  }

  @OnBothDatabases
  void aCursorInTextIsComparedAsWhatItSpells(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(folder, keyed("s").replace("at: {type: integer}", "at: {type: string}"));
    source.sends(
        record("s", json("id: 1, at: '10', v: wins")),
        record("s", json("id: 1, at: '9', v: loses")),
        record("s", json("id: 2, at: '2026-01-01T09:00:00Z', v: wins")),
        record("s", json("id: 2, at: '2026-01-01T10:00:00+02:00', v: loses")),
        record("s", json("id: 3, at: b7, v: wins")),
        record("s", json("id: 3, at: a8, v: loses")),
        record("s", json("id: 4, at: 25/12/2025, v: loses")),
        record("s", json("id: 4, at: 01/01/2026, v: wins")),
        record("s", json("id: 5, at: '1', v: wins")),
        record("s", json("id: 5, v: loses")));
    warehouse.sync(source).succeeds();

    assertThat(warehouse.rows("SELECT v FROM s")).hasSize(5).containsOnly("wins");
  }

  @OnBothDatabases
  void keysMayBeNestedCompositeOrMissing(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(
            folder,
            "name: s, json_schema: {properties: {a: {type: string}, o: {type: object}, v: {type: string}}},"
                + " supported_sync_modes: [incremental], default_cursor_field: [o.at],"
                + " source_defined_primary_key: [[a], [o, b]]");
    source.sends(
        record("s", json("a: 'x,y', o: {b: z, at: 2}, v: one")),
        record("s", json("a: 'x,y', o: {b: z, at: 1}, v: older")),
        record("s", json("a: x, o: {b: 'y,z', at: 1}, v: two")),
        record("s", json("v: three")),
        record("s", json("v: three")),
        record("s", json("v: four")));
    warehouse
        .sync(source)
        .succeeds("warning: s: the key is missing in 3 rows; each is kept as a row of its own");

    assertThat(warehouse.rows("SELECT v FROM s"))
        .containsExactlyInAnyOrder("one", "two", "three", "four");
  }

  @OnBothDatabases
  void aKeyAndACursorNeedNoType(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s").replace("{type: integer}", "{}"));
    warehouse
        .sync(source.sends(row("s", 1, 10, "new"), row("s", 1, 9, "old"), row("s", 2, 1, "other")))
        .succeeds();

    assertThat(warehouse.rows("SELECT id, v FROM s ORDER BY v"))
        .containsExactly("1 new", "2 other");
  }

  @OnBothDatabases
  void aRefreshRemovesWhatTheSourceNoLongerHasOnceItCompletes(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"), incremental("log"));
    source.sends(
        row("s", 1, 1, "a"),
        row("s", 2, 2, "b"),
        row("s", 3, 9, "c"),
        row("log", 1, 1, "x"),
        state("s", "at: 9"));
    warehouse.sync(source).succeeds();

    source.sends(row("s", 1, 1, "a"), state("s", "at: 1")).then("exit 1");
    warehouse.sync(source, "--refresh", "s").fails("error: the source ended with status 1");
    assertThat(source.givenState()).isEqualTo("none");
    assertThat(warehouse.rows("SELECT id FROM s")).hasSize(3);

    warehouse.sync(source.sends(row("s", 3, 3, "restored"), state("s", "at: 3"))).succeeds();
    assertThat(source.givenState()).contains("{\"at\":1}");
    assertThat(warehouse.rows("SELECT id, v FROM s ORDER BY 1"))
        .containsExactly("1 a", "3 restored");
    assertThat(warehouse.rows(HISTORY))
        .containsExactly("1 a 1 null 1", "2 b 2 9 0", "3 restored 3 null 1", "3 c 9 3 0");
    assertThat(warehouse.rows("SELECT v FROM log")).containsExactly("x");

    warehouse.rows("DROP TABLE s_scd");
    warehouse.sync(source.sends(row("log", 2, 2, "y")), "--refresh", "log").succeeds();
    assertThat(source.givenState()).contains("{\"at\":3}");
    assertThat(warehouse.rows("SELECT id FROM s ORDER BY 1")).containsExactly("1", "3");
    assertThat(warehouse.rows("SELECT v FROM log")).containsExactly("y");
  }

  @OnBothDatabases
  void anyOrderAndAnyCutsGiveTheSameTables(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    Random random = new Random(7);
    int[] newest = new int[20];
    for (int run = 0; run < 5; run++) {
      List<String> lines = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        int id = random.nextInt(newest.length);
        int at = 1 + random.nextInt(12);
        newest[id] = Math.max(newest[id], at);
        lines.add(random.nextInt(10) == 0 ? state("s", "n: " + i) : "");
        lines.add(row("s", id, at, id + "@" + at));
      }
      warehouse.sync(source.sends(lines.toArray(String[]::new))).succeeds();
    }

    assertThat(warehouse.rows("SELECT v FROM s ORDER BY id"))
        .isEqualTo(
            IntStream.range(0, newest.length).mapToObj(id -> id + "@" + newest[id]).toList());
    assertThat(warehouse.rows("SELECT v FROM s_scd"))
        .containsExactlyInAnyOrderElementsOf(
            warehouse.rows("SELECT DISTINCT _airbyte_data ->> 'v' FROM _airbyte_raw_s"));
  }
}
