package dev.headwater.sync.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.store.RunRecord.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsTest {
  private static final String ALERTING = "schedule: every 15m\nalerts: {webhook: '${ALERT_URL}'}";
  private static final String RECOVERED = "shop has recovered: a sync committed 10 records.";

  private Rig rig;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    rig = new Rig(folder);
    rig.define("shop", ALERTING);
    rig.serve();
  }

  @AfterEach
  void stop() {
    rig.close();
  }

  private void restart() {
    rig.kill();
    rig.serve();
  }

  @Test
  void aRecoveryCountsOneRecordInTheSingular() {
    rig.next("shop").fail("CONFIG_ERROR", false, "401");
    rig.next("shop").succeed(new RunLine.Stream("orders", Status.SUCCEEDED, 1, 50, 1, 0));

    assertThat(rig.alerts).endsWith("shop has recovered: a sync committed 1 record.");
  }

  @Test
  void aFailureAlertsOnceAfterItsRetriesAndSoDoesItsEnd() {
    rig.next("shop").fail("TRANSIENT_ERROR", true, "503");
    rig.next("shop").succeed();
    assertThat(rig.alerts).isEmpty();

    for (int run = 0; run < 8; run++) {
      rig.next("shop").fail("TRANSIENT_ERROR", true, "<!channel> & <http://x|y>");
    }
    restart();
    rig.next("shop").succeed();
    rig.next("shop").succeed();

    assertThat(rig.alerts)
        .containsExactly(
            "shop failed after 4 attempts:\n- &lt;!channel&gt; &amp; &lt;http://x|y&gt;",
            RECOVERED);
  }

  @Test
  void aRetainedLogAlertsUnaskedAlsoAfterAFailedAttemptAndSoDoesItsEnd() {
    rig.next("shop").behind(6_000_000_000L, 7200).fail("TRANSIENT_ERROR", true, "lost");
    rig.next("shop").fail("TRANSIENT_ERROR", true, "unreachable");
    restart();
    assertThat(Metrics.text(rig.scheduler.connections()))
        .contains(
            "headwater_log_retained_bytes{connection=\"shop\"} 6.0E9",
            "headwater_log_lag_seconds{connection=\"shop\"} 7200.0");
    rig.next("shop").behind(7_000_000_000L, 1).succeed();
    rig.next("shop").behind(5_000_000_000L, 1).succeed();

    assertThat(rig.alerts)
        .containsExactly(
            "shop has fallen behind: the database retains 6.0 GB of its log for this connection, which is more than 5.0 GB.",
            "shop has caught up: its backlog is within its limits again.");
  }

  @Test
  void aFileSetsTheLimitsOfItsBacklog() throws IOException {
    rig.define("shop", ALERTING.replace("'}", "', max_retained: 1.5MB, max_lag: 1h}"));
    rig.next("shop").behind(null, 7200).succeed();
    assertThat(Metrics.text(rig.scheduler.connections())).doesNotContain("log_retained_bytes{");
    rig.next("shop").behind(2_000_000L, 1).succeed();
    rig.next("shop").succeed();

    assertThat(rig.alerts)
        .satisfiesExactly(
            lag -> assertThat(lag).contains("the tables are 2.0 h", "more than 60 min"),
            retained -> assertThat(retained).contains("retains 2.0 MB", "more than 1.5 MB"),
            over -> assertThat(over).contains("has caught up"));
    assertThat(rig.status("shop").backlog()).isNull();
  }

  @Test
  void aPauseAlerts() {
    for (int run = 0; run < 3; run++) {
      rig.next("shop").fail("CONFIG_ERROR", false, "401");
    }
    rig.scheduler.resume("shop");
    rig.pass(1);
    rig.last().succeed();

    assertThat(rig.alerts).hasSize(3).startsWith("shop failed:\n- 401").endsWith(RECOVERED);
    assertThat(rig.alerts.get(1)).startsWith("shop is paused after 3 failures");
  }

  @Test
  void doubtsAndFlagsAlertAgainOnlyAfterTheyWereGone() {
    for (int count : List.of(5, 6, 0, 7)) {
      Rig.Started run = rig.next("shop");
      if (count > 0) {
        run.doubts.add(new RunLine.Doubt("orders", "more-pages", count + " are left"));
        run.flags.add(new RunLine.Flag("orders", "bytes jumped"));
      }
      run.succeed();
    }
    assertThat(rig.alerts)
        .containsExactly(
            "shop may be missing rows:\n- orders: 5 are left",
            "shop is unlike its earlier runs:\n- orders: bytes jumped",
            "shop may be missing rows:\n- orders: 7 are left",
            "shop is unlike its earlier runs:\n- orders: bytes jumped");
  }

  @Test
  void aSchemaChangeIsOneAlertAndNoPause() {
    for (int run = 0; run < 4; run++) {
      rig.next("shop").changes.add(new RunLine.SchemaChange("orders", List.of("total is gone")));
      rig.last().fail("SCHEMA_CHANGED", false, "the schema changed");
    }
    rig.scheduler.run("shop", RunRequest.SYNC.with(RunRequest.Option.ACCEPT_SCHEMA_CHANGE));
    rig.last().succeed();

    assertThat(rig.alerts)
        .containsExactly(
            "shop has stopped at a schema change, until you accept it:\n- orders: total is gone",
            RECOVERED);
  }

  @Test
  void stalenessAlertsOnceAndABackfillDoesNotEndIt() throws IOException {
    rig.define("shop", "alerts: {webhook: '${ALERT_URL}', max_age: 1h}");
    rig.pass(3600);
    assertThat(rig.alerts).isEmpty();
    rig.pass(1);
    restart();
    rig.scheduler.run("shop", RunRequest.backfill(rig.now.minusSeconds(60), null));
    rig.last().succeed();
    assertThat(rig.status("shop").stale()).isTrue();

    rig.scheduler.run("shop", RunRequest.SYNC);
    rig.last().succeed();

    assertThat(rig.alerts)
        .containsExactly("shop is stale: no sync has succeeded for 60 min.", RECOVERED);
  }

  @Test
  void aSyncFromCronEndsStaleness() throws IOException {
    rig.define("shop", "alerts: {webhook: '${ALERT_URL}', max_age: 1h}");
    rig.pass(3601);
    OutsideRuns.noteSuccess(ConnectionDocument.read(rig.folder.resolve("shop.connection.yaml")));
    Instant synced = rig.now;
    Files.setLastModifiedTime(
        rig.folder.resolve(".headwater/schedule/shop.synced"), FileTime.from(synced));
    rig.pass(3600);
    assertThat(rig.status("shop").lastSuccess()).isEqualTo(synced);
    assertThat(rig.alerts).hasSize(2).endsWith("shop has recovered: it is no longer stale.");

    rig.pass(1);
    assertThat(rig.alerts).last().asString().endsWith("The last was at " + synced + ".");
  }

  @Test
  void aFlagAlertsOnceThoughItsFigureChanges() {
    for (String text : List.of("bytes jumped 9x", "bytes jumped 12x")) {
      Rig.Started run = rig.next("shop");
      run.flags.add(new RunLine.Flag("orders", text));
      run.succeed();
    }
    assertThat(rig.alerts).singleElement().asString().endsWith("bytes jumped 9x");
  }

  @Test
  void aFileWithTheShortEndingIsNamedAtTheStart() throws IOException {
    rig.write("crm.connection.yml", "version: 1");
    restart();
    assertThat(rig.console)
        .contains("crm.connection.yml will not run; end its name in .connection.yaml");
  }

  @Test
  void anHourOfBeingBusyIsAFailure() {
    for (int look = 0; look < 60 && rig.alerts.isEmpty(); look++) {
      rig.next("shop").fail("BUSY", true, "another process has the file open");
    }
    assertThat(rig.now).isBetween("2026-03-02T13:15:00Z", "2026-03-02T13:18:00Z");
    assertThat(rig.alerts).containsExactly("shop failed:\n- another process has the file open");
  }

  @Test
  void aFileThatBrokeWhileTheServerWasDownAlertsAtItsLastWebhook() throws IOException {
    rig.kill();
    rig.write("shop.connection.yaml", "version: [");
    rig.serve();
    assertThat(rig.alerts).isEmpty();
    rig.pass(30);
    rig.pass(30);
    rig.define("shop", ALERTING);
    rig.pass(1);

    assertThat(rig.alerts).hasSize(2).endsWith("shop has recovered: its file can be read again.");
    assertThat(rig.alerts.get(0)).startsWith("shop cannot run until its file is mended:");
  }

  @Test
  void aFileThatWasNeverReadableAlertsAtTheServersWebhook() throws IOException {
    rig.environment.put(Webhooks.VARIABLE, rig.environment.get("ALERT_URL"));
    rig.write("crm.connection.yaml", "");
    rig.pass(1);
    rig.pass(30);
    assertThat(rig.alerts).singleElement().asString().startsWith("crm cannot run");
  }

  @Test
  void alertsWaitInOrderForAWebhookThatIsDownAndNeverNameIt() throws IOException {
    rig.webhookStatus = 503;
    rig.next("shop").fail("CONFIG_ERROR", false, "401");
    rig.pass(1);
    assertThat(rig.slack.calls()).hasSize(1);
    rig.next("shop").succeed();
    restart();
    assertThat(rig.status("shop").alertProblem()).isEqualTo("the webhook answered with status 503");

    rig.webhookStatus = 200;
    rig.pass(10);
    restart();

    assertThat(rig.alerts)
        .containsExactly(
            "shop failed:\n- 401\n(This alert is from 2026-03-02T12:15:00Z.)", RECOVERED);
    assertThat(rig.status("shop").alertProblem()).isNull();
    assertThat(rig.console.toString()).doesNotContain(Rig.SECRET_PATH);
    try (Stream<Path> files = Files.list(rig.folder.resolve(".headwater/schedule"))) {
      assertThat(files).allSatisfy(file -> assertThat(file).content().doesNotContain("SECRET"));
    }
  }

  @Test
  void anAddressThatIsMissingOrMalformedShowsWithoutItsText() {
    rig.environment.remove("ALERT_URL");
    assertThat(rig.status("shop").alertProblem()).contains("ALERT_URL");

    rig.environment.put("ALERT_URL", "hooks/T0P SECRET");
    rig.next("shop").fail("CONFIG_ERROR", false, "401");
    assertThat(rig.status("shop").alertProblem()).contains("http").doesNotContain("SECRET");
  }
}
