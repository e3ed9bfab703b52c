package dev.headwater.sync.schedule;

import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import dev.headwater.sync.report.BacklogLimits;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import dev.headwater.sync.schedule.ConnectionStatus.Pause;
import dev.headwater.sync.schedule.ConnectionStatus.Totals;
import dev.headwater.sync.schedule.RunPolicy.Verdict;
import dev.headwater.sync.store.RunRecord.Kind;
import dev.headwater.time.ShortDurations;
import java.nio.channels.FileLock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What every scheduler does besides starting runs: it keeps their results and logs, pauses a
 * connection that keeps failing, and sends the alerts. Each change is durable when its call
 * returns.
 */
public final class Journal implements AutoCloseable {
  static final int KEPT_RUNS = 50;

  /** An editor or a checkout may leave a file broken for a moment. */
  static final Duration BROKEN_GRACE = Duration.ofSeconds(30);

  private final SchedulerSettings settings;
  private final Clock clock;
  private final StateFolder state;
  private final RunLogs logs;
  private final Webhooks webhooks;
  private final Map<String, Instant> brokenSince = new ConcurrentHashMap<>();
  private final @Nullable FileLock schedules;

  /** Throws a {@link Failure} if it is to run schedules and another server does so. */
  public Journal(SchedulerSettings settings, Clock clock) {
    this(settings, clock, post -> Threads.daemons("alerts").newThread(post).start());
  }

  Journal(SchedulerSettings settings, Clock clock, Executor posting) {
    this.settings = settings;
    this.clock = clock;
    this.state = new StateFolder(settings.folder(), settings.console());
    this.logs = new RunLogs(state);
    this.webhooks = new Webhooks(settings, state, clock, posting);
    this.schedules = settings.schedules() ? state.lockSchedules() : null;
    if (settings.schedules() && schedules == null) {
      state.close();
      throw Failure.config(
          null,
          "another server already runs the schedules of %s; stop that one first"
              .formatted(settings.folder()));
    }
    if (settings.schedules()) {
      ConnectionFolder.misnamed(settings.folder()).forEach(settings.console());
    }
  }

  /** Lists a run that has started, and returns its id. */
  public long began(String name, Run.Trigger trigger, int attempt, RunLine.Result running) {
    long[] id = new long[1];
    state.update(
        name,
        saved -> {
          // A long wait for another program would otherwise push every real run off the list.
          if (!saved.runs.isEmpty() && verdictOf(saved.runs.get(0)) == Verdict.BUSY) {
            logs.delete(name, saved.runs.remove(0).id());
          }
          id[0] = ++saved.lastRun;
          logs.delete(name, id[0]);
          saved.runs.add(0, new Run(id[0], trigger, attempt, running));
          while (saved.runs.size() > KEPT_RUNS) {
            logs.delete(name, saved.runs.remove(KEPT_RUNS).id());
          }
          if (trigger == Run.Trigger.SCHEDULE) {
            saved.firedUpTo = clock.instant();
            saved.owed = true;
          }
          return true;
        });
    return id[0];
  }

  public void log(String name, long run, RunLine.Message message) {
    logs.append(name, run, new LogLine(clock.instant(), message));
  }

  /**
   * Gives a run its result. A second call for the same run does nothing.
   *
   * @param last false if another attempt is to follow
   */
  public void ended(Definition definition, long id, RunLine.Result result, boolean last) {
    state.update(
        definition.name(),
        saved -> {
          for (int i = 0; i < saved.runs.size(); i++) {
            Run begun = saved.runs.get(i);
            if (begun.id() == id && Results.isRunning(begun.result())) {
              Run run = new Run(id, begun.trigger(), begun.attempt(), result);
              saved.runs.set(i, run);
              settings.console().accept(summary(definition, run, last));
              count(saved, run, last);
              noteBacklog(saved, result);
              if (last) {
                conclude(definition, saved, run);
              }
              return true;
            }
          }
          return false;
        });
  }

  /** Notices what time and edits have changed, and sends alerts. Call it every second or so. */
  public void review(Definition definition) {
    Instant now = clock.instant();
    state.update(
        definition.name(),
        saved -> {
          AlertRules alerts = alerts(definition, saved);
          boolean changed = saved.firstSeen == null;
          if (changed) {
            saved.firstSeen = now;
          }
          if (definition.document() != null) {
            String variable = Webhooks.variableOf(definition.document());
            changed |= !Objects.equals(variable, saved.webhookVariable);
            saved.webhookVariable = variable;
            changed |= alerts.backlog(BacklogLimits.of(definition.document().content()));
          }
          if (definition.problem() == null) {
            brokenSince.remove(definition.name());
            changed |= alerts.mended();
            if (saved.pause == Pause.BY_FAILURES
                && !saved.misconfigured.equals(definition.fingerprint(settings.environment()))) {
              changed |= goOn(saved);
            }
          } else {
            Instant since = brokenSince.computeIfAbsent(definition.name(), unused -> now);
            changed |=
                !now.isBefore(since.plus(BROKEN_GRACE)) && alerts.broken(definition.problem());
          }
          Duration maxAge = definition.maxAge();
          if (maxAge != null) {
            changed |=
                isStale(definition, saved)
                    ? alerts.stale(maxAge, lastSuccess(definition, saved))
                    : alerts.fresh();
          }
          return changed;
        });
    webhooks.deliver(definition);
  }

  public void pause(String name) {
    state.update(
        name,
        saved -> {
          saved.pause = Pause.BY_USER;
          return true;
        });
  }

  public void resume(String name) {
    state.update(name, Journal::goOn);
  }

  public ConnectionStatus status(
      Definition definition,
      Activity activity,
      @Nullable Instant nextRun,
      List<RunLine.Moving> progress) {
    return state.read(
        definition.name(),
        saved ->
            new ConnectionStatus(
                definition.name(),
                definition.file(),
                definition.problem(),
                definition.document() == null ? null : definition.document().content().schedule(),
                activity,
                saved.pause,
                saved.pause == null ? nextRun : null,
                lastSuccess(definition, saved),
                definition.maxAge(),
                isStale(definition, saved),
                List.copyOf(saved.runs),
                progress,
                saved.totals,
                saved.backlog,
                webhooks.problemOf(definition.name())));
  }

  /** Throws a {@link Failure} if the run is not among those that are kept. */
  public List<LogLine> readLog(String name, long run, int skipped) {
    if (state.read(name, saved -> saved.runs.stream().noneMatch(kept -> kept.id() == run))) {
      throw new Failure(
          ScheduleError.NOT_FOUND, null, "run %d of \"%s\" is not kept".formatted(run, name));
    }
    return logs.read(name, run, skipped);
  }

  @Override
  public void close() {
    state.close();
  }

  StateFolder state() {
    return state;
  }

  private void count(Saved saved, Run run, boolean last) {
    RunLine.Result result = run.result();
    Verdict verdict = verdictOf(run);
    if (verdict == Verdict.BUSY && !last) {
      return;
    }
    boolean succeeded = verdict == Verdict.SUCCEEDED;
    Totals before = saved.totals;
    saved.totals =
        new Totals(
            before.succeeded() + (succeeded ? 1 : 0),
            before.failed() + (succeeded || verdict == Verdict.INTERRUPTED ? 0 : 1),
            before.records() + result.records(),
            before.bytes() + result.bytes(),
            before.millis() + Results.durationOf(result).toMillis());
  }

  /** A run that fails before it reaches its database leaves the last figures standing. */
  private void noteBacklog(Saved saved, RunLine.Result result) {
    if (result.backlog() != null) {
      Instant end = Objects.requireNonNullElse(result.endedAt(), clock.instant());
      saved.backlog = new ConnectionStatus.Measured(result.backlog(), end);
    } else if (RunPolicy.verdict(result) == Verdict.SUCCEEDED) {
      saved.backlog = null;
    }
  }

  private void conclude(Definition definition, Saved saved, Run run) {
    Verdict verdict = verdictOf(run);
    boolean scheduled = run.trigger() == Run.Trigger.SCHEDULE;
    if (scheduled) {
      saved.owed = false;
    }
    if (verdict == Verdict.INTERRUPTED || (verdict == Verdict.BUSY && !scheduled)) {
      return;
    }
    if (verdict == Verdict.SUCCEEDED && run.result().kind() != Kind.BACKFILL) {
      Instant end = Objects.requireNonNullElse(run.result().endedAt(), clock.instant());
      saved.lastSuccess = end.truncatedTo(ChronoUnit.MILLIS);
      saved.pause = saved.pause == Pause.BY_FAILURES ? null : saved.pause;
      saved.misconfiguredRuns = 0;
      saved.owed = false;
    }
    if (settings.schedules()) {
      alerts(definition, saved).judge(run);
    }
    if (scheduled) {
      // An edit during the run may be the cure, and would never be seen as one after a pause.
      boolean counts =
          verdict == Verdict.MISCONFIGURED
              && !definition.wasEditedBetween(run.result().startedAt(), clock.instant());
      saved.misconfiguredRuns = counts ? saved.misconfiguredRuns + 1 : 0;
      if (saved.misconfiguredRuns >= RunPolicy.FAILURES_TO_PAUSE && saved.pause == null) {
        saved.pause = Pause.BY_FAILURES;
        saved.misconfigured = definition.fingerprint(settings.environment());
        alerts(definition, saved).paused();
      }
    }
  }

  /** After a pause for failures it runs at once, so that the user sees whether the cure worked. */
  private static boolean goOn(Saved saved) {
    saved.owed |= saved.pause == Pause.BY_FAILURES;
    saved.pause = null;
    saved.misconfiguredRuns = 0;
    return true;
  }

  private @Nullable Instant lastSuccess(Definition definition, Saved saved) {
    return OutsideRuns.lastSuccess(state, definition.name(), saved.lastSuccess);
  }

  private boolean isStale(Definition definition, Saved saved) {
    Duration maxAge = definition.maxAge();
    Instant last = lastSuccess(definition, saved);
    Instant since = last == null ? saved.firstSeen : last;
    return maxAge != null
        && since != null
        && Duration.between(since, clock.instant()).compareTo(maxAge) > 0;
  }

  private AlertRules alerts(Definition definition, Saved saved) {
    return new AlertRules(definition.name(), saved, clock.instant(), settings.console());
  }

  private static Verdict verdictOf(Run run) {
    return RunPolicy.verdict(run.result());
  }

  private static String summary(Definition definition, Run run, boolean last) {
    RunLine.Result result = run.result();
    return "%s: run %d %s after %s with %s%s%s"
        .formatted(
            definition.name(),
            run.id(),
            result.status().name().toLowerCase(Locale.ROOT),
            ShortDurations.print(Results.durationOf(result)),
            TerminalText.count(result.records(), "record"),
            last ? "" : ", and will be tried again",
            result.errors().isEmpty() ? "" : ": " + Texts.cut(result.errors().get(0).text(), 600));
  }
}
