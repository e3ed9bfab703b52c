package dev.headwater.sync.sql;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.destination.DestinationWriter;
import dev.headwater.sync.destination.WriteContext;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.Volume;
import dev.headwater.sync.source.Sink;
import dev.headwater.sync.sql.tables.ConnectionTables;
import dev.headwater.sync.sql.tables.CursorOrder;
import dev.headwater.sync.sql.tables.RecordSpool;
import dev.headwater.sync.sql.tables.Warning;
import dev.headwater.sync.store.ConnectionState;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.StreamPosition;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Loads records into tables. It knows three transactions, and a failure anywhere leaves the last
 * one standing: records with the state that covers them; the swap that ends a read from the start;
 * and normalization, with the mark of how far it has come. That comes at a stream's end, and also
 * every minute, since a source need not end. The streams of a log are normalized together.
 */
final class Loader implements DestinationWriter {
  // Long enough that a bulk load is normalized in few, large parts.
  private static final Duration NORMALIZE_EVERY = Duration.ofMinutes(1);

  // How soon the ticker is asked again while the source is silent.
  private static final Duration POLL = Duration.ofMillis(250);

  private final WriteContext run;
  private final ConnectionState state;
  private final Progress progress;
  private final ConnectionTables tables;
  private final LoadQueue queue;
  private final LoggedStreams logged;
  private final boolean normalizes;
  private final Ticker ticker;
  private final Set<StreamId> completed = new HashSet<>();
  private final Map<WarningKind, Long> warnedRows = new HashMap<>();
  private final Map<WarningKind, String> warningTotals = new LinkedHashMap<>();

  private record WarningKind(StreamId stream, String start, String end) {}

  Loader(WriteContext run, ConnectionTables tables, boolean normalizes, Ticker ticker) {
    this.run = run;
    this.state = run.state();
    this.progress = run.progress();
    this.tables = tables;
    this.queue = new LoadQueue(run.streams(), run.saved(), progress);
    this.logged = new LoggedStreams(run.logged(), state, normalizes);
    this.normalizes = normalizes;
    this.ticker = ticker;
  }

  @Override
  public Sink sink() {
    return queue;
  }

  @Override
  public void sourceEnded() {
    queue.end();
  }

  @Override
  public void commitAll() {
    long normalizedAt = ticker.nanos();
    while (!queue.isDrained()) {
      if (normalizes && ticker.since(normalizedAt).compareTo(NORMALIZE_EVERY) >= 0) {
        run.streams().forEach(stream -> normalizeMeanwhile(stream.id()));
        onRefusal(this::showLogged, refused -> logged.due().forEach(id -> warnBehind(id, refused)));
        normalizedAt = ticker.nanos();
      }
      commit(queue.take(POLL));
      if (run.follows()) {
        // Such a run has no end at which a refusal could fail it.
        showLogged();
      }
    }
    showLoggedOrFail();
    // What a failed stream has committed belongs in its typed tables too.
    for (ConfiguredStream stream : run.streams()) {
      if (!completed.contains(stream.id())
          && !logged.contains(stream.id())
          && state.get(stream.id()).position().lastRow() > 0) {
        failingOnly(stream.id(), () -> normalize(stream.id()));
      }
    }
  }

  @Override
  public void close() {
    queue.close();
    warningTotals.values().forEach(progress::warn);
  }

  private void commit(List<LoadStep> steps) {
    try {
      if (steps.size() == 1 && steps.get(0) instanceof LoadStep.Completion completion) {
        complete(completion);
      } else if (!steps.isEmpty()) {
        commitCounting(steps, () -> advance(steps));
        for (LoadStep step : steps) {
          if (step instanceof LoadStep.Advance advance) {
            logged.committed(advance.unsettled());
          }
        }
      }
    } finally {
      steps.forEach(step -> step.rows().values().forEach(RecordSpool::close));
    }
  }

  /**
   * Shows what a running stream has committed. The rows of a read from the start stay in staging
   * until it ends, since they replace the others all at once.
   */
  private void normalizeMeanwhile(StreamId id) {
    StreamPosition position = state.get(id).position();
    if (completed.contains(id)
        || logged.contains(id)
        || position.inAttempt()
        || position.normalizedRow() >= position.lastRow()) {
      return;
    }
    // The stream fails only if the refusal still stands at its end.
    onRefusal(() -> normalize(id), refused -> warnBehind(id, refused));
  }

  private void warnBehind(StreamId id, Failure refused) {
    warn(id, new Warning("the typed tables are behind: " + refused.reason()));
  }

  /** A refresh of such a stream ends where it has settled, since its read need not end. */
  private void showLogged() {
    List<StreamId> due = logged.due();
    if (due.isEmpty()) {
      return;
    }
    commitNormalized(
        List.of(),
        due,
        (id, found) -> {
          if (state.get(id).position().inAttempt()) {
            tables.finishAttempt(id, new RecordSpool(), true, List.of(), found);
          }
        });
    logged.shown(due);
  }

  private void showLoggedOrFail() {
    List<StreamId> due = logged.due();
    if (due.stream()
        .noneMatch(id -> progress.of(id).committed().status() == RunRecord.Status.FAILED)) {
      onRefusal(
          this::showLogged,
          refused -> due.forEach(id -> progress.fail(refused.code(), id, refused.reason())));
    }
  }

  private void advance(List<LoadStep> steps) {
    Map<StreamId, List<RecordSpool>> rows = new HashMap<>();
    for (LoadStep step : steps) {
      step.rows()
          .forEach((id, spool) -> rows.computeIfAbsent(id, unused -> new ArrayList<>()).add(spool));
      if (step instanceof LoadStep.Advance advance) {
        run.save(advance.checkpoint());
      } else if (step instanceof LoadStep.Emptying emptying) {
        tables.append(emptying.stream(), requireNonNull(rows.remove(emptying.stream())));
        tables.supersede(emptying.stream());
      } else if (step instanceof LoadStep.Restart restart) {
        rows.remove(restart.stream());
        tables.restartAttempt(restart.stream());
      } else {
        step.rows().keySet().forEach(id -> state.move(id, position -> position.withState(null)));
      }
    }
    rows.forEach(tables::append);
  }

  private void complete(LoadStep.Completion completion) {
    StreamId id = completion.stream().id();
    RecordSpool last = completion.last();
    completed.add(id);
    progress.of(id).nowDoing(normalizes ? "normalizing" : "loading");
    if (logged.contains(id)) {
      showLoggedOrFail();
    } else if (state.get(id).position().inAttempt()) {
      failingOnly(id, () -> swap(completion));
    } else {
      if (last.records() > 0) {
        commitCounting(List.of(completion), () -> tables.append(id, List.of(last)));
      }
      failingOnly(id, () -> normalize(id));
    }
    progress.of(id).end(RunRecord.Status.SUCCEEDED);
  }

  private void swap(LoadStep.Completion completion) {
    StreamId id = completion.stream().id();
    boolean exact = run.resumesExactly(completion.stream());
    List<Doubt.Code> doubts = run.doubtsAgainstRemoving(id);
    try {
      commitNormalized(
          List.of(completion),
          List.of(id),
          (unused, found) -> tables.finishAttempt(id, completion.last(), exact, doubts, found));
    } catch (Failure failure) {
      if (failure.code() == SyncError.READ_IN_DOUBT) {
        // A sync that resumed the attempt would find nothing more to read, and never be rid of it.
        commitCounting(List.of(), () -> tables.restartAttempt(id));
      }
      throw failure;
    }
  }

  private void normalize(StreamId id) {
    commitNormalized(List.of(), List.of(id), (unused, found) -> {});
  }

  /** Commits work together with the streams' normalization, and only then shows their warnings. */
  private void commitNormalized(
      List<LoadStep> steps, List<StreamId> ids, BiConsumer<StreamId, Consumer<Warning>> work) {
    List<Runnable> reports = new ArrayList<>();
    commitCounting(
        steps,
        () -> {
          for (StreamId id : ids) {
            Consumer<Warning> found = warning -> reports.add(() -> warn(id, warning));
            work.accept(id, found);
            if (normalizes) {
              CursorOrder order = new CursorOrder(run.cursorFormats(id), logged.contains(id));
              long misfits = tables.normalize(configured(id), order, found);
              reports.add(() -> progress.of(id).countMisfits(misfits));
              tables.expire(id, configured(id).tables(), found);
            }
          }
        });
    reports.forEach(Runnable::run);
  }

  private ConfiguredStream configured(StreamId id) {
    return run.streams().stream().filter(stream -> stream.id().equals(id)).findAny().orElseThrow();
  }

  /** Each fill of a long read may find the same. That is shown once, and its total at the end. */
  private void warn(StreamId id, Warning warning) {
    WarningKind kind = new WarningKind(id, warning.start(), warning.end());
    boolean isFirst = !warnedRows.containsKey(kind);
    long rows = warnedRows.merge(kind, warning.rows(), Long::sum);
    if (isFirst) {
      progress.warn(id + ": " + warning.text());
    } else if (rows > 0) {
      warningTotals.put(
          kind, id + ": in all, " + new Warning(warning.start(), rows, warning.end()).text());
    }
  }

  /** Commits work that writes the steps' records, with their counts in the history. */
  private void commitCounting(List<LoadStep> steps, Runnable work) {
    Map<StreamId, Volume> volumes = new HashMap<>();
    for (LoadStep step : steps) {
      step.rows().forEach((id, spool) -> volumes.merge(id, spool.volume(), Volume::plus));
    }
    run.commit(volumes, work);
  }

  /** A table that the database refuses to change need not hold up the others. */
  private void failingOnly(StreamId id, Runnable work) {
    onRefusal(work, refused -> progress.fail(refused.code(), id, refused.reason()));
  }

  private void onRefusal(Runnable work, Consumer<Failure> handler) {
    try {
      work.run();
    } catch (Failure refused) {
      if (tables.database().isLost()) {
        throw refused;
      }
      handler.accept(refused);
    }
  }
}
