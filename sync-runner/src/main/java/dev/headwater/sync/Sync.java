package dev.headwater.sync;

import dev.headwater.custom.Plugins;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.Daemons;
import dev.headwater.run.Selection;
import dev.headwater.sync.catalog.Catalog;
import dev.headwater.sync.catalog.OfferedStream;
import dev.headwater.sync.database.Address;
import dev.headwater.sync.database.Database;
import dev.headwater.sync.destination.Assignment;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.Loader;
import dev.headwater.sync.destination.Relay;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.Tally;
import dev.headwater.sync.source.CommandSource;
import dev.headwater.sync.source.ConfigFile;
import dev.headwater.sync.source.ConnectorConfig;
import dev.headwater.sync.source.ConnectorProgram;
import dev.headwater.sync.source.ManifestFiles;
import dev.headwater.sync.source.ManifestSource;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.store.History;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs one sync. Interrupting its thread stops it at the last commit. */
public final class Sync {
  private final Settings settings;
  private final Map<String, String> environment;
  private final Progress progress;
  private final Store store;
  private final History history;

  private Sync(
      Settings settings, Map<String, String> environment, Progress progress, Database database) {
    this.settings = settings;
    this.environment = environment;
    this.progress = progress;
    database.lock(settings.name());
    this.store = new Store(database, settings.name());
    Settings.Request request = settings.request();
    this.history =
        new History(
            store,
            request.isBackfill()
                ? RunRecord.Kind.BACKFILL
                : request.refresh() == null ? RunRecord.Kind.SYNC : RunRecord.Kind.REFRESH);
  }

  /**
   * Syncs a connection, and returns the run as its history has it.
   *
   * @throws Failure if the database cannot be reached or locked, so that there is no run
   */
  public static RunRecord run(
      Settings settings, Map<String, String> environment, Progress progress) {
    try (Database database = open(settings)) {
      return new Sync(settings, environment, progress, database).run();
    }
  }

  private static Database open(Settings settings) {
    if (settings.to() instanceof Settings.ToDatabase to) {
      return to.address().open(to.schema());
    }
    Path folder = ((Settings.ToCommand) settings.to()).stateFolder();
    try {
      Files.createDirectories(folder);
    } catch (IOException failed) {
      throw Failure.config(
          Location.of(folder.toString()), "the state folder cannot be made: " + failed);
    }
    return Address.inStateFolder(folder, settings.name()).open(null);
  }

  private RunRecord run() {
    // The config is read under the lock, since the sync before this one may have rotated a token.
    try (Source source = openSource()) {
      try {
        transfer(source);
      } catch (Failure failure) {
        progress.fail(null, source.mask(String.valueOf(failure.getMessage())));
      } catch (Cancelled cancelled) {
        Thread.currentThread().interrupt();
      } catch (RuntimeException | VirtualMachineError ours) {
        progress.fail(
            null,
            source.mask(
                "Headwater failed unexpectedly: " + ours + " at " + List.of(ours.getStackTrace())));
      }
    } catch (Failure badInput) {
      progress.fail(null, String.valueOf(badInput.getMessage()));
    }
    boolean interrupted = Thread.interrupted();
    try {
      return finish(interrupted);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private RunRecord finish(boolean interrupted) {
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

  private Source openSource() {
    Selection.Range range = settings.request().backfill();
    if (settings.from() instanceof Settings.FromHost from) {
      return new ManifestSource(from.host(), range, from.checkpoints(), progress);
    } else if (settings.from() instanceof Settings.FromManifest from) {
      Manifest manifest =
          Manifest.load(read(from.manifest(), "manifest"), Plugins.load(from.plugins()));
      return new ManifestSource(
          new ManifestFiles(manifest, new ConfigFile(from.config()), environment),
          range,
          from.checkpoints(),
          progress);
    }
    Settings.FromCommand from = (Settings.FromCommand) settings.from();
    if (settings.request().isBackfill()) {
      throw Failure.config(
          null,
          "--from and --until need a --manifest: the protocol cannot ask a source for a range");
    }
    return new CommandSource(
        from.command(),
        new ConnectorConfig(from.config(), List.of(), environment, progress),
        environment,
        progress);
  }

  private void transfer(Source source) {
    Node chosen = settings.catalog() == null ? null : read(settings.catalog(), "catalog");
    FutureTask<List<OfferedStream>> discovery = new FutureTask<>(source::discover);
    start(discovery);
    Catalog catalog =
        Catalog.choose(resultOf(discovery), chosen, settings.streams(), progress::warn);
    List<Plan> made = new ArrayList<>();
    store.transaction(() -> made.add(new Plan(settings, catalog, store, progress)));
    Plan plan = made.get(0);
    if (plan.streams().isEmpty()) {
      return;
    }
    Assignment assignment =
        new Assignment(
            plan.streams(),
            plan.saved(),
            !settings.request().isBackfill(),
            settings.request().acceptsDoubts(),
            store,
            history,
            progress);
    try (Destination destination = openDestination(assignment, source)) {
      FutureTask<Boolean> reading =
          new FutureTask<>(
              () -> {
                try {
                  source.read(assignment.streams(), assignment.saved(), destination.sink());
                } finally {
                  destination.sourceEnded();
                }
              },
              true);
      start(reading);
      try {
        destination.commitAll();
        resultOf(reading);
      } finally {
        reading.cancel(true);
      }
    }
  }

  private Destination openDestination(Assignment assignment, Source source) {
    if (settings.to() instanceof Settings.ToDatabase to) {
      return new Loader(assignment, to.normalizes(), source::resumesExactly);
    }
    Settings.ToCommand to = (Settings.ToCommand) settings.to();
    return new Relay(
        assignment,
        new ConnectorProgram(
            "destination",
            to.command(),
            new ConnectorConfig(to.config(), List.of(), environment, progress),
            environment,
            progress));
  }

  private Node read(Path file, String role) {
    return Documents.read(
        file, role, warning -> progress.warn(String.valueOf(warning.getMessage())));
  }

  /** A source gets a thread of its own, since one that waits on a pipe takes no interrupt. */
  private static void start(FutureTask<?> task) {
    Daemons.named("headwater-source").newThread(task).start();
  }

  private static <T> T resultOf(FutureTask<T> task) {
    try {
      return task.get();
    } catch (InterruptedException interrupted) {
      task.cancel(true);
      throw Cancelled.after(interrupted);
    } catch (ExecutionException failed) {
      throw failed.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failed.getCause());
    }
  }
}
