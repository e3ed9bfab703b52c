package dev.headwater.sync;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Daemons;
import dev.headwater.run.Futures;
import dev.headwater.sync.catalog.Catalog;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.OfferedStream;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.database.Busy;
import dev.headwater.sync.destination.Assignment;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.Tally;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.sync.store.History;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.store.Store;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;

/** Runs one sync. Interrupting its thread stops it at the last commit. */
public final class Sync {
  private final Settings settings;
  private final Progress progress;
  private final Session session;

  private Sync(Settings settings, Progress progress, Session session) {
    this.settings = settings;
    this.progress = progress;
    this.session = session;
  }

  /**
   * Syncs a connection, and returns the run as its history has it. A first run that fails before it
   * has a stream to sync registers no connection, and so returns nothing.
   *
   * @throws Failure if the database cannot be reached or locked, so that there is no run
   */
  public static Optional<RunRecord> run(
      Settings settings, Map<String, String> environment, Progress progress) {
    try (Session session = new Session(settings)) {
      session.begin();
      return new Sync(settings, progress, session).run(environment);
    }
  }

  private Optional<RunRecord> run(Map<String, String> environment) {
    UnaryOperator<String> mask = UnaryOperator.identity();
    // The config is read under the lock, since the sync before this one may have rotated a token.
    try (Endpoints endpoints = new Endpoints(settings, environment, progress)) {
      mask = endpoints.source()::mask;
      sync(endpoints);
    } catch (Busy notOurTurn) {
      throw notOurTurn;
    } catch (Cancelled cancelled) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | VirtualMachineError thrown) {
      progress.fail(null, mask.apply(describe(thrown)));
    }
    boolean interrupted = Thread.interrupted();
    try {
      return session.history().map(history -> finish(history, interrupted));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static String describe(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
      return Failure.outOfMemory().reason();
    } else if (thrown instanceof UncheckedIOException failed) {
      return "a file could not be read or written: " + failed.getMessage();
    }
    return thrown instanceof Failure
        ? String.valueOf(thrown.getMessage())
        : "Headwater failed unexpectedly: " + thrown + " at " + List.of(thrown.getStackTrace());
  }

  private RunRecord finish(History history, boolean interrupted) {
    Status unfinished = interrupted ? Status.INTERRUPTED : Status.FAILED;
    progress.tallies().forEach(tally -> tally.end(unfinished));
    List<RunRecord.StreamRun> streams = progress.tallies().stream().map(Tally::committed).toList();
    List<String> behind =
        streams.stream()
            .filter(stream -> stream.status() != Status.SUCCEEDED)
            .map(RunRecord.StreamRun::stream)
            .toList();
    if (!interrupted && !behind.isEmpty() && progress.firstError().isEmpty()) {
      progress.fail(null, "the source did not complete " + String.join(", ", behind));
    }
    boolean whole = !streams.isEmpty() && behind.isEmpty() && progress.firstError().isEmpty();
    return history.finish(whole ? Status.SUCCEEDED : unfinished, progress.firstError(), streams);
  }

  private void sync(Endpoints endpoints) {
    FutureTask<List<OfferedStream>> discovery = new FutureTask<>(endpoints.source()::discover);
    start(discovery);
    Catalog catalog =
        Catalog.choose(
            resultOf(discovery), endpoints.catalog(), settings.streams(), progress::warn);
    Choice choice = Choice.of(catalog, settings.request(), progress);
    if (choice.streams().isEmpty()) {
      return;
    }
    session.register();
    ConfigDigest digest = endpoints.digest();
    Plan plan = plan(choice, digest);
    if (plan.streams().isEmpty()) {
      session.withdrawIfNew();
      return;
    }
    remember(digest, plan);
    try {
      for (List<ConfiguredStream> streams = plan.streams(); !streams.isEmpty(); ) {
        streams = transfer(endpoints, assign(streams, plan));
      }
    } finally {
      // What a connector changes in its own config is no sign of another one.
      ConfigDigest after = endpoints.digest();
      if (!after.equals(digest) && !session.store().database().isLost()) {
        remember(after, plan);
      }
    }
  }

  private Plan plan(Choice choice, ConfigDigest digest) {
    Store store = session.store();
    List<Plan> made = new ArrayList<>();
    store.transaction(
        () -> {
          made.add(new Plan(settings, choice, store, session.history().orElseThrow(), progress));
          if (!settings.request().acceptsConfigChange()) {
            ConfigCheck.run(digest, made.get(0), store, progress);
          }
        });
    return made.get(0);
  }

  private void remember(ConfigDigest digest, Plan plan) {
    if (!settings.request().isBackfill()) {
      List<StreamId> streams = plan.streams().stream().map(ConfiguredStream::id).toList();
      digest.save(session.store(), streams);
    }
  }

  private Assignment assign(List<ConfiguredStream> streams, Plan plan) {
    // A shared position must not move in a repeated read that has none of its streams.
    boolean holdsPosition =
        streams.size() == plan.streams().size()
            || streams.stream().anyMatch(stream -> stream.mode().isIncremental());
    return new Assignment(
        streams,
        plan.saved(streams),
        holdsPosition && !settings.request().isBackfill(),
        settings.request().acceptsDoubts(),
        session.store(),
        session.history().orElseThrow(),
        progress);
  }

  /** Returns the streams that the destination needs read again. */
  private List<ConfiguredStream> transfer(Endpoints endpoints, Assignment assignment) {
    try (Destination destination = endpoints.openDestination(assignment)) {
      FutureTask<Boolean> reading =
          new FutureTask<>(
              () -> {
                try {
                  endpoints
                      .source()
                      .read(assignment.streams(), assignment.saved(), destination.sink());
                } finally {
                  destination.sourceEnded();
                }
              },
              true);
      start(reading);
      try {
        destination.commitAll();
        resultOf(reading);
        return destination.toRepeat();
      } finally {
        reading.cancel(true);
      }
    }
  }

  /** A source gets a thread of its own, since one that waits on a pipe takes no interrupt. */
  private static void start(FutureTask<?> task) {
    Daemons.named("headwater-source").newThread(task).start();
  }

  private static <T> T resultOf(FutureTask<T> task) {
    try {
      return Futures.resultOf(task);
    } finally {
      task.cancel(true);
    }
  }
}
