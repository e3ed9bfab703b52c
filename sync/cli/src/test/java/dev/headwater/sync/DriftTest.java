package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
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
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriftTest {
  private static final String STOPPED =
      "; nothing was written. To go on, add --accept-schema-change";

  @TempDir Path folder;

  @OnBothDatabases
  void newFieldsAndWiderTypesGoThroughAndReachOldRows(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    String stream = keyed("s").replace("v: {type: string}", "v: {type: integer}");
    ScriptedSource source = new ScriptedSource(folder, stream);
    warehouse
        .sync(
            source.sends(
                record("s", json("id: 1, at: 1, v: x, extra: true")),
                record("s", json("id: 3, at: 1, v: 3"))))
        .succeeds(
            "warning: s: \"v\" is null in 1 row where its value does not fit the type integer; _airbyte_raw_s has the values",
            "warning: s: the schema lacks fields that records have, so they are only in _airbyte_raw_s: extra");
    warehouse.rows("DELETE FROM _airbyte_raw_s WHERE (_airbyte_data ->> 'id') = '3'");

    source.offers(keyed("s").replace("v: {", "extra: {type: boolean}, v: {"));
    warehouse
        .sync(source.sends(record("s", json("id: 2, at: 2, v: z, extra: false"))))
        .succeeds(
            "s: the field \"v\" changed from integer to string", "s: the field \"extra\" is new");
    for (String table : List.of("s", "s_scd")) {
      assertThat(
              warehouse.rows(
                  "SELECT id, v, CAST(extra AS TEXT), _airbyte_meta FROM " + table + " ORDER BY 1"))
          .containsExactly("1 x true null", "2 z false null", "3 3 null null");
    }
  }

  @OnBothDatabases
  void aBreakingChangeStopsOnlyItsStreamUntilAccepted(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"), full("other"));
    warehouse.sync(source.sends(row("s", 1, 1, "7"), state("s", "at: 1"))).succeeds();
    source.sends(row("s", 2, 2, "8"), row("other", 1, 1, "goes on"), state("s", "at: 2"));

    Map.of(
            keyed("s").replace(", v: {type: string}", ""), "the field \"v\" was removed",
            keyed("s").replace("[[id]]", "[[v]]"), "the key changed from id to v",
            keyed("s").replace("[at]", "[id]"), "the cursor changed from at to id",
            keyed("s").replace("type: string", "type: integer"),
                "the field \"v\" changed from string to integer")
        .forEach(
            (stream, change) ->
                warehouse
                    .sync(source.offers(stream, full("other")))
                    .fails("error: s: " + change + STOPPED));
    assertThat(warehouse.rows("SELECT count(*) FROM _airbyte_raw_s")).containsExactly("1");
    assertThat(warehouse.rows("SELECT v FROM other")).containsExactly("goes on");

    source.offers(
        keyed("s").replace("type: string", "type: integer"),
        full("other").replace("at: {type: integer}", "at: {type: string}"));
    warehouse
        .sync(source, "--accept-schema-change")
        .succeeds(
            "other: the field \"at\" changed from integer to string",
            "s: the field \"v\" changed from string to integer (accepted)");
    assertThat(source.givenState()).contains("{\"at\":1}");
    assertThat(warehouse.rows("SELECT sum(v) FROM s")).containsExactly("15");
    assertThat(warehouse.rows("SELECT \"at\" FROM other")).containsExactly("1");
    warehouse.sync(source).succeeds();
  }

  @OnBothDatabases
  void anAcceptedKeyRegroupsTheRowsAndAnAcceptedCursorStartsOver(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    warehouse
        .sync(source.sends(row("s", 2, 1, "same"), row("s", 1, 2, "same"), state("s", "at: 2")))
        .succeeds();

    String byValue = keyed("s").replace("[[id]]", "[[v]]");
    warehouse
        .sync(source.offers(byValue).sends(), "--accept-schema-change")
        .succeeds("s: the key changed from id to v (accepted)");
    assertThat(warehouse.rows("SELECT id FROM s")).containsExactly("1");

    source.offers(byValue.replace("[at]", "[id]").replace("at: {type: integer}, ", ""));
    warehouse
        .sync(source, "--accept-schema-change")
        .succeeds(
            "s: the field \"at\" was removed (accepted)",
            "s: the cursor changed from at to id (accepted)");
    assertThat(source.givenState()).isEqualTo("none");
    assertThat(warehouse.rows("SELECT id, \"at\" FROM s")).containsExactly("2 1");
    warehouse.sync(source).succeeds();
  }

  @OnBothDatabases
  void oldValuesThatDoNotFitAChangedColumnAreCountedOnce(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    String misfit =
        "warning: s: \"%s\" is null in %s where its value does not fit the type integer; _airbyte_raw_s has the values";
    warehouse
        .sync(source.sends(row("s", 1, 1, "one"), record("s", json("id: 2, at: soon, v: '2'"))))
        .succeeds(misfit.formatted("at", "1 row"));

    source.offers(keyed("s").replace("type: string", "type: integer")).sends();
    warehouse
        .sync(source, "--accept-schema-change")
        .succeeds(
            "s: the field \"v\" changed from string to integer (accepted)",
            misfit.formatted("v", "1 row"));
    warehouse.sync(source).succeeds();
    assertThat(warehouse.rows("SELECT misfits FROM _headwater_run_streams ORDER BY run"))
        .containsExactly("1", "1", "0");
  }

  @Test
  void aCatalogsCopyOfTheSchemaHidesNoDrift() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends();
    Path catalog = source.catalog("stream: {" + keyed("s") + "}");
    warehouse.sync(source, "--catalog", catalog).succeeds();

    source.offers(keyed("s").replace(", v: {type: string}", ""));
    warehouse
        .sync(source, "--catalog", catalog)
        .fails("error: s: the field \"v\" was removed" + STOPPED);
  }
}
