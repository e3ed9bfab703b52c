package dev.headwater.sync.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunLines;
import dev.headwater.sync.schedule.Run;
import io.temporal.common.WorkflowExecutionHistory;
import io.temporal.testing.WorkflowReplayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A run that is under way during an upgrade is replayed by the new release's workflows. */
class ReplayTest {
  private static final Path HISTORIES = Path.of("src/test/resources/histories");

  @Test
  void everyRecordedHistoryReplays() throws Exception {
    try (Stream<Path> files = Files.walk(HISTORIES)) {
      List<Path> histories = files.filter(Files::isRegularFile).toList();
      assertThat(histories).hasSizeGreaterThanOrEqualTo(2);
      for (Path history : histories) {
        WorkflowReplayer.replayWorkflowExecution(
            history.toFile(), DueWorkflow.Steps.class, SyncWorkflow.Steps.class);
      }
    }
  }

  @Test
  void theServerReadsEachAttemptOfARecordedRun() throws IOException {
    String json = Files.readString(HISTORIES.resolve("1/HeadwaterSync.json"));

    Attempts attempts = Attempts.of(WorkflowExecutionHistory.fromJson(json).getEvents());

    assertThat(attempts.job().trigger()).isEqualTo(Run.Trigger.SCHEDULE);
    assertThat(attempts.ended())
        .extracting(
            attempt -> {
              RunLine state = RunLines.read(attempt.report().state()).orElseThrow();
              return ((RunLine.Result) state).status() + " " + attempt.then();
            })
        .containsExactly("FAILED RETRIED", "INTERRUPTED RETRIED", "SUCCEEDED ENDED");
  }
}
