package dev.headwater.sync.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunLines;
import dev.headwater.sync.store.RunRecord.Kind;
import dev.headwater.sync.store.RunRecord.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SyncProcessesTest {
  private static final Path FILE = Path.of("/w/shop.connection.yaml");

  private final BlockingQueue<RunLine> heard = new LinkedBlockingQueue<>();

  private Syncs.Running start(String script, RunRequest request, Duration grace) {
    Map<String, String> environment = Map.of("HEADWATER_TOKEN", "secret", "SHOP", "kept");
    return new SyncProcesses(List.of("sh", "-c", script, "sh"), environment, grace)
        .start(FILE, request, heard::add);
  }

  @Test
  void passesTheRequestAndTheEnvironmentButNotTheServersToken() {
    RunRequest request = RunRequest.refresh(List.of("--purge"));
    RunLine.Result result =
        start("echo \"$* $SHOP $HEADWATER_TOKEN\" >&2; exit 3", request, Duration.ZERO)
            .result()
            .join();

    assertThat(result.retryable()).isTrue();
    assertThat(result.errors().get(0).text())
        .isEqualTo(
            "the sync's process ended with status 3 and no result; it last said: sync --connection=/w/shop.connection.yaml --format=json --supervised --refresh=--purge kept");
  }

  @Test
  void aCancelledSyncStillGivesItsOwnResult() throws InterruptedException {
    Instant at = Instant.parse("2026-03-02T12:00:00Z");
    RunLine.Result own = Results.interrupted(Results.running("shop", Kind.SYNC, at), at, List.of());
    String script = "stop() { echo '%s'; exit; }; trap stop TERM; echo ready; read -r line";
    Syncs.Running sync =
        start(script.formatted(RunLines.write(own)), RunRequest.SYNC, Duration.ofMinutes(1));
    heard.take();

    sync.cancel();

    assertThat(sync.result().join()).isEqualTo(own);
  }

  @Test
  void aSyncThatIgnoresACancelIsKilledAndKeepsWhatItCommitted() throws InterruptedException {
    RunLine.Moving orders = new RunLine.Moving("orders", Status.RUNNING, "", 9, 0, 7, 70);
    String progress = RunLines.write(new RunLine.Progress(List.of(orders)));
    Syncs.Running sync =
        start(
            "trap '' TERM; echo '" + progress + "'; read -r line", RunRequest.SYNC, Duration.ZERO);
    heard.take();

    sync.cancel();

    assertThat(sync.result().join().status()).isEqualTo(Status.INTERRUPTED);
    assertThat(sync.result().join().records()).isEqualTo(7);
  }

  @Test
  void aSyncThatDiesKeepsItsLastBacklog() {
    RunLine.Backlog last = new RunLine.Backlog(2048L, 30);
    String script =
        "echo '%s'; echo '%s'; exit 3"
            .formatted(RunLines.write(new RunLine.Backlog(null, 9000)), RunLines.write(last));

    assertThat(start(script, RunRequest.SYNC, Duration.ZERO).result().join().backlog())
        .isEqualTo(last);
    assertThat(heard).doesNotContain(last);
  }

  @Test
  void aResultFromBeforeBacklogsIsStillRead() {
    Instant at = Instant.parse("2026-03-02T12:00:00Z");
    RunLine.Result result = Results.running("shop", Kind.SYNC, at);
    String old = RunLines.write(result).replace(",\"backlog\":null", "");

    assertThat(old).doesNotContain("backlog");
    assertThat(RunLines.read(old)).contains(result);
  }

  @Test
  void aProgramThatIsMissingIsAFailedRun() {
    Syncs missing = new SyncProcesses(List.of("/w/none"), Map.of(), Duration.ZERO);
    RunLine.Result result = missing.start(FILE, RunRequest.SYNC, heard::add).result().join();
    assertThat(result.errors().get(0).text()).startsWith("the sync could not be started");
    assertThat(heard).containsExactlyElementsOf(result.errors());
  }
}
