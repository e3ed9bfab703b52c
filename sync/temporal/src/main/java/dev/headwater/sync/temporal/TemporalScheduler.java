package dev.headwater.sync.temporal;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import dev.headwater.sync.schedule.ConnectionFolder;
import dev.headwater.sync.schedule.ConnectionStatus;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import dev.headwater.sync.schedule.Definition;
import dev.headwater.sync.schedule.Journal;
import dev.headwater.sync.schedule.LogLine;
import dev.headwater.sync.schedule.Run;
import dev.headwater.sync.schedule.RunRequest;
import dev.headwater.sync.schedule.Schedule;
import dev.headwater.sync.schedule.ScheduleError;
import dev.headwater.sync.schedule.Scheduler;
import dev.headwater.sync.schedule.SchedulerSettings;
import dev.headwater.sync.tokens.Seal;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.workflow.v1.PendingActivityInfo;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Leaves the timing and the running to Temporal and its workers. It keeps their schedules like the
 * files, and copies their runs into the journal, which gives the statuses and the alerts.
 */
final class TemporalScheduler implements Scheduler {
  /** A large first start must not keep the runs from being followed. */
  private static final int CHANGES_A_ROUND = 50;

  private final SchedulerSettings settings;
  private final int lostAfterSeconds;
  private final Names names;
  private final Cluster cluster;
  private final Journal journal;
  private final ConnectionFolder folder;
  private final Schedules schedules;
  private final Follower follower;
  private final Trouble trouble;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.daemons("temporal"));

  private TemporalScheduler(
      SchedulerSettings settings,
      Map<String, String> options,
      int lostAfterSeconds,
      Cluster cluster,
      Journal journal) {
    this.settings = settings;
    this.lostAfterSeconds = lostAfterSeconds;
    this.cluster = cluster;
    this.journal = journal;
    names = Names.of(settings.folder(), options.get("workspace"));
    folder = new ConnectionFolder(settings.folder(), settings.environment());
    trouble = new Trouble(cluster, settings.console());
    Bookmarks bookmarks = new Bookmarks(settings.folder());
    Transcriber transcriber =
        new Transcriber(journal, bookmarks, Seal.of(Report.KEY_VARIABLE, settings.environment()));
    follower = new Follower(cluster, names, bookmarks, transcriber);
    schedules = new Schedules(cluster, names, bookmarks.server(), options.containsKey("workspace"));
    schedules.refresh();
    for (Definition definition : folder.scan()) {
      Bookmarks.Place place = bookmarks.places().get(definition.name());
      transcriber.abandon(definition, place == null ? 0 : place.open());
    }
  }

  static Scheduler start(
      SchedulerSettings settings, Map<String, String> options, int lostAfterSeconds) {
    Cluster cluster =
        new Cluster(options, settings.environment(), "headwater serve", Duration.ofSeconds(5));
    Journal journal = null;
    try {
      journal = new Journal(settings, Clock.systemUTC());
      TemporalScheduler scheduler =
          new TemporalScheduler(settings, options, lostAfterSeconds, cluster, journal);
      var unused = scheduler.timer.scheduleWithFixedDelay(scheduler::tick, 0, 1, TimeUnit.SECONDS);
      settings
          .console()
          .accept(
              "The workers of the workspace %s run the syncs, through %s."
                  .formatted(scheduler.names.workspace(), cluster));
      return scheduler;
    } catch (RuntimeException refused) {
      if (journal != null) {
        journal.close();
      }
      cluster.close();
      throw cluster.explain(refused);
    }
  }

  @Override
  public boolean runsSchedules() {
    return true;
  }

  @Override
  public List<ConnectionStatus> connections() {
    return folder.scan().stream().map(this::statusOf).toList();
  }

  @Override
  public ConnectionStatus connection(String name) {
    return statusOf(folder.find(name));
  }

  @Override
  public void run(String name, RunRequest request) {
    Definition definition = placed(folder.find(name));
    if (definition.problem() != null) {
      throw new Failure(ScheduleError.BROKEN_FILE, null, definition.problem());
    }
    if (follower.liveOf(name).activity() == Activity.RETRYING) {
      cancel(name);
    }
    WorkflowOptions options =
        WorkflowOptions.newBuilder()
            .setWorkflowId(names.syncWorkflow(name))
            .setTaskQueue(queueOf(definition))
            .build();
    try {
      WorkflowStub workflow =
          cluster.workflows().newUntypedWorkflowStub(SyncWorkflow.TYPE, options);
      follower.expect(name, () -> workflow.start(job(name, Run.Trigger.HAND, request)));
    } catch (WorkflowExecutionAlreadyStarted running) {
      throw new Failure(
          ScheduleError.ALREADY_RUNNING,
          null,
          "\"" + name + "\" is already running or waiting to; let that run end, or cancel it");
    } catch (RuntimeException refused) {
      throw cluster.explain(refused);
    }
  }

  @Override
  public void cancel(String name) {
    String id = names.syncWorkflow(folder.find(name).name());
    try {
      DescribeWorkflowExecutionResponse sync =
          cluster.describe(WorkflowExecution.newBuilder().setWorkflowId(id).build());
      WorkflowExecution due = follower.dueOf(name);
      if (sync != null && !sync.getWorkflowExecutionInfo().hasCloseTime()) {
        WorkflowStub workflow = cluster.workflows().newUntypedWorkflowStub(id);
        if (sync.getPendingActivitiesList().stream()
            .anyMatch(PendingActivityInfo::hasLastStartedTime)) {
          workflow.cancel();
        } else {
          // A cancel takes a worker, and the lack of one may be why the run waits.
          workflow.terminate("Cancelled while it waited.");
        }
      } else if (due != null) {
        cluster
            .workflows()
            .newUntypedWorkflowStub(due.getWorkflowId())
            .terminate("Cancelled while it waited.");
      }
    } catch (RuntimeException refused) {
      if (!Cluster.isNotFound(refused)) {
        throw cluster.explain(refused);
      }
    }
  }

  @Override
  public void pause(String name) {
    change(name, journal::pause);
  }

  @Override
  public void resume(String name) {
    change(name, journal::resume);
  }

  @Override
  public List<LogLine> log(String name, long run, int skipped) {
    return journal.readLog(folder.find(name).name(), run, skipped);
  }

  /** The schedules and the syncs go on. */
  @Override
  public void close() {
    timer.shutdown();
    cluster.close();
    try {
      var unused = timer.awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    journal.close();
  }

  /** The journal looks last, so that a run which ended during a downtime prevents a stale alert. */
  private void tick() {
    trouble.watch(
        () -> {
          Map<String, Definition> definitions = new HashMap<>();
          folder.scan().forEach(read -> definitions.put(read.name(), placed(read)));
          try {
            follower.catchUp(definitions);
            keepSchedules(definitions);
          } catch (RuntimeException thrown) {
            if (!timer.isShutdown()) {
              throw thrown;
            }
          } finally {
            definitions.values().forEach(journal::review);
          }
        });
  }

  private void keepSchedules(Map<String, Definition> definitions) {
    schedules.refresh();
    schedules.keepOnly(
        definitions.values().stream()
            .filter(definition -> definition.schedule() != null)
            .map(Definition::name)
            .collect(Collectors.toSet()));
    int changes = 0;
    for (Definition definition : definitions.values()) {
      if (keepSchedule(definition) && ++changes == CHANGES_A_ROUND) {
        return;
      }
    }
  }

  /** The lock keeps a round from undoing a pause that came after it looked. */
  private synchronized boolean keepSchedule(Definition definition) {
    Schedule times = definition.schedule();
    return times != null
        && schedules.keep(
            times,
            queueOf(definition),
            job(definition.name(), Run.Trigger.SCHEDULE, RunRequest.SYNC),
            journal.status(definition, Activity.IDLE, null, List.of()).pause());
  }

  private void change(String name, Consumer<String> change) {
    Definition definition = placed(folder.find(name));
    change.accept(name);
    try {
      keepSchedule(definition);
    } catch (RuntimeException refused) {
      throw new Failure(
          ScheduleError.UNAVAILABLE,
          null,
          "this takes effect once Temporal hears of it: " + cluster.explain(refused).getMessage());
    }
  }

  private ConnectionStatus statusOf(Definition read) {
    Definition definition = placed(read);
    String heldUp = Objects.toString(schedules.refusalOf(read.name()), trouble.current());
    if (definition.problem() == null && heldUp != null) {
      definition = withProblem(definition, heldUp);
    }
    Follower.Live live = follower.liveOf(read.name());
    Schedule times = definition.schedule();
    Instant next =
        live.retryAt() != null || times == null ? live.retryAt() : times.next(Instant.now());
    return journal.status(definition, live.activity(), next, live.progress());
  }

  /** Adds the problem of a destination that the workers cannot share. */
  private Definition placed(Definition definition) {
    try {
      if (definition.problem() == null) {
        Placement.check(requireNonNull(definition.document()), settings.environment());
      }
      return definition;
    } catch (Failure refused) {
      return withProblem(definition, String.valueOf(refused.getMessage()));
    }
  }

  private static Definition withProblem(Definition definition, String problem) {
    return new Definition(
        definition.name(), definition.file(), definition.document(), null, null, problem);
  }

  private String queueOf(Definition definition) {
    return names.queue(requireNonNull(definition.document()).content().taskQueue());
  }

  private Job job(String name, Run.Trigger trigger, RunRequest request) {
    RunRequest allowed = settings.python() ? request : request.with(RunRequest.Option.NO_PYTHON);
    return new Job(names.workspace(), name, trigger, allowed, lostAfterSeconds);
  }
}
