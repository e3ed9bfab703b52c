package dev.headwater.sync.temporal;

import io.temporal.activity.ActivityCancellationType;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/**
 * One run of a connection, with its retries. Temporal's own retries would keep only the last
 * attempt in the history, and {@code serve} lists and counts each, also after it was down.
 */
@WorkflowInterface
public interface SyncWorkflow {
  String TYPE = "HeadwaterSync";

  @WorkflowMethod(name = TYPE)
  void run(Job job);

  /** Temporal replays it from its history, so a change needs {@code Workflow.getVersion}. */
  final class Steps implements SyncWorkflow {
    /** A sync that takes its worker down with it must not go on to all the others for ever. */
    private static final int MAX_LOSSES = 10;

    @Override
    public void run(Job job) {
      SyncActivity activity =
          Workflow.newActivityStub(
              SyncActivity.class,
              ActivityOptions.newBuilder()
                  .setStartToCloseTimeout(Duration.ofDays(365))
                  .setHeartbeatTimeout(Duration.ofSeconds(job.lostAfterSeconds()))
                  .setCancellationType(ActivityCancellationType.WAIT_CANCELLATION_COMPLETED)
                  .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(1).build())
                  .build());
      int attempt = 1;
      int losses = 0;
      while (true) {
        try {
          activity.sync(job, attempt);
          return;
        } catch (ActivityFailure ended) {
          CancellationScope.throwCanceled();
          if (ended.getCause() instanceof ApplicationFailure failed
              && !failed.getType().equals(SyncActivity.INTERRUPTED)) {
            if (failed.getNextRetryDelay() == null) {
              throw ApplicationFailure.newNonRetryableFailure("The sync failed.", failed.getType());
            }
            attempt++;
            Workflow.sleep(failed.getNextRetryDelay());
          } else if (++losses < MAX_LOSSES) {
            Workflow.sleep(Duration.ofSeconds(losses));
          } else {
            throw ApplicationFailure.newNonRetryableFailure(
                "The sync kept losing its worker.", SyncActivity.INTERRUPTED);
          }
        }
      }
    }
  }
}
