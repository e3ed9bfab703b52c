package dev.headwater.sync.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.cli.Shell;
import dev.headwater.run.Listener.Level;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.Tally;
import dev.headwater.sync.store.RunRecord;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Shows a run's messages on stderr. A terminal also gets live lines for the streams under way, and
 * a log gets those lines once a minute on stdout, where cron need not mail them.
 */
final class Display implements AutoCloseable {
  private static final Duration ON_TERMINAL = Duration.ofMillis(200);
  private static final Duration IN_LOG = Duration.ofMinutes(1);
  private static final int MAX_LINES = 12;

  private final PrintStream err;
  private final PrintStream lines;
  private final boolean terminal;
  private final Progress progress = new Progress(this::print);
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private int drawn;

  Display(Shell shell) {
    err = shell.err();
    terminal = shell.terminal();
    lines = terminal ? err : new PrintStream(shell.out(), true, UTF_8);
    long interval = (terminal ? ON_TERMINAL : IN_LOG).toMillis();
    Future<?> unused =
        timer.scheduleWithFixedDelay(this::draw, interval, interval, TimeUnit.MILLISECONDS);
  }

  Progress progress() {
    return progress;
  }

  @Override
  public synchronized void close() {
    timer.shutdownNow();
    erase();
  }

  private synchronized void print(Level level, String message) {
    if (!timer.isShutdown()) {
      erase();
      err.println(
          (level == Level.ERROR ? "error: " : level == Level.WARN ? "warning: " : "")
              + Text.printable(message));
    }
  }

  private synchronized void draw() {
    List<List<String>> rows = new ArrayList<>();
    for (Tally tally : progress.tallies()) {
      RunRecord.StreamRun committed = tally.committed();
      if (committed.status() == RunRecord.Status.RUNNING && rows.size() < MAX_LINES) {
        rows.add(
            List.of(
                committed.stream(),
                Text.number(tally.read())
                    + (tally.expected() > 0 ? " of " + Text.number(tally.expected()) : "")
                    + " read",
                Text.number(committed.records()) + " committed",
                Text.duration(committed.duration()),
                tally.activity()));
      }
    }
    erase();
    if (!timer.isShutdown()) {
      // A line that wrapped could not be erased by its count.
      Text.table(rows, Set.of(1, 2, 3))
          .forEach(line -> lines.println(terminal ? "\033[?7l" + line + "\033[?7h" : line));
      drawn = terminal ? rows.size() : 0;
    }
  }

  private void erase() {
    if (drawn > 0) {
      err.print("\033[" + drawn + "A\r\033[J");
      err.flush();
      drawn = 0;
    }
  }
}
