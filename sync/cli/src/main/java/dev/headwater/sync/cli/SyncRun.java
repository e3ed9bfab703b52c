package dev.headwater.sync.cli;

import dev.headwater.cli.Shell;
import dev.headwater.cli.StopSignal;
import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import dev.headwater.sync.RunHandle;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.Sync;
import dev.headwater.sync.command.AfterCommand;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.report.RunReports;
import dev.headwater.sync.schedule.ModuleJar;
import dev.headwater.sync.source.SourceFactory;
import dev.headwater.sync.store.RunRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Executes one run in this process, until it ends or the process is told to stop.
 *
 * @param supervised whether the end of stdin tells it to stop too
 */
record SyncRun(Shell shell, RunView view, boolean supervised) {
  // That of a process which SIGTERM has ended.
  private static final int TERMINATED = 143;
  private static final ModuleJar CAPTURE = new ModuleJar("sync/capture", "capture.jar");

  RunResult execute(Connection connection, RunOptions options, @Nullable AfterCommand after) {
    Sync sync = syncFor(connection);
    RunHandle run = sync.newRun(connection, options, view);
    StopSignal signal = new StopSignal(run::cancel);
    try (signal) {
      if (supervised) {
        Threads.daemons("headwater-supervisor").newThread(SyncRun::exitWithStdin).start();
      }
      view.watch(run);
      RunResult result;
      if (options.dry()) {
        result = run.plan(plan -> view.plan(RunReports.plan(plan, options, after != null)));
      } else {
        RunResult synced = run.execute();
        view.synced(
            synced,
            () -> signal.wasReceived() ? List.of() : history(sync, connection, synced.record()));
        result = synced;
        if (after != null && synced.succeeded()) {
          result = run.follow(synced, after, view::output);
          recordFailure(sync, connection, result);
        }
      }
      view.end(result);
      return result;
    }
  }

  /** Lets the source give up what its server holds for the connection. */
  RunResult release(Connection connection) {
    Sync sync = syncFor(connection);
    RunResult result = sync.newRun(connection, RunOptions.SYNC, view).release();
    view.end(result);
    return result;
  }

  /** Ends a run that could not begin. */
  RunResult refuse(List<Failure> failures) {
    List<RunMessage> errors =
        failures.stream()
            .map(
                failure ->
                    RunMessage.error(
                        failure.code(),
                        null,
                        view.explain(failure.code(), String.valueOf(failure.getMessage()))))
            .toList();
    errors.forEach(view::message);
    RunResult result = new RunResult(RunRecord.Status.FAILED, null, errors);
    view.end(result);
    return result;
  }

  /** Only a connection that reads a database loads the jar that can. */
  private Sync syncFor(Connection connection) {
    List<SourceFactory> sources = new ArrayList<>();
    if (connection.source().kind().equals(Databases.SOURCE_KIND)) {
      sources.add(
          CAPTURE.load(
              SourceFactory.class,
              SyncRun.class.getClassLoader(),
              factory -> factory.kind().equals(Databases.SOURCE_KIND)));
    }
    return new Sync(shell.environment(), shell.ticker(), sources, List.of());
  }

  private void recordFailure(Sync sync, Connection connection, RunResult followed) {
    RunRecord run = followed.record();
    if (run == null || followed.status() != RunRecord.Status.FAILED) {
      return;
    }
    try {
      sync.history(connection.destination()).fail(run, followed.errors().get(0).toString());
    } catch (Failure unwritable) {
      view.message(
          RunMessage.warning(
              unwritable.code(),
              "the history could not be written, so it has this run as succeeded"));
    }
  }

  private List<RunRecord> history(Sync sync, Connection connection, @Nullable RunRecord run) {
    if (run == null
        || run.streams().stream()
            .noneMatch(stream -> stream.status() == RunRecord.Status.SUCCEEDED)) {
      return List.of();
    }
    try {
      return sync
          .history(connection.destination())
          .read(connection.name(), HistoryTable.RUNS_NEEDED)
          .stream()
          .filter(earlier -> earlier.schema().equals(run.schema()))
          .toList();
    } catch (Failure unreadable) {
      view.message(
          RunMessage.warning(
              unreadable.code(),
              "the history could not be read, so this run's figures are not compared with it"));
      return List.of();
    }
  }

  /** The system closes the pipe however the supervisor ends. Exiting cancels as a signal does. */
  private static void exitWithStdin() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException closed) {
      // That is an end too.
    }
    System.exit(TERMINATED);
  }
}
