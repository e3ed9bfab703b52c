package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.incremental;
import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModesTest {
  @TempDir Path folder;

  @OnBothDatabases
  void eachStreamGetsItsDefaultMode(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("a"), incremental("b"), full("c"));
    for (int at : List.of(1, 2)) {
      source.sends(
          row("a", 1, at, "x"),
          row("b", 1, at, "x"),
          row("c", 1, at, "x"),
          state("a", "at: " + at),
          state("c", "page: 1"));
      warehouse.sync(source).succeeds();
    }

    assertThat(source.givenState())
        .isEqualTo(
            "["
                + json(
                    "type: STREAM, stream: {stream_descriptor: {name: a}, stream_state: {at: 1}}")
                + "]");
    assertThat(warehouse.tables())
        .containsExactlyInAnyOrder(
            "a", "a_scd", "b", "c", "_airbyte_raw_a", "_airbyte_raw_b", "_airbyte_raw_c");
    assertThat(warehouse.rows("SELECT \"at\" FROM a")).containsExactly("2");
    assertThat(warehouse.rows("SELECT \"at\" FROM b ORDER BY 1")).containsExactly("1", "2");
    assertThat(warehouse.rows("SELECT \"at\" FROM c")).containsExactly("2");
    assertThat(warehouse.rows("SELECT _airbyte_data FROM _airbyte_raw_c"))
        .containsExactly("{\"id\":1,\"at\":2,\"v\":\"x\"}");
  }

  @OnBothDatabases
  void anOverwriteShowsOnlyWhenCompleteAndResumesIntoItsStaging(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, full("s") + ", is_resumable: true");
    warehouse.sync(source.sends(row("s", 9, 0, "old"))).succeeds();
    warehouse.rows("CREATE VIEW on_raw AS SELECT * FROM _airbyte_raw_s");
    warehouse.rows("CREATE VIEW on_typed AS SELECT * FROM s");

    source.sends(
        row("s", 1, 0, "new"), state("s", "page: 1"), row("s", 2, 0, "new"), state("s", "page: 1"));
    warehouse.sync(source.then("exit 3")).fails("error: the source ended with status 3");
    assertThat(warehouse.rows("SELECT id FROM s")).containsExactly("9");

    warehouse.sync(source.sends(row("s", 2, 0, "new"), state("s", "page: 2"))).succeeds();
    assertThat(source.givenState()).contains("{\"page\":1}");
    assertThat(warehouse.rows("SELECT id FROM on_typed ORDER BY 1")).containsExactly("1", "2");
    assertThat(warehouse.rows("SELECT count(*) FROM on_raw")).containsExactly("2");

    warehouse
        .sync(source.sends())
        .succeeds("warning: s: the source sent no record, so the table that had rows is now empty");
    assertThat(source.givenState()).isEqualTo("none");
    assertThat(warehouse.rows("SELECT id FROM s")).isEmpty();
  }

  @OnBothDatabases
  void aResumedOverwriteKeepsEachKeyOnce(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    Path catalog = source.catalog("stream: {name: s}, sync_mode: full_refresh");
    source.sends(row("s", 1, 1, "a"), row("s", 2, 2, "b"), state("s", "at: 2")).then("exit 1");
    warehouse.sync(source, "--catalog", catalog).fails("error: the source ended with status 1");
    warehouse
        .sync(source.sends(row("s", 2, 3, "c"), row("s", 3, 3, "d")), "--catalog", catalog)
        .succeeds(
            "warning: s: the resumed read brought other values for the key of 1 row, which they replace; if the key is not unique, sync again");

    assertThat(warehouse.rows("SELECT id, v FROM s ORDER BY 1"))
        .containsExactly("1 a", "2 c", "3 d");
  }

  @OnBothDatabases
  void aFullRefreshAppendsEachCompleteReadOnce(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, full("s"));
    Path catalog =
        source.catalog("stream: {name: s}, sync_mode: full_refresh, destination_sync_mode: append");
    warehouse.sync(source.sends(row("s", 1, 0, "first")), "--catalog", catalog).succeeds();
    source.sends(row("s", 1, 0, "lost"), state("s", "page: 1")).then("exit 1");
    warehouse.sync(source, "--catalog", catalog).fails("error: the source ended with status 1");
    warehouse.sync(source.sends(row("s", 1, 0, "second")), "--catalog", catalog).succeeds();

    assertThat(source.givenState()).isEqualTo("none");
    warehouse
        .sync(source)
        .fails(
            "error: s: the mode changed from full_refresh with append to full_refresh with overwrite; nothing was written. To go on, add --accept-schema-change");
    assertThat(warehouse.rows("SELECT v FROM s ORDER BY 1")).containsExactly("first", "second");
  }

  @OnBothDatabases
  void normalizationCatchesUpOnNewRawRowsOnly(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, incremental("s"));
    warehouse.sync(source.sends(row("s", 1, 1, "a")), "--no-normalize").succeeds();
    assertThat(warehouse.tables()).containsExactly("_airbyte_raw_s");
    warehouse.sync(source.sends(row("s", 2, 2, "b"))).succeeds();
    warehouse.rows("DELETE FROM _airbyte_raw_s");
    warehouse.sync(source.sends(row("s", 3, 3, "c"))).succeeds();

    assertThat(warehouse.rows("SELECT id FROM s ORDER BY 1")).containsExactly("1", "2", "3");
  }

  @OnBothDatabases
  void droppedTablesComeBack(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    warehouse.sync(source.sends(row("s", 1, 1, "a"), state("s", "at: 1"))).succeeds();
    warehouse.rows("DROP TABLE s");
    warehouse.sync(source.sends()).succeeds();
    assertThat(warehouse.rows("SELECT id FROM s")).containsExactly("1");

    warehouse.rows("DROP TABLE _airbyte_raw_s");
    warehouse
        .sync(source.sends(row("s", 2, 2, "b")))
        .succeeds("warning: s: _airbyte_raw_s is gone, so the stream is read from its start");
    assertThat(source.givenState()).isEqualTo("none");
    assertThat(warehouse.rows("SELECT id FROM s")).containsExactly("2");
  }

  @Test
  void aCatalogCannotAskForWhatAStreamLacks() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source =
        new ScriptedSource(folder, full("f"), incremental("i"), keyed("k")).sends();
    String at = "error: " + folder.resolve("catalog.json") + ":1:";
    warehouse
        .sync(source, "--catalog", source.catalog("stream: {name: f}, sync_mode: incremental"))
        .fails(at + "13: f cannot be read incrementally; set its sync_mode to full_refresh");
    warehouse
        .sync(
            source,
            "--catalog",
            source.catalog("stream: {name: i}, destination_sync_mode: append_dedup"))
        .fails(at + "13: i needs a \"primary_key\" to be deduplicated");
    warehouse
        .sync(
            source, "--catalog", source.catalog("stream: {name: k}, destination_sync_mode: upsert"))
        .fails(
            at
                + "60: the modes are full_refresh with overwrite or append, and incremental with append or append_dedup");
    warehouse
        .sync(source, "--catalog", source.catalog("stream: {name: gone}", "stream: {name: f}"))
        .fails("error: gone: the catalog lists this stream, but the source has none");
    warehouse
        .sync(source, "--stream", "nothing")
        .fails("error: --stream: this sync has no stream \"nothing\"");
  }

  @Test
  void theSourcesOwnCursorCannotBeOverridden() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source =
        new ScriptedSource(folder, keyed("s")).sends(row("s", 1, 2, "a"), row("s", 1, 1, "z"));
    Path catalog = source.catalog("stream: {name: s}, cursor_field: [v]");
    warehouse
        .sync(source, "--catalog", catalog)
        .succeeds(
            "warning: "
                + catalog
                + ":1:13: the source defines the cursor of s, so \"cursor_field\" is ignored");

    assertThat(warehouse.rows("SELECT v FROM s")).containsExactly("a");
  }
}
