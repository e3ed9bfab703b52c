package dev.headwater.sync.schedule;

import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import dev.headwater.sync.schedule.RunPolicy.Verdict;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One connection in the embedded scheduler: what it runs, and when it wants to run next. */
final class Slot {
  /**
   * A fire that lies further ahead than this was noted by a clock that has since been set right.
   */
  private static final Duration CLOCK_ERROR = Duration.ofHours(1);

  private record Active(
      Definition definition,
      Run run,
      FileLock lock,
      Syncs.Running sync,
      AtomicReference<List<RunLine.Moving>> progress) {}

  private record Retry(int attempt, Instant at, @Nullable Instant busySince) {}

  private record Asked(RunRequest request, Instant at) {}

  private final SchedulerSettings settings;
  private final Journal journal;
  private final StateFolder state;
  private final Clock clock;
  private Definition definition;
  private @Nullable Active active;
  private @Nullable Asked asked;
  private @Nullable Retry retry;
  private boolean cancelled;

  Slot(Definition definition, SchedulerSettings settings, Journal journal, Clock clock) {
    this.definition = definition;
    this.settings = settings;
    this.journal = journal;
    this.state = journal.state();
    this.clock = clock;
  }

  String name() {
    return definition.name();
  }

  void define(Definition latest) {
    definition = latest;
    if (latest.problem() != null) {
      asked = null;
    }
  }

  void review() {
    journal.review(definition);
    if (definition.problem() != null) {
      return;
    }
    String schedule = String.valueOf(definition.schedule());
    Instant now = clock.instant();
    state.update(
        name(),
        saved -> {
          if (saved.schedule.equals(schedule)
              && saved.firedUpTo != null
              && saved.firedUpTo.isBefore(now.plus(CLOCK_ERROR))) {
            return false;
          }
          saved.schedule = schedule;
          saved.firedUpTo = now;
          return true;
        });
  }

  /** The DuckDB file that its run holds, or that its next run needs. */
  @Nullable Path database() {
    return (active == null ? definition : active.definition()).database();
  }

  boolean isRunning() {
    return active != null;
  }

  /** Whether another server runs it. A run whose server has died is marked as interrupted. */
  boolean runsElsewhere() {
    if (active != null || unfinished().isEmpty()) {
      return false;
    }
    FileLock lock = state.lockRun(name());
    if (lock == null) {
      return true;
    }
    try {
      for (Run run : unfinished()) {
        RunLine.Result result = Results.interrupted(run.result(), null, List.of());
        journal.ended(definition, run.id(), result, run.trigger() == Run.Trigger.HAND);
      }
    } finally {
      state.release(lock);
    }
    return false;
  }

  /** False if a run is already under way or asked for. */
  boolean ask(RunRequest request) {
    if (active != null || asked != null || runsElsewhere()) {
      return false;
    }
    asked = new Asked(request, clock.instant());
    return true;
  }

  /** Since when it has wanted to start; null if it does not. */
  @Nullable Instant dueSince() {
    if (active != null) {
      return null;
    }
    Instant next = asked == null ? nextScheduled() : asked.at();
    return asked != null || (next != null && !next.isAfter(clock.instant())) ? next : null;
  }

  /** Returns what completes when the run has ended, or null if another server has the turn. */
  @Nullable CompletableFuture<RunLine.Result> start(Syncs syncs) {
    FileLock lock = runsElsewhere() ? null : state.lockRun(name());
    if (lock == null) {
      return null;
    }
    Run.Trigger trigger = asked == null ? Run.Trigger.SCHEDULE : Run.Trigger.HAND;
    RunRequest request = asked == null ? RunRequest.SYNC : asked.request();
    int attempt = asked == null && retry != null ? retry.attempt() : 1;
    asked = null;
    cancelled = false;
    try {
      String name = name();
      RunLine.Result begun = Results.running(name, request.kind(), clock.instant());
      long id = journal.began(name, trigger, attempt, begun);
      AtomicReference<List<RunLine.Moving>> progress = new AtomicReference<>(List.of());
      Syncs.Running sync =
          syncs.start(
              definition.file(),
              settings.python() ? request : request.with(RunRequest.Option.NO_PYTHON),
              line -> {
                if (line instanceof RunLine.Message message) {
                  journal.log(name, id, message);
                } else if (line instanceof RunLine.Progress moved) {
                  progress.set(moved.streams());
                }
              });
      active = new Active(definition, new Run(id, trigger, attempt, begun), lock, sync, progress);
      return sync.result();
    } finally {
      if (active == null) {
        state.release(lock);
      }
    }
  }

  /** A scheduled run that anything but the user stopped is still owed, also to the next server. */
  void finish(RunLine.Result result) {
    Active ended = active;
    if (ended == null) {
      return;
    }
    active = null;
    Verdict verdict = RunPolicy.verdict(result);
    boolean scheduled = ended.run().trigger() == Run.Trigger.SCHEDULE;
    if (scheduled) {
      retry = cancelled ? null : retryAfter(ended.run().attempt(), verdict);
    } else if (verdict == Verdict.SUCCEEDED) {
      retry = null;
    }
    try {
      journal.ended(ended.definition(), ended.run().id(), result, !scheduled || retry == null);
    } finally {
      state.release(ended.lock());
    }
  }

  void cancel() {
    if (active != null) {
      cancelled = true;
      active.sync().cancel();
    } else if (asked != null) {
      asked = null;
    } else if (retry != null || dueSince() != null) {
      retry = null;
      state.update(
          name(),
          saved -> {
            saved.owed = false;
            saved.firedUpTo = clock.instant();
            return true;
          });
    }
  }

  /** Stops its run because the server stops. */
  void interrupt() {
    if (active != null) {
      active.sync().cancel();
    }
  }

  ConnectionStatus status() {
    Instant now = clock.instant();
    Instant next = nextScheduled();
    Activity activity = Activity.IDLE;
    if (active != null || runsElsewhere()) {
      activity = Activity.RUNNING;
      Schedule schedule = definition.schedule();
      next = next == null || schedule == null ? null : schedule.next(now);
    } else if (dueSince() != null) {
      activity = Activity.QUEUED;
    } else if (retry != null && next != null) {
      activity = Activity.RETRYING;
    }
    List<RunLine.Moving> progress = active == null ? null : active.progress().get();
    return journal.status(definition, activity, next, progress == null ? List.of() : progress);
  }

  private @Nullable Retry retryAfter(int attempt, Verdict verdict) {
    Instant now = clock.instant();
    if (verdict == Verdict.BUSY) {
      Instant since = retry == null || retry.busySince() == null ? now : retry.busySince();
      Duration waited = Duration.between(since, now);
      return waited.compareTo(RunPolicy.BUSY_LIMIT) < 0
          ? new Retry(attempt, now.plus(RunPolicy.busyWait(waited)), since)
          : null;
    }
    boolean helps = verdict == Verdict.RETRY || verdict == Verdict.INTERRUPTED;
    return helps && attempt < RunPolicy.MAX_ATTEMPTS
        ? new Retry(attempt + 1, now.plus(RunPolicy.backoff(attempt)), null)
        : null;
  }

  /** It lies in the past if a fire was missed. All missed fires make one run. */
  private @Nullable Instant nextScheduled() {
    Schedule schedule = definition.schedule();
    if (schedule == null || !settings.schedules()) {
      return null;
    }
    return state.read(
        name(),
        saved -> {
          if (saved.pause != null || saved.firedUpTo == null) {
            return null;
          } else if (retry != null) {
            return retry.at();
          }
          return saved.owed ? saved.firedUpTo : schedule.next(saved.firedUpTo);
        });
  }

  private List<Run> unfinished() {
    return state.read(
        name(),
        saved -> saved.runs.stream().filter(run -> Results.isRunning(run.result())).toList());
  }
}
