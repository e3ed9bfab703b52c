package dev.headwater.cli;

import dev.headwater.protocol.Message.Level;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Shows messages on stderr, with lines of progress below them. On a terminal the lines are redrawn
 * in place. Otherwise they go to stdout once a minute, where cron need not mail them.
 */
public final class ProgressDisplay implements AutoCloseable {
  private static final Duration TERMINAL_INTERVAL = Duration.ofMillis(100);
  private static final Duration LOG_INTERVAL = Duration.ofMinutes(1);
  private static final int MAX_LINES = 12;
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final Shell shell;
  private final Supplier<List<String>> lines;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private int linesOnScreen;

  /** The supplier is called under this object's lock, so do not print while holding its own. */
  public ProgressDisplay(Shell shell, Supplier<List<String>> lines) {
    this.shell = shell;
    this.lines = lines;
    long interval = (shell.terminal() ? TERMINAL_INTERVAL : LOG_INTERVAL).toMillis();
    Future<?> unused =
        timer.scheduleWithFixedDelay(this::draw, interval, interval, TimeUnit.MILLISECONDS);
  }

  /** Does nothing once the display is closed. */
  public synchronized void print(Level level, String message) {
    if (timer.isShutdown()) {
      return;
    }
    erase();
    String label =
        switch (level) {
          case ERROR, FATAL -> "error: ";
          case WARN -> "warning: ";
          case INFO, DEBUG -> "";
        };
    shell.err().println(label + TerminalText.printable(message));
  }

  /** Stdout may be the same terminal, so the lines make way for what is written there. */
  OutputStream above(OutputStream out) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        synchronized (ProgressDisplay.this) {
          erase();
          out.write(bytes, start, length);
          out.flush();
          draw();
        }
      }
    };
  }

  @Override
  public synchronized void close() {
    timer.shutdownNow();
    erase();
  }

  private synchronized void draw() {
    if (timer.isShutdown()) {
      return;
    }
    List<String> shown = lines.get().stream().limit(MAX_LINES).toList();
    erase();
    if (!shell.terminal()) {
      shown.forEach(shell.printer()::println);
    } else if (!shown.isEmpty()) {
      // A line that wrapped could not be erased by counting lines.
      shell.err().print(WRAP_OFF + String.join("\n", shown) + WRAP_ON + "\n");
      linesOnScreen = shown.size();
    }
  }

  private void erase() {
    if (linesOnScreen > 0) {
      shell.err().print("\033[" + linesOnScreen + "A\r\033[J");
      shell.err().flush();
      linesOnScreen = 0;
    }
  }
}
