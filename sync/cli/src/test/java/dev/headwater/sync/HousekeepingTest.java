package dev.headwater.sync;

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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** A scripted record was emitted years ago, unless it is made {@link #recent}. */
class HousekeepingTest {
  private static final String STREAM =
      keyed("s").replace("v: {", "_ab_cdc_deleted_at: {type: string}, v: {");
  private static final String CURRENT = "SELECT id, v FROM s ORDER BY id";
  private static final String VERSIONS = "SELECT id, \"at\" FROM s_scd ORDER BY 1, 2";

  @TempDir Path folder;
  private ScriptedSource source;

  @BeforeEach
  void makeSource() {
    source = new ScriptedSource(folder, STREAM);
  }

  @OnBothDatabases
  void aConnectionMovesToARawSchemaAndBackWithItsState(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    String inShop =
        "SELECT table_name FROM information_schema.tables WHERE table_schema = 'shop' ORDER BY 1";
    warehouse
        .sync(source.sends(row("s", 1, 1, "a"), state("s", "at: 1")), "--schema", "shop")
        .succeeds();

    source.sends(row("s", 1, 2, "b"), state("s", "at: 2"));
    warehouse.sync(source, "--schema", "shop", "--raw-schema", "inner").succeeds();
    assertThat(source.givenState()).contains("{\"at\":1}");
    assertThat(warehouse.rows(inShop)).containsExactly("s", "s_scd");

    warehouse.sync(source.sends(row("s", 2, 3, "c")), "--schema", "shop").succeeds();
    assertThat(source.givenState()).contains("{\"at\":2}");
    assertThat(warehouse.rows(inShop)).containsExactly("s", "s_scd");
    assertThat(warehouse.rows("SELECT count(*) FROM \"inner\"._airbyte_raw_s"))
        .containsExactly("3");
    assertThat(warehouse.runs("--schema", "shop", "--max-age", "1h").succeeds().out())
        .contains("succeeded")
        .doesNotContain("inner");
    warehouse
        .sync(source, "--schema", "crm", "--raw-schema", "inner")
        .fails(
            "error: the schema inner is in use by the syncs into shop; give crm a raw schema of its own");
    warehouse
        .sync(source, "--schema", "inner")
        .fails("error: the schema inner holds the raw tables of shop; choose another");

    warehouse.sync(source.sends(), "--schema", "shop", "--raw-schema", "shop").succeeds();
    assertThat(source.givenState()).contains("{\"at\":2}");
    assertThat(warehouse.rows(inShop)).contains("_airbyte_raw_s", "_headwater_runs");
    assertThat(warehouse.rows("SELECT v FROM shop.s ORDER BY id")).containsExactly("b", "c");
  }

  @OnBothDatabases
  @Tag("full")
  void aRawSchemaTakesRefreshesAndCanBeForgotten(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    Object[] options = {"--raw-schema", "inner", "--mode", "overwrite"};
    warehouse.sync(source.sends(row("s", 1, 1, "a")), options).succeeds();
    warehouse.sync(source.sends(row("s", 2, 2, "b")), options).succeeds();

    assertThat(warehouse.rows(CURRENT)).containsExactly("2 b");
    assertThat(warehouse.tables()).containsExactly("s");
    warehouse.runs("--forget", "test").succeeds();
    assertThat(warehouse.rows("SELECT * FROM \"inner\"._headwater_streams")).isEmpty();
  }

  @OnBothDatabases
  void expiryKeepsCurrentRowsAndTheMarksOfDeletions(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    Object[] expiring = {"--expire-raw", "30d", "--expire-history", "30d"};
    source.sends(
        row("s", 1, 1, "a"),
        row("s", 1, 2, "b"),
        row("s", 2, 1, "c"),
        deletion(2, 5),
        row("s", 3, 1, "d"),
        recent(row("s", 3, 2, "e")));
    warehouse.sync(source, "--expire-raw", "30d", "--no-normalize").succeeds();
    assertThat(warehouse.rows("SELECT count(*) FROM _airbyte_raw_s")).containsExactly("6");

    warehouse.sync(source.sends(), expiring).succeeds();
    assertThat(warehouse.rows("SELECT count(*) FROM _airbyte_raw_s")).containsExactly("1");
    assertThat(warehouse.rows(VERSIONS)).containsExactly("1 2", "2 5", "3 1", "3 2");

    warehouse.sync(source.sends(row("s", 2, 4, "late")), expiring).succeeds();
    assertThat(warehouse.rows(CURRENT)).containsExactly("1 b", "3 e");
  }

  @OnBothDatabases
  @Tag("full")
  void whatNeedsExpiredRowsIsRefusedUntilARefresh(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    String cure =
        ", which takes raw rows that have expired; nothing was written. Undo the change, or read the stream anew with --refresh";
    warehouse.sync(source.sends(row("s", 1, 1, "7")), "--expire-raw", "30d").succeeds();

    warehouse
        .sync(source, "--mode", "append")
        .fails("error: s: the typed tables have to be rebuilt" + cure);
    source.offers(STREAM.replace("v: {type: string}", "v: {type: integer}"));
    warehouse
        .sync(source, "--accept-schema-change")
        .fails("error: s: the values of \"v\" have to be typed anew" + cure);
    assertThat(warehouse.rows(CURRENT)).containsExactly("1 7");

    warehouse
        .sync(source, "--accept-schema-change", "--refresh")
        .succeeds("s: the field \"v\" changed from string to integer (accepted)");
    warehouse
        .sync(source.sends(), "--mode", "append")
        .succeeds(
            "s: the mode changed from incremental with append_dedup to incremental with append");
    assertThat(warehouse.rows("SELECT v + 1 FROM s")).containsExactly("8");
  }

  @OnBothDatabases
  void theHistoryCanBeTurnedOffAndOnAgain(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    source.sends(row("s", 1, 1, "a"), row("s", 1, 3, "b"), row("s", 2, 1, "c"), deletion(2, 5));
    warehouse.sync(source).succeeds();

    source.sends(
        row("s", 1, 2, "late"), row("s", 2, 4, "late"), row("s", 3, 1, "d"), row("s", 3, 2, "e"));
    warehouse.sync(source, "--no-history").succeeds();
    assertThat(warehouse.rows(CURRENT)).containsExactly("1 b", "3 e");
    assertThat(warehouse.tables()).doesNotContain("s_scd");

    source.sends(deletion(1, 4), row("s", 2, 6, "back"), row("s", 3, 2, "e"));
    warehouse.sync(source, "--no-history").succeeds();
    assertThat(warehouse.rows(CURRENT)).containsExactly("2 back", "3 e");

    warehouse.sync(source.sends()).succeeds();
    assertThat(warehouse.rows(CURRENT)).containsExactly("2 back", "3 e");
    assertThat(warehouse.rows(VERSIONS)).hasSize(10);
    assertThat(warehouse.tables()).containsExactlyInAnyOrder("s", "s_scd", "_airbyte_raw_s");
  }

  @OnBothDatabases
  @Tag("full")
  void withoutRawRowsAHistoryStartsFromTheCurrentOnes(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    List<Object> off = new ArrayList<>(source.options());
    off.addAll(List.of("--expire-raw", "30d", "--no-history"));
    source.sends(row("s", 9, 1, "gone"), row("s", 1, 1, "a"));
    warehouse.sync(off).succeeds();
    source.sends(row("s", 1, 2, "b"), deletion(2, 5));
    warehouse.sync(off, "--refresh").succeeds();
    assertThat(warehouse.rows(CURRENT)).containsExactly("1 b");

    warehouse.sync(source.sends(row("s", 1, 3, "c"), row("s", 2, 4, "late"))).succeeds();

    assertThat(warehouse.rows(CURRENT)).containsExactly("1 c");
    assertThat(
            warehouse.rows(
                "SELECT v, _airbyte_start_at, _airbyte_end_at FROM s_scd WHERE id = 1 ORDER BY v"))
        .containsExactly("b 2 3", "c 3 null");
  }

  private static String deletion(int id, int at) {
    return record("s", "{\"id\": %s, \"at\": %s, \"_ab_cdc_deleted_at\": \"x\"}".formatted(id, at));
  }

  private static String recent(String record) {
    return record.replaceFirst("(emitted_at\": )\\d+", "$1" + System.currentTimeMillis());
  }
}
