package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.globalState;
import static dev.headwater.sync.testing.ScriptedSource.incremental;
import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class StateTest {
  @TempDir Path folder;

  @OnBothDatabases
  void aDyingSourceLeavesExactlyWhatItsStatesCover(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, incremental("a"), incremental("b"));
    source.sends(
        row("a", 1, 1, "covered"),
        row("b", 1, 1, "not"),
        state("a", "at: 1"),
        row("a", 2, 2, "not"));
    source.then(
        "echo 'no memory for hunter2' >&2; printf '{\"type\":\"RECORD\",\"rec'; kill -9 $$");
    Result result = warehouse.sync(source);

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err())
        .startsWith("error: the source was killed by signal 9: no memory for ****");
    assertThat(
            warehouse.rows(
                "SELECT v FROM a UNION ALL SELECT _airbyte_data ->> 'v' FROM _airbyte_raw_b"))
        .containsExactly("covered");
    assertThat(warehouse.rows("SELECT stream, records FROM _headwater_run_streams ORDER BY 1"))
        .containsExactly("a 1", "b 0");
    warehouse.sync(source.sends()).succeeds();
    assertThat(source.givenState()).contains("{\"at\":1}");
  }

  @Test
  void aBrokenRecordStopsTheRunBeforeTheStateThatWouldSkipIt() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source = new ScriptedSource(folder, incremental("s"));
    warehouse
        .sync(source.sends("starting up", record("s", "{oops}"), state("s", "at: 1")))
        .fails("error: line 2 of the source's output is a message, but not valid JSON");
    warehouse
        .sync(source.sends(row("other", 1, 1, "x"), state("s", "at: 1")))
        .fails("error: the source sent a record of \"other\", which is not in its catalog");
    assertThat(source.givenState()).isEqualTo("none");
  }

  @Test
  void aStreamThatDidNotCompleteIsNotSwappedInWhateverTheExitStatus() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source = new ScriptedSource(folder, full("s"));
    warehouse.sync(source.sends(row("s", 1, 1, "old"))).succeeds();
    String status =
        "type: TRACE, trace: {type: STREAM_STATUS, stream_status: {stream_descriptor: {name: s}, status: %s}}";
    warehouse
        .sync(source.sends(json(status.formatted("INCOMPLETE"))))
        .fails("error: the source did not complete s");
    warehouse
        .sync(source.sends(json(status.formatted("STARTED"))))
        .fails("error: the source did not complete s");
    warehouse
        .sync(
            source.sends(
                json("type: TRACE, trace: {type: ERROR, error: {message: hunter2 expired}}")))
        .fails("error: **** expired");

    assertThat(warehouse.rows("SELECT v FROM s")).containsExactly("old");
  }

  @OnBothDatabases
  void aGlobalPositionMovesAllItsStreamsTogether(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("a"), keyed("b"));
    source
        .sends(row("a", 1, 1, "x"), row("b", 1, 2, "x"), globalState(2), row("a", 2, 3, "x"))
        .then("exit 1");
    warehouse.sync(source).fails("error: the source ended with status 1");
    assertThat(warehouse.rows("SELECT id FROM a UNION ALL SELECT id FROM b"))
        .containsExactly("1", "1");

    source.sends(globalState(9));
    String apart =
        "error: the source keeps one position for all its streams, which cannot move without b; sync them together, or drop them from the catalog with --accept-schema-change";
    warehouse.sync(source, "--stream", "a").fails(apart);
    warehouse
        .sync(source, "--refresh", "a")
        .fails(
            "error: the source keeps one position for all its streams, so a, b can only be read from the start together; use --refresh without a name");
    Path onlyA = source.catalog("stream: {name: a}");
    warehouse.sync(source, "--catalog", onlyA).fails(apart);
    warehouse.sync(source, "--catalog", onlyA, "--accept-schema-change").succeeds();
    assertThat(source.givenState())
        .isEqualTo(
            "[" + json("type: GLOBAL, global: {shared_state: {lsn: 2}, stream_states: []}") + "]");

    warehouse
        .sync(source)
        .fails("error: the source's position has moved on without b; catch up with --refresh");
    warehouse
        .sync(source.sends(row("b", 2, 9, "x"), globalState(9)), "--refresh")
        .succeeds("warning: a: the source sent no record, so the table that had rows is now empty");
    assertThat(source.givenState()).isEqualTo("none");
    assertThat(warehouse.rows("SELECT id FROM a UNION ALL SELECT id FROM b")).containsExactly("2");
  }

  @Test
  void noStreamRejoinsAGlobalPositionThatHasMovedOnWithoutIt() {
    String behind = "error: the source's position has moved on without b; catch up with --refresh";
    String snapshotWithoutRows =
        json(
            "type: STATE, state: {type: GLOBAL, global: {shared_state: {lsn: 1}, stream_states: [{stream_descriptor: {name: b}, stream_state: {done: true}}]}}");
    for (String stays : List.of(keyed("a"), full("a"))) {
      for (String first :
          List.of(row("b", 1, 1, "x") + "\n" + globalState(1), snapshotWithoutRows)) {
        Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
        ScriptedSource source = new ScriptedSource(folder, stays, keyed("b"));
        warehouse.sync(source.sends(first)).succeeds();
        Path onlyA = source.catalog("stream: {name: a}");
        warehouse
            .sync(source.sends(globalState(9)), "--catalog", onlyA, "--accept-schema-change")
            .succeeds();

        warehouse.sync(source).fails(behind);
      }
    }
  }

  @Test
  void aSecretOfSeveralLinesIsMaskedInADyingSourcesLastWords() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends();
    source.write("config.json", "{\"ssh_key\": \"first-line-of-it\\nsecond-line-of-it\"}");
    source.then("printf 'bad key first-line-of-it\\nsecond-line-of-it\\n' >&2; exit 1");

    new Warehouse(Engine.DUCKDB, folder)
        .sync(source)
        .fails("error: the source ended with status 1: bad key **** | ****");
  }

  @Test
  void aLegacyStateComesBackAsItWas() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source =
        new ScriptedSource(folder, keyed("s")).sends(json("type: STATE, state: {data: {s: 5}}"));
    warehouse.sync(source).succeeds();
    warehouse.sync(source).succeeds();

    assertThat(source.givenState()).isEqualTo("{\"s\":5}");
  }

  @Test
  void aRotatedConfigIsSavedAtOnceForItsOwnerOnly() throws IOException {
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    source.sends(
        json(
            "type: CONTROL, control: {type: CONNECTOR_CONFIG, connectorConfig: {config: {token: second}}}"));
    source.then("until grep -q second config.json; do sleep 0.05; done; exit 1");
    new Warehouse(Engine.DUCKDB, folder)
        .sync(source)
        .fails("error: the source ended with status 1");

    Path config = folder.resolve("config.json");
    assertThat(config).hasContent("{\"password\":\"hunter2\",\"token\":\"second\"}");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(config)))
        .isEqualTo("rw-------");
  }

  @OnBothDatabases
  void twoSyncsOfOneConnectionCannotOverlap(Engine engine) throws InterruptedException {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends(row("s", 1, 1, "x"));
    CompletableFuture<Result> first = startAndHold(warehouse, source, "");

    warehouse.sync(source).ends(75, "error: another sync of test is running");
    if (engine == Engine.POSTGRES) {
      assertThat(warehouse.runs().out()).contains("running");
    }
    source.write("go", "");
    first.join().succeeds();
  }

  @Test
  @Tag("full")
  void aLostConnectionEndsTheRunAndLosesNothing() throws InterruptedException {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    ScriptedSource source =
        new ScriptedSource(folder, incremental("s"))
            .sends(row("s", 1, 1, "a"), state("s", "at: 1"));
    source.write("rest", row("s", 2, 2, "b") + "\n" + state("s", "at: 2") + "\n");
    CompletableFuture<Result> run = startAndHold(warehouse, source, "cat rest; sleep 600");
    while (warehouse.rows("SELECT 1 FROM _airbyte_raw_s").isEmpty()) {
      Thread.sleep(20);
    }
    warehouse.rows(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE application_name = 'headwater' AND datname = current_database()");
    source.write("go", "");

    assertThat(run.join().exit()).isEqualTo(1);
    assertThat(run.join().err())
        .startsWith("error: lost the connection to " + warehouse.address() + " (")
        .endsWith("); the next sync resumes from the last commit\n");
    assertThat(warehouse.runs().out()).contains("interrupted").doesNotContain("running");
    warehouse.sync(source.sends(row("s", 2, 2, "b"))).succeeds();
    assertThat(source.givenState()).contains("{\"at\":1}");
    assertThat(warehouse.rows("SELECT v FROM s ORDER BY 1")).containsExactly("a", "b");
    assertThat(warehouse.rows("SELECT status FROM _headwater_runs ORDER BY run"))
        .containsExactly("INTERRUPTED", "SUCCEEDED");
  }

  @OnBothDatabases
  void aTableHasOneOwner(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(folder, full("s"), full("mine")).sends(row("s", 1, 1, "x"));
    warehouse.rows("CREATE TABLE mine AS SELECT 42 AS answer");
    warehouse
        .sync(source)
        .fails(
            "error: mine: the table mine exists, and no sync made it; rename it, or choose another --schema");
    warehouse
        .sync(source.options("second"), "--stream", "s")
        .fails(
            "error: s: the table s belongs to the connection \"test\"; choose another --schema, or that --name");
    warehouse.sync(source.options("second"), "--schema", "Else\"where").succeeds();

    assertThat(warehouse.rows("SELECT answer FROM mine")).containsExactly("42");
    assertThat(warehouse.rows("SELECT v FROM \"Else\"\"where\".s")).containsExactly("x");
  }

  @OnBothDatabases
  void normalizationSparesTheModelsThatAUserMadeOfRawTables(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(folder, keyed("a"), incremental("b"))
            .sends(row("a", 1, 1, "x"), row("b", 1, 1, "x"));
    warehouse.sync(source, "--no-normalize").succeeds();
    warehouse.rows("CREATE TABLE a AS SELECT 42 AS answer");
    warehouse.rows("CREATE TABLE b_scd AS SELECT 43 AS answer");
    warehouse.sync(source, "--no-normalize").succeeds();

    warehouse
        .sync(source)
        .fails(
            "error: a: the table a exists, and no sync made it; rename it, or choose another --schema");
    assertThat(warehouse.rows("SELECT answer FROM a UNION ALL SELECT answer FROM b_scd ORDER BY 1"))
        .containsExactly("42", "43");
    warehouse.rows("DROP TABLE a");
    warehouse.sync(source.sends()).succeeds();
    assertThat(warehouse.rows("SELECT v FROM a")).containsExactly("x");
  }

  @OnBothDatabases
  void aNewerFormatIsRefused(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, full("s")).sends();
    warehouse.sync(source, "--schema", "shop").succeeds();
    warehouse.rows("UPDATE shop._headwater_format SET version = 4");

    String refusal =
        "error: the schema shop of "
            + warehouse.address()
            + " was written by a newer Headwater (format 4; this one knows 3); upgrade Headwater";
    warehouse.sync(source, "--schema", "shop").fails(refusal);
    warehouse.runs().fails(refusal);
  }

  /** Returns once the source has printed. It goes on when the file "go" exists. */
  private CompletableFuture<Result> startAndHold(
      Warehouse warehouse, ScriptedSource source, String afterwards) throws InterruptedException {
    source.then("touch waiting; until [ -e go ]; do sleep 0.05; done; " + afterwards);
    CompletableFuture<Result> run = CompletableFuture.supplyAsync(() -> warehouse.sync(source));
    while (!Files.exists(folder.resolve("waiting")) && !run.isDone()) {
      Thread.sleep(20);
    }
    return run;
  }
}
