package dev.headwater.sync.temporal;

import dev.headwater.failure.Failure;
import dev.headwater.sync.schedule.ConnectionStatus.Pause;
import dev.headwater.sync.schedule.Schedule;
import io.temporal.api.enums.v1.ScheduleOverlapPolicy;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.schedules.ScheduleActionStartWorkflow;
import io.temporal.client.schedules.ScheduleAlreadyRunningException;
import io.temporal.client.schedules.ScheduleIntervalSpec;
import io.temporal.client.schedules.ScheduleListDescription;
import io.temporal.client.schedules.ScheduleOptions;
import io.temporal.client.schedules.SchedulePolicy;
import io.temporal.client.schedules.ScheduleSpec;
import io.temporal.client.schedules.ScheduleState;
import io.temporal.client.schedules.ScheduleUpdate;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps one Temporal Schedule for each connection that has a schedule, and touches no other. */
final class Schedules {
  private static final String OWNER = "headwater-server";
  private static final Duration BETWEEN_LISTINGS = Duration.ofMinutes(1);
  private static final Duration CATCH_UP = Duration.ofDays(365);

  /** What Temporal holds. The note says all that the schedule was made from. */
  private record Held(String note, boolean paused) {}

  private final Cluster cluster;
  private final Names names;
  private final String owner;
  private final boolean adopts;
  private final Map<String, Held> held = new HashMap<>();
  private final Map<String, String> refusals = new ConcurrentHashMap<>();
  private Instant listed = Instant.MIN;

  /**
   * Two folders may have one name, so each schedule names the server that made it.
   *
   * @param adopts whether the user named the workspace, and so claims all its schedules
   */
  Schedules(Cluster cluster, Names names, String owner, boolean adopts) {
    this.cluster = cluster;
    this.names = names;
    this.owner = owner;
    this.adopts = adopts;
  }

  /** Reads what Temporal holds, now and then, so that a change made there is undone. */
  synchronized void refresh() {
    if (Instant.now().isBefore(listed.plus(BETWEEN_LISTINGS))) {
      return;
    }
    Map<String, Held> found = new HashMap<>();
    for (ScheduleListDescription schedule : cluster.schedules().listSchedules(1000).toList()) {
      if (schedule.getScheduleId().startsWith(names.prefix())) {
        requireOwn(schedule.getMemo(OWNER, String.class));
        var state = schedule.getSchedule().getState();
        found.put(
            schedule.getScheduleId().substring(names.prefix().length()),
            new Held(String.valueOf(state.getNote()), state.isPaused()));
      }
    }
    held.clear();
    held.putAll(found);
    listed = Instant.now();
  }

  synchronized void keepOnly(Set<String> connections) {
    for (String name : List.copyOf(held.keySet())) {
      if (!connections.contains(name)) {
        try {
          cluster.schedules().getHandle(names.schedule(name)).delete();
        } catch (RuntimeException refused) {
          if (!Cluster.isNotFound(refused)) {
            throw refused;
          }
        }
        held.remove(name);
      }
    }
    refusals.keySet().retainAll(connections);
  }

  /** Makes or changes a connection's schedule. Returns whether that took a call. */
  synchronized boolean keep(Schedule times, String queue, Job job, @Nullable Pause pause) {
    String name = job.connection();
    String note =
        "Kept by headwater serve, which undoes changes made here. %s on %s, %s, lost after %ds%s"
            .formatted(
                times,
                queue,
                job.request().options(),
                job.lostAfterSeconds(),
                pause == null ? "" : ", paused " + pause);
    Held wanted = new Held(note, pause != null);
    Held before = held.get(name);
    if (wanted.equals(before)) {
      return false;
    }
    try {
      put(name, scheduleOf(times, queue, job, wanted));
      refusals.remove(name);
      if (pause == null && before != null && before.note().endsWith(Pause.BY_FAILURES.name())) {
        // The user sees at once whether the cure worked.
        cluster.schedules().getHandle(names.schedule(name)).trigger();
      }
    } catch (RuntimeException refused) {
      io.grpc.Status status = io.grpc.Status.fromThrowable(refused);
      if (status.getCode() != io.grpc.Status.Code.INVALID_ARGUMENT) {
        throw refused;
      }
      refusals.put(name, "Temporal refuses its schedule: " + status.getDescription());
    }
    held.put(name, wanted);
    return true;
  }

  @Nullable String refusalOf(String connection) {
    return refusals.get(connection);
  }

  static ScheduleSpec specOf(Schedule times) {
    if (times instanceof Schedule.Every every) {
      return ScheduleSpec.newBuilder()
          .setIntervals(List.of(new ScheduleIntervalSpec(every.interval())))
          .build();
    }
    Schedule.Cron cron = (Schedule.Cron) times;
    String[] fields = cron.expression().split(" ", -1);
    // Given both a day and a weekday, cron fires when either fits and Temporal when both do.
    List<String> expressions =
        fields[2].equals("*") || fields[4].equals("*")
            ? List.of(cron.expression())
            : List.of(
                String.join(" ", fields[0], fields[1], fields[2], fields[3], "*"),
                String.join(" ", fields[0], fields[1], "*", fields[3], fields[4]));
    String zone = cron.zone().normalized().equals(ZoneOffset.UTC) ? "UTC" : cron.zone().getId();
    return ScheduleSpec.newBuilder().setCronExpressions(expressions).setTimeZoneName(zone).build();
  }

  private io.temporal.client.schedules.Schedule scheduleOf(
      Schedule times, String queue, Job job, Held state) {
    WorkflowOptions workflow =
        WorkflowOptions.newBuilder()
            .setWorkflowId(names.dueWorkflow(job.connection()))
            .setTaskQueue(queue)
            .build();
    return io.temporal.client.schedules.Schedule.newBuilder()
        .setSpec(specOf(times))
        .setAction(
            ScheduleActionStartWorkflow.newBuilder()
                .setWorkflowType(DueWorkflow.class)
                .setOptions(workflow)
                .setArguments(job)
                .build())
        // Of the times that were missed, the first starts a run, which the others would overlap.
        .setPolicy(
            SchedulePolicy.newBuilder()
                .setOverlap(ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_SKIP)
                .setCatchupWindow(CATCH_UP)
                .build())
        .setState(
            ScheduleState.newBuilder().setNote(state.note()).setPaused(state.paused()).build())
        .build();
  }

  private void put(String name, io.temporal.client.schedules.Schedule schedule) {
    String id = names.schedule(name);
    try {
      cluster
          .schedules()
          .createSchedule(
              id, schedule, ScheduleOptions.newBuilder().setMemo(Map.of(OWNER, owner)).build());
    } catch (ScheduleAlreadyRunningException exists) {
      cluster
          .schedules()
          .getHandle(id)
          .update(
              current -> {
                requireOwn(current.getDescription().getMemo(OWNER, String.class));
                return new ScheduleUpdate(schedule);
              });
    }
  }

  private void requireOwn(@Nullable Object madeBy) {
    if (!adopts && !owner.equals(madeBy)) {
      throw Failure.config(
          null,
          "%s has schedules of another folder named %s; name this workspace: %2$s to take them over, or anything else to leave them alone"
              .formatted(cluster, names.workspace()));
    }
  }
}
