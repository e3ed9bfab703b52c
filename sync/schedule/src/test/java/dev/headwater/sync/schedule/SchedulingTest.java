package dev.headwater.sync.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import dev.headwater.sync.schedule.ConnectionStatus.Pause;
import dev.headwater.sync.store.RunRecord.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchedulingTest {
  private static final String QUARTERLY = "schedule: every 15m";

  private Rig rig;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    rig = new Rig(folder);
    rig.define("shop", QUARTERLY);
  }

  @AfterEach
  void stop() {
    rig.close();
  }

  @Test
  void firesThatPassDuringARunMakeOneRunAfterIt() {
    rig.serve();
    assertThat(rig.next("shop").at).isEqualTo("2026-03-02T12:15:00Z");
    rig.pass(3600);
    assertThat(rig.started).hasSize(1);
    assertThatThrownBy(() -> rig.scheduler.run("shop", RunRequest.SYNC))
        .hasMessageContaining("already running");

    rig.last().succeed();
    rig.last().succeed();

    assertThat(rig.started).hasSize(2);
    assertThat(rig.status("shop").nextRun()).isEqualTo("2026-03-02T13:30:00Z");
  }

  @Test
  void makesUpOneRunAfterDowntimeAndNoneIfNoneWasMissed() {
    rig.serve();
    rig.next("shop").succeed();
    rig.kill();
    rig.pass(60);
    rig.serve();
    assertThat(rig.started).hasSize(1);

    rig.kill();
    rig.pass(86_400);
    rig.serve();
    rig.last().succeed();
    rig.pass(1);

    assertThat(rig.started).hasSize(2);
    assertThat(rig.status("shop").totals().records()).isEqualTo(20);
  }

  @Test
  void aRunThatAKillOrAStopCutShortIsMadeUpAtOnce() {
    rig.serve();
    rig.next("shop");
    rig.kill();
    rig.serve();
    rig.scheduler.close();
    rig.kill();
    rig.serve();

    assertThat(rig.status("shop").runs())
        .extracting(run -> run.result().status())
        .containsExactly(Status.RUNNING, Status.INTERRUPTED, Status.INTERRUPTED);
  }

  @Test
  void runsOnceADayThroughBothChangesOfTheClocks() throws IOException {
    rig.define("shop", "schedule: 30 2 * * *\ntimezone: Europe/Paris");
    List<String> starts = new ArrayList<>();
    for (String day : List.of("2026-03-28", "2026-10-24")) {
      rig.now = Instant.parse(day + "T22:00:00Z");
      rig.serve();
      rig.scheduler.cancel("shop");
      rig.started.clear();
      for (int step = 0; step < 36; step++) {
        rig.pass(600);
        rig.started.forEach(Rig.Started::succeed);
      }
      rig.started.forEach(run -> starts.add(run.at.toString()));
      rig.kill();
    }
    assertThat(starts).containsExactly("2026-03-29T01:00:00Z", "2026-10-25T00:30:00Z");
  }

  @Test
  void retriesWithBackoffAndThenWaitsForTheSchedule() {
    rig.serve();
    List<Instant> starts = new ArrayList<>();
    for (int run = 0; run < 5; run++) {
      starts.add(rig.next("shop").at);
      rig.last().fail("TRANSIENT_ERROR", true, "503");
    }

    assertThat(starts)
        .extracting(at -> Duration.between(starts.get(0), at).toSeconds())
        .containsExactly(0L, 30L, 150L, 630L, 900L);
    assertThat(rig.status("shop").runs()).extracting(Run::attempt).containsExactly(1, 4, 3, 2, 1);
    assertThat(rig.status("shop").activity()).isEqualTo(Activity.RETRYING);
  }

  @Test
  void waitsForAnotherSyncWithoutSpendingRetries() {
    rig.serve();
    for (int look = 0; look < 8; look++) {
      rig.next("shop").fail("BUSY", true, "another sync is running");
    }
    rig.next("shop").succeed();

    assertThat(rig.status("shop").runs()).extracting(Run::attempt).containsExactly(1);
    assertThat(rig.status("shop").totals().failed()).isZero();
  }

  @Test
  void aCancelIsNotRetried() {
    rig.serve();
    rig.next("shop");
    rig.scheduler.cancel("shop");
    assertThat(rig.status("shop").nextRun()).isEqualTo("2026-03-02T12:30:00Z");

    rig.next("shop").fail("TRANSIENT_ERROR", true, "503");
    rig.scheduler.cancel("shop");
    assertThat(rig.status("shop").nextRun()).isEqualTo("2026-03-02T12:45:00Z");
  }

  @Test
  void boundsTheRunsAndGivesADuckDbFileToOneAtATime() throws IOException {
    rig.defineTo("a", "./x/../shop.duckdb", QUARTERLY);
    rig.define("x", QUARTERLY);
    rig.define("y", QUARTERLY);
    rig.maxRuns = 2;
    rig.serve();
    rig.next("shop");
    assertThat(rig.names()).containsExactly("a", "x");
    assertThat(rig.status("shop").activity()).isEqualTo(Activity.QUEUED);

    rig.started.get(1).succeed();
    rig.pass(900);
    rig.started.get(0).succeed();

    assertThat(rig.names()).containsExactly("a", "x", "y", "shop");
  }

  @Test
  void pausesAfterThreeMisconfiguredRunsUntilAFileChanges() throws IOException {
    rig.serve();
    for (int run = 0; run < 3; run++) {
      assertThat(rig.status("shop").pause()).isNull();
      rig.next("shop").fail("CONFIG_ERROR", false, "401");
    }
    rig.kill();
    rig.pass(86_400);
    rig.serve();
    assertThat(rig.status("shop").pause()).isEqualTo(Pause.BY_FAILURES);
    assertThat(rig.started).hasSize(3);

    rig.write("c.json", "{}");

    assertThat(rig.status("shop").pause()).isNull();
    assertThat(rig.started).hasSize(4);
  }

  @Test
  void anEditDuringTheThirdFailureGetsItsChance() throws IOException {
    rig.serve();
    rig.next("shop").fail("CONFIG_ERROR", false, "401");
    rig.next("shop").fail("CONFIG_ERROR", false, "401");
    rig.next("shop");
    rig.pass(5);
    Files.setLastModifiedTime(rig.folder.resolve("shop.connection.yaml"), FileTime.from(rig.now));
    rig.last().fail("CONFIG_ERROR", false, "401");

    assertThat(rig.status("shop").pause()).isNull();
  }

  @Test
  void oneFailingStreamDoesNotPauseTheOthers() {
    rig.serve();
    for (int run = 0; run < 4; run++) {
      rig.next("shop").fail("CONFIG_ERROR", false, "403", Rig.orders());
    }
    assertThat(rig.status("shop").pause()).isNull();
  }

  @Test
  void aUsersPauseOutlastsEditsAndRunsByHand() throws IOException {
    rig.serve();
    rig.scheduler.pause("shop");
    rig.define("shop", QUARTERLY + " # edited");
    rig.scheduler.run("shop", RunRequest.refresh(List.of("orders")));
    rig.last().succeed();
    rig.pass(3600);
    assertThat(rig.started).hasSize(1);
    assertThat(rig.status("shop").nextRun()).isNull();

    rig.scheduler.resume("shop");

    assertThat(rig.status("shop").activity()).isEqualTo(Activity.RUNNING);
  }

  @Test
  void followsAddedChangedBrokenAndRemovedFiles() throws IOException {
    rig.serve();
    rig.define("crm", "schedule: 0 3 * * *");
    rig.define("shop", "schedule: every 1h");
    assertThat(rig.status("crm").nextRun()).isEqualTo("2026-03-03T03:00:00Z");
    assertThat(rig.status("shop").nextRun()).isEqualTo("2026-03-02T13:00:00Z");

    Files.delete(rig.folder.resolve("crm.connection.yaml"));
    rig.define("shop", "schedule: sometimes");
    rig.pass(86_400);
    assertThat(rig.scheduler.connections())
        .singleElement()
        .satisfies(shop -> assertThat(shop.problem()).contains("shop.connection.yaml:4:"));
    assertThat(rig.started).isEmpty();

    rig.define("shop", "schedule: every 1h");
    rig.pass(1);
    assertThat(rig.names()).containsExactly("shop");
  }

  @Test
  void aClockThatWasFarAheadDoesNotHoldUpTheSchedule() {
    rig.serve();
    rig.pass(86_400 * 365);
    rig.last().succeed();
    rig.pass(-86_400 * 365);
    assertThat(rig.status("shop").nextRun()).isEqualTo("2026-03-02T12:15:00Z");
  }

  @Test
  void theIdeRunsOnlyWhatIsAskedAndNeverRetries() throws IOException {
    rig.define("shop", QUARTERLY + "\nalerts: {webhook: '${ALERT_URL}', max_age: 1h}");
    rig.python = false;
    rig.open(false);
    rig.pass(86_400);
    assertThat(rig.status("shop").nextRun()).isNull();
    assertThat(rig.folder.resolve(".headwater")).doesNotExist();

    rig.scheduler.run("shop", RunRequest.SYNC);
    rig.last().fail("TRANSIENT_ERROR", true, "503");
    rig.pass(86_400);

    assertThat(rig.started).hasSize(1);
    assertThat(rig.last().request.flags()).containsExactly("--no-python");
    assertThat(rig.alerts).isEmpty();
  }

  @Test
  void anIdeMayShareTheFolderButASecondSchedulerMayNot() {
    rig.serve();
    assertThatThrownBy(() -> rig.open(true)).hasMessageContaining("another server already runs");
    try (Scheduler ide = rig.open(false)) {
      ide.run("shop", RunRequest.SYNC);
      rig.pass(900);
      assertThat(rig.started).hasSize(1);
      assertThat(rig.status("shop").activity()).isEqualTo(Activity.RUNNING);

      rig.last().succeed();
      rig.pass(1);
      assertThat(rig.started).hasSize(2);
      assertThatThrownBy(() -> ide.cancel("shop")).hasMessageContaining("cancel it there");
    }
  }

  @Test
  void keepsRunsAndLogsWithinBounds() {
    rig.serve();
    for (int run = 0; run <= Journal.KEPT_RUNS; run++) {
      rig.next("shop").listener.accept(new RunLine.Message(Level.INFO, null, null, "hello"));
      rig.last().succeed();
    }
    rig.next("shop");
    for (int line = 0; line < 200; line++) {
      rig.last().listener.accept(new RunLine.Message(Level.INFO, null, null, "é".repeat(9000)));
    }
    rig.last().listener.accept(new RunLine.Message(Level.ERROR, "SYSTEM_ERROR", null, "the end"));

    List<LogLine> log = rig.scheduler.log("shop", 52, 0);
    assertThat(rig.scheduler.log("shop", 52, log.size() - 2))
        .extracting(line -> line.message().text())
        .containsExactly("this log is full, and only errors follow", "the end");
    assertThat(log).hasSizeLessThan(40);
    assertThat(rig.status("shop").runs()).hasSize(Journal.KEPT_RUNS);
    assertThat(rig.folder.resolve(".headwater/schedule/shop.2.log")).doesNotExist();
    assertThat(rig.folder.resolve(".headwater/schedule/.gitignore")).exists();
  }

  @Test
  void setsADamagedStateAsideAndRefusesANewerOne() throws IOException {
    rig.serve();
    rig.write(".headwater/schedule/shop.json", "{\"runs\": [");
    rig.next("shop").succeed();
    assertThat(rig.status("shop").runs()).hasSize(1);

    rig.write(".headwater/schedule/shop.json", "{\"version\": 2}");
    assertThatThrownBy(() -> rig.status("shop")).hasMessageContaining("a newer Headwater wrote it");
  }

  @Test
  void metricsSumWhatWasCommitted() throws IOException {
    rig.define("a \"b\"", "");
    rig.serve();
    rig.next("shop");
    rig.pass(2);
    rig.last().succeed();
    rig.next("shop").fail("CONFIG_ERROR", false, "403", Rig.orders());

    assertThat(Metrics.text(rig.scheduler.connections()).lines())
        .contains(
            "# TYPE headwater_records_committed_total counter",
            "headwater_records_committed_total{connection=\"a \\\"b\\\"\"} 0.0",
            "headwater_records_committed_total{connection=\"shop\"} 20.0",
            "headwater_committed_bytes_total{connection=\"shop\"} 1000.0",
            "headwater_runs_failed_total{connection=\"shop\"} 1.0",
            "headwater_run_seconds_total{connection=\"shop\"} 2.0",
            "headwater_last_success_timestamp_seconds{connection=\"shop\"} 1.772453702E9");
  }
}
