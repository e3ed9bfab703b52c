package dev.headwater.sync.temporal;

import static java.util.Objects.requireNonNull;

import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import dev.headwater.sync.schedule.Definition;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.workflow.v1.PendingActivityInfo;
import io.temporal.api.workflow.v1.WorkflowExecutionInfo;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Follows a workspace's workflows, also those that ran while the server was down. */
final class Follower {
  /** Temporal's lists lag behind its histories, and its clock is not ours. */
  private static final Duration LAG = Duration.ofMinutes(1);

  /** What a connection is doing now. */
  record Live(Activity activity, @Nullable Instant retryAt, List<RunLine.Moving> progress) {
    static final Live IDLE = new Live(Activity.IDLE, null, List.of());
    static final Live QUEUED = new Live(Activity.QUEUED, null, List.of());
  }

  private record Read(long events, Attempts attempts) {}

  private final Cluster cluster;
  private final Names names;
  private final Bookmarks bookmarks;
  private final Transcriber transcriber;
  private final Map<String, Read> histories = new HashMap<>();
  private final Map<String, Live> live = new ConcurrentHashMap<>();
  private final Map<String, Instant> asked = new ConcurrentHashMap<>();
  private volatile Map<String, WorkflowExecution> due = Map.of();

  Follower(Cluster cluster, Names names, Bookmarks bookmarks, Transcriber transcriber) {
    this.cluster = cluster;
    this.names = names;
    this.bookmarks = bookmarks;
    this.transcriber = transcriber;
  }

  Live liveOf(String connection) {
    boolean waits = asked.containsKey(connection) || due.containsKey(connection);
    return live.getOrDefault(connection, waits ? Live.QUEUED : Live.IDLE);
  }

  /** The workflow of a schedule that no worker has taken up yet. */
  @Nullable WorkflowExecution dueOf(String connection) {
    return due.get(connection);
  }

  /** Starts a run, and shows it as waiting until Temporal lists it. */
  void expect(String connection, Runnable start) {
    asked.put(connection, Instant.now());
    try {
      start.run();
    } catch (RuntimeException refused) {
      asked.remove(connection);
      throw refused;
    }
  }

  void catchUp(Map<String, Definition> definitions) {
    Instant now = Instant.now();
    Map<String, List<WorkflowExecutionInfo>> listed = new HashMap<>();
    Map<String, WorkflowExecution> waiting = new HashMap<>();
    for (WorkflowExecutionInfo workflow : list()) {
      String name = names.connectionOf(workflow.getExecution().getWorkflowId());
      if (workflow.getType().getName().equals(SyncWorkflow.TYPE)) {
        listed.computeIfAbsent(name, unused -> new ArrayList<>()).add(workflow);
      } else {
        Bookmarks.Place place = bookmarks.places().get(name);
        if (place == null || place.startMillis() < startOf(workflow)) {
          waiting.put(name, workflow.getExecution());
        }
      }
    }
    due = waiting;
    Instant readUpTo = bookmarks.readUpTo();
    try {
      definitions.forEach(
          (name, definition) -> follow(definition, listed.getOrDefault(name, List.of())));
      readUpTo = now;
    } finally {
      bookmarks.save(readUpTo);
    }
    asked.values().removeIf(at -> at.plus(LAG).isBefore(now));
  }

  private List<WorkflowExecutionInfo> list() {
    String query =
        """
        WorkflowId STARTS_WITH '%s' AND (
          (WorkflowType = '%s' AND ExecutionStatus = 'Running') OR
          (WorkflowType = '%s' AND (ExecutionStatus = 'Running' OR CloseTime > '%s')))"""
            .formatted(
                names.prefix(),
                DueWorkflow.TYPE,
                SyncWorkflow.TYPE,
                bookmarks.readUpTo().minus(LAG));
    return cluster
        .workflows()
        .listExecutions(query)
        .map(metadata -> metadata.getWorkflowExecutionInfo())
        // Some databases match a prefix whatever its case.
        .filter(workflow -> workflow.getExecution().getWorkflowId().startsWith(names.prefix()))
        .sorted(Comparator.comparingLong(Follower::startOf))
        .toList();
  }

  private void follow(Definition definition, List<WorkflowExecutionInfo> listed) {
    String name = definition.name();
    boolean closed = !bookmarks.places().containsKey(name) || read(definition);
    for (WorkflowExecutionInfo workflow : listed) {
      Bookmarks.Place last = bookmarks.places().get(name);
      if (closed && (last == null || startOf(workflow) > last.startMillis())) {
        String runId = workflow.getExecution().getRunId();
        bookmarks.places().put(name, new Bookmarks.Place(runId, startOf(workflow), 0, 0, 0, false));
        closed = read(definition);
        asked.remove(name);
      }
    }
  }

  /** Copies what is new in the connection's latest workflow. Returns whether that has closed. */
  private boolean read(Definition definition) {
    String name = definition.name();
    if (place(name).closed()) {
      return true;
    }
    WorkflowExecution execution =
        WorkflowExecution.newBuilder()
            .setWorkflowId(names.syncWorkflow(name))
            .setRunId(place(name).runId())
            .build();
    DescribeWorkflowExecutionResponse described = cluster.describe(execution);
    if (described != null) {
      WorkflowExecutionInfo workflow = described.getWorkflowExecutionInfo();
      Attempts attempts = attemptsOf(name, workflow);
      while (place(name).ended() < attempts.ended().size()) {
        transcriber.end(definition, attempts.job(), attempts.ended().get(place(name).ended()));
      }
      if (workflow.getStatus() == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING) {
        live.put(name, liveOf(definition, attempts, described.getPendingActivitiesList()));
        return false;
      }
    }
    transcriber.abandon(definition, 0);
    bookmarks.places().put(name, place(name).afterWorkflow());
    histories.remove(name);
    live.remove(name);
    return true;
  }

  /** Reads no further than the description, so that the two agree on the attempt under way. */
  private Attempts attemptsOf(String name, WorkflowExecutionInfo workflow) {
    Read read = histories.get(name);
    if (read == null || read.events() != workflow.getHistoryLength()) {
      WorkflowExecution execution = workflow.getExecution();
      List<HistoryEvent> events =
          cluster
              .workflows()
              .streamHistory(execution.getWorkflowId(), execution.getRunId())
              .limit(workflow.getHistoryLength())
              .toList();
      read = new Read(workflow.getHistoryLength(), Attempts.of(events));
      histories.put(name, read);
    }
    return read.attempts();
  }

  private Live liveOf(Definition definition, Attempts attempts, List<PendingActivityInfo> pending) {
    if (attempts.retryAt() != null) {
      return new Live(Activity.RETRYING, attempts.retryAt(), List.of());
    } else if (pending.isEmpty() || !pending.get(0).hasLastStartedTime()) {
      boolean isOpen = place(definition.name()).open() != 0;
      return isOpen ? new Live(Activity.RUNNING, null, List.of()) : Live.QUEUED;
    }
    PendingActivityInfo activity = pending.get(0);
    RunLine state =
        transcriber.hear(
            definition,
            attempts.job(),
            activity.getLastWorkerIdentity(),
            Attempts.timeOf(activity.getLastStartedTime()),
            Attempts.reportIn(activity.getHeartbeatDetails()));
    return new Live(
        Activity.RUNNING,
        null,
        state instanceof RunLine.Progress progress ? progress.streams() : List.of());
  }

  private Bookmarks.Place place(String name) {
    return requireNonNull(bookmarks.places().get(name));
  }

  private static long startOf(WorkflowExecutionInfo workflow) {
    return Attempts.timeOf(workflow.getStartTime()).toEpochMilli();
  }
}
