package dev.headwater.sync.temporal;

import com.google.protobuf.Timestamp;
import io.temporal.api.common.v1.Payloads;
import io.temporal.api.history.v1.HistoryEvent;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the history of a sync's workflow says.
 *
 * @param ended the attempts that are over, and of which the workflow has decided what follows
 * @param retryAt null unless the workflow waits for the time of a retry
 */
record Attempts(Job job, List<Attempt> ended, @Nullable Instant retryAt) {
  /**
   * One that is over.
   *
   * @param report the last that its worker sent
   */
  record Attempt(
      String worker, Instant startedAt, Instant endedAt, @Nullable Report report, Then then) {}

  /** What the workflow did after an attempt. */
  enum Then {
    RETRIED,
    ENDED,
    WAS_CANCELLED
  }

  static Attempts of(List<HistoryEvent> events) {
    Payloads input = events.get(0).getWorkflowExecutionStartedEventAttributes().getInput();
    List<Attempt> ended = new ArrayList<>();
    HistoryEvent start = null;
    HistoryEvent end = null;
    Instant retryAt = null;
    for (HistoryEvent event : events) {
      Then then = null;
      switch (event.getEventType()) {
        case EVENT_TYPE_ACTIVITY_TASK_STARTED -> start = event;
        case EVENT_TYPE_ACTIVITY_TASK_COMPLETED,
            EVENT_TYPE_ACTIVITY_TASK_FAILED,
            EVENT_TYPE_ACTIVITY_TASK_TIMED_OUT ->
            end = event;
        case EVENT_TYPE_TIMER_STARTED -> {
          then = Then.RETRIED;
          retryAt =
              timeOf(event.getEventTime())
                  .plusSeconds(
                      event.getTimerStartedEventAttributes().getStartToFireTimeout().getSeconds());
        }
        case EVENT_TYPE_TIMER_FIRED -> retryAt = null;
        case EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED, EVENT_TYPE_WORKFLOW_EXECUTION_FAILED ->
            then = Then.ENDED;
        case EVENT_TYPE_WORKFLOW_EXECUTION_CANCELED, EVENT_TYPE_WORKFLOW_EXECUTION_TERMINATED ->
            then = Then.WAS_CANCELLED;
        default -> {}
      }
      if (then != null && start != null && end != null) {
        ended.add(
            new Attempt(
                start.getActivityTaskStartedEventAttributes().getIdentity(),
                timeOf(start.getEventTime()),
                timeOf(end.getEventTime()),
                reportIn(payloadsOf(end)),
                then));
        end = null;
      }
    }
    return new Attempts(
        Cluster.PAYLOADS.fromPayload(input.getPayloads(0), Job.class, Job.class), ended, retryAt);
  }

  static @Nullable Report reportIn(Payloads payloads) {
    return payloads.getPayloadsCount() == 0
        ? null
        : Cluster.PAYLOADS.fromPayload(payloads.getPayloads(0), Report.class, Report.class);
  }

  static Instant timeOf(Timestamp time) {
    return Instant.ofEpochSecond(time.getSeconds(), time.getNanos()).truncatedTo(ChronoUnit.MILLIS);
  }

  private static Payloads payloadsOf(HistoryEvent end) {
    if (end.hasActivityTaskCompletedEventAttributes()) {
      return end.getActivityTaskCompletedEventAttributes().getResult();
    } else if (end.hasActivityTaskFailedEventAttributes()) {
      return end.getActivityTaskFailedEventAttributes()
          .getFailure()
          .getApplicationFailureInfo()
          .getDetails();
    }
    return end.getActivityTaskTimedOutEventAttributes()
        .getFailure()
        .getTimeoutFailureInfo()
        .getLastHeartbeatDetails();
  }
}
