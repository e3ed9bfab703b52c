package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.full;
import static dev.headwater.sync.testing.ScriptedSource.globalState;
import static dev.headwater.sync.testing.ScriptedSource.incremental;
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
import dev.headwater.time.Ticker;
import dev.headwater.time.VirtualTicker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The source sends what it is given, then stays silent, and ends only when the test is done. */
@Timeout(300)
class EndlessSourceTest {
  private static final String UNTIL_STOPPED =
      """
      until [ -e stop ]; do
        if [ -e send ]; then rm send; cat more; fi
        sleep 0.05
      done
      cat completions.jsonl""";

  private static final int CHANGES = 25;

  @TempDir Path folder;

  private final Ticker ticker = new VirtualTicker();
  private Warehouse warehouse;
  private ScriptedSource source;
  private CompletableFuture<Result> sync;

  @AfterEach
  void stopTheSource() {
    if (sync != null) {
      finish();
    }
  }

  @OnBothDatabases
  void committedRowsReachTheTypedTablesEveryMinute(Engine engine) throws InterruptedException {
    warehouse = new Warehouse(engine, folder);
    source = new ScriptedSource(folder, keyed("k"), incremental("a"));
    warehouse.sync(source.sends(), "--no-normalize").succeeds();
    start(row("k", 1, 1, "old"), state("k", "at: 1"), row("a", 1, 1, "x"), state("a", "at: 1"));
    awaitRows("SELECT count(*) FROM _airbyte_raw_a", Duration.ZERO, "1");
    assertThat(warehouse.tables()).doesNotContain("k", "a");

    awaitRows(
        "SELECT count(*) FROM _headwater_streams WHERE normalized_row = 1",
        Duration.ofMinutes(1),
        "2");
    assertThat(warehouse.rows("SELECT v FROM k")).containsExactly("old");
    assertThat(warehouse.rows("SELECT v FROM a")).containsExactly("x");

    send(row("a", 2, 2, "uncommitted"), row("k", 1, 2, "new"), state("k", "at: 2"));
    awaitRows("SELECT v FROM k", Duration.ofMinutes(1), "new");
    assertThat(warehouse.rows("SELECT v, _airbyte_active_row FROM k_scd"))
        .containsExactlyInAnyOrder("old 0", "new 1");
    assertThat(warehouse.rows("SELECT v FROM a")).containsExactly("x");
    assertThat(sync).isNotDone();

    finish().succeeds();
    assertThat(warehouse.rows("SELECT v FROM a")).containsExactlyInAnyOrder("x", "uncommitted");
  }

  @OnBothDatabases
  void anOverwriteStillShowsOnlyAtItsEnd(Engine engine) throws InterruptedException {
    warehouse = new Warehouse(engine, folder);
    source = new ScriptedSource(folder, full("o") + ", is_resumable: true", incremental("a"));
    warehouse.sync(source.sends(row("o", 1, 1, "old"))).succeeds();
    start(row("o", 2, 2, "new"), state("o", "page: 2"), row("a", 1, 1, "x"), state("a", "at: 1"));

    awaitRows("SELECT v FROM a", Duration.ofMinutes(1), "x");
    assertThat(warehouse.rows("SELECT count(*) FROM _airbyte_tmp_o")).containsExactly("1");
    assertThat(warehouse.rows("SELECT v FROM o")).containsExactly("old");

    finish().succeeds();
    assertThat(warehouse.rows("SELECT v FROM o")).containsExactly("new");
  }

  @OnBothDatabases
  void aWarningThatEveryMinuteRepeatsIsShownOnce(Engine engine) throws InterruptedException {
    warehouse = new Warehouse(engine, folder);
    source = new ScriptedSource(folder, incremental("a"));
    warehouse.sync(source.sends()).succeeds();
    start(record("a", "{\"id\": 1, \"extra\": 1}"), state("a", "at: 1"));
    awaitRows("SELECT count(*) FROM a", Duration.ofMinutes(1), "1");
    send(record("a", "{\"id\": 2, \"extra\": 2}"), state("a", "at: 2"));
    awaitRows("SELECT count(*) FROM a", Duration.ofMinutes(1), "2");

    finish()
        .succeeds(
            "warning: a: the schema lacks fields that records have, so they are only in _airbyte_raw_a: extra");
  }

  @OnBothDatabases
  void aWarningThatCountsRowsEndsWithTheirTotal(Engine engine) throws InterruptedException {
    warehouse = new Warehouse(engine, folder);
    source = new ScriptedSource(folder, incremental("a"));
    warehouse.sync(source.sends()).succeeds();
    start();
    for (int minute = 1; minute <= 3; minute++) {
      send(record("a", "{\"id\": \"x\"}"), state("a", "at: " + minute));
      awaitRows("SELECT count(*) FROM a", Duration.ofMinutes(1), String.valueOf(minute));
    }

    String misfit =
        "\"id\" is null in %s where its value does not fit the type integer; _airbyte_raw_a has the values";
    finish()
        .succeeds(
            "warning: a: " + misfit.formatted("1 row"),
            "warning: a: in all, " + misfit.formatted("3 rows"));
    assertThat(warehouse.rows("SELECT misfits FROM _headwater_run_streams WHERE run = 2"))
        .containsExactly("3");
  }

  /** The read goes on from a shared position, after a failure, and brings a new column. */
  @OnBothDatabases
  void manyFillsLeaveTheSameTablesAsOne(Engine engine) throws InterruptedException {
    warehouse = new Warehouse(engine, folder);
    Warehouse once = new Warehouse(engine, folder);
    String deletable = keyed("k").replace("v: ", "_ab_cdc_deleted_at: {type: string}, v: ");
    Random random = new Random(11);
    source = new ScriptedSource(folder, deletable, incremental("a"));
    source.sends(changes(random, 1));
    warehouse.sync(source).succeeds();
    once.sync(source).succeeds();
    source.sends(changes(random, 2)).then("exit 1");
    warehouse.sync(source, "--no-normalize").fails("error: the source ended with status 1");
    once.sync(source, "--no-normalize").fails("error: the source ended with status 1");

    source.offers(deletable.replace("v: ", "w: {type: string}, v: "), incremental("a"));
    start();
    List<String> all = new ArrayList<>();
    for (int position = 3; position <= 6; position++) {
      String[] lines = changes(random, position);
      all.addAll(List.of(lines));
      send(lines);
      awaitRows(
          "SELECT count(*) FROM _headwater_streams WHERE normalized_row = " + position * CHANGES,
          Duration.ofMinutes(1),
          "2");
    }
    String notice = "k: the field \"w\" is new";
    finish().succeeds(notice);
    once.sync(source.sends(all.toArray(String[]::new))).succeeds(notice);

    for (String table : List.of("k", "k_scd", "a")) {
      String rows = "SELECT * FROM " + table + " ORDER BY _airbyte_ab_id";
      assertThat(warehouse.rows(rows)).isNotEmpty().isEqualTo(once.rows(rows));
    }
  }

  @OnBothDatabases
  void aTableThatRefusesRowsForAWhileDoesNotFailTheSync(Engine engine) throws InterruptedException {
    warehouse = new Warehouse(engine, folder);
    source = new ScriptedSource(folder, incremental("a"), incremental("b"));
    warehouse.sync(source.sends()).succeeds();
    warehouse.rows("ALTER TABLE a RENAME COLUMN v TO renamed");
    start(row("a", 1, 1, "x"), state("a", "at: 1"), row("b", 1, 1, "x"), state("b", "at: 1"));
    awaitRows("SELECT v FROM b", Duration.ofMinutes(1), "x");
    send(row("b", 2, 2, "y"), state("b", "at: 2"));
    awaitRows("SELECT count(*) FROM b", Duration.ofMinutes(1), "2");

    warehouse.rows("ALTER TABLE a RENAME COLUMN renamed TO v");
    awaitRows("SELECT v FROM a", Duration.ofMinutes(1), "x");
    Result result = finish();
    assertThat(result.err())
        .startsWith("warning: a: the typed tables are behind: ")
        .hasLineCount(1);
    assertThat(result.exit()).isZero();
  }

  /** Repeats, late versions and deletions of a few keys, and the position that covers them. */
  private static String[] changes(Random random, int position) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < CHANGES; i++) {
      int id = random.nextInt(8);
      lines.add(
          random.nextInt(6) == 0
              ? record("k", "{\"id\": %s, \"_ab_cdc_deleted_at\": \"now\"}".formatted(id))
              : row("k", id, random.nextInt(4), "v" + random.nextInt(2)));
      lines.add(row("a", id, position, "x"));
    }
    lines.add(globalState(position));
    return lines.toArray(String[]::new);
  }

  private void start(String... lines) {
    source.sends(lines).then(UNTIL_STOPPED);
    sync =
        CompletableFuture.supplyAsync(
            () -> warehouse.syncOn(ticker, source), work -> new Thread(work).start());
  }

  private void send(String... lines) {
    source.write("more", String.join("\n", lines) + "\n");
    source.write("send", "");
  }

  private Result finish() {
    source.write("stop", "");
    return sync.join();
  }

  /** Moves the ticker by a step between looks. */
  private void awaitRows(String sql, Duration step, String... expected)
      throws InterruptedException {
    while (!warehouse.rows(sql).equals(List.of(expected))) {
      assertThat(sync).isNotDone();
      ticker.sleep(step);
      Thread.sleep(20);
    }
  }
}
