package dev.headwater.sync.cli;

import dev.headwater.cli.Shell;
import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Threads;
import dev.headwater.sync.RunHandle;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.progress.Backlog;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunLines;
import dev.headwater.sync.report.RunReports;
import dev.headwater.sync.store.RunRecord;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reports a run as JSON lines on stdout. Its texts name no flags, since a page may show them. */
final class JsonView implements RunView {
  private final PrintStream out;
  private final String connection;
  private final RunRecord.Kind kind;
  private final Instant startedAt = Instant.now();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.daemons("headwater-progress"));
  private List<RunRecord> history = List.of();
  private RunLine.@Nullable Backlog backlog;
  private boolean ended;

  JsonView(Shell shell, String connection, RunRecord.Kind kind) {
    this.out = shell.printer();
    this.connection = connection;
    this.kind = kind;
  }

  @Override
  public void message(RunMessage message) {
    print(RunReports.message(message));
  }

  @Override
  public synchronized void backlog(Backlog latest) {
    backlog = RunReports.backlog(latest);
    print(backlog);
  }

  @Override
  public void watch(RunHandle run) {
    Future<?> unused =
        timer.scheduleWithFixedDelay(
            () -> print(RunReports.progress(run.progress())), 1, 1, TimeUnit.SECONDS);
  }

  @Override
  public void plan(RunLine.Plan plan) {
    print(plan);
  }

  @Override
  public void synced(RunResult result, Supplier<List<RunRecord>> runs) {
    history = runs.get();
  }

  @Override
  public void output(String line) {
    print(new RunLine.Message(Level.INFO, null, null, line));
  }

  @Override
  public synchronized void end(RunResult result) {
    timer.shutdown();
    print(RunReports.result(connection, kind, startedAt, result, history).withBacklog(backlog));
    ended = true;
  }

  private synchronized void print(RunLine line) {
    if (!ended) {
      out.println(RunLines.write(line));
    }
  }
}
