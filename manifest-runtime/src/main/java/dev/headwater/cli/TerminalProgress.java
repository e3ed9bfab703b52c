package dev.headwater.cli;

import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.time.Ticker;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows a line for each stream under way, and a summary at the end. */
final class TerminalProgress implements Listener, AutoCloseable {
  private static final Duration REDRAW_INTERVAL = Duration.ofMillis(100);
  private static final int MAX_LIVE_LINES = 12;
  private static final int BAR_WIDTH = 16;
  private static final String NO_WRAP = "\033[?7l";
  private static final String WRAP = "\033[?7h";

  private final PrintStream terminal;
  private final Ticker ticker;
  private final long startedAt;
  private final Map<String, Line> lines = new LinkedHashMap<>();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private int drawn;
  private boolean closed;

  TerminalProgress(PrintStream terminal, Ticker ticker) {
    this.terminal = terminal;
    this.ticker = ticker;
    this.startedAt = ticker.nanos();
    long interval = REDRAW_INTERVAL.toMillis();
    Future<?> unused =
        timer.scheduleWithFixedDelay(this::redraw, interval, interval, TimeUnit.MILLISECONDS);
  }

  /** Stdout may be the same terminal, so the live lines make way for what is written there. */
  OutputStream above(OutputStream out) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        synchronized (TerminalProgress.this) {
          erase();
          out.write(bytes, start, length);
          out.flush();
          draw();
        }
      }
    };
  }

  @Override
  public synchronized void status(String stream, Status status) {
    Line line =
        status == Status.STARTED ? lines.computeIfAbsent(stream, Line::new) : lines.get(stream);
    if (line != null) {
      line.status = status;
      line.elapsed = ticker.since(line.startedAt);
    }
  }

  @Override
  public void exchanged(Origin origin, Exchange exchange) {
    update(
        origin.stream(),
        line -> {
          line.requests++;
          line.status = Status.RUNNING;
        });
  }

  @Override
  public void record(String stream, Map<String, @Nullable Object> data) {
    update(stream, line -> line.records++);
  }

  @Override
  public void estimated(String stream, long records) {
    update(stream, line -> line.expected = records);
  }

  @Override
  public void log(Level level, String message) {
    if (level == Level.WARN) {
      print("warning: " + message);
    }
  }

  @Override
  public void failed(String stream, Problem problem) {
    update(stream, line -> line.failed = true);
    print("error: " + (stream.isEmpty() ? "" : stream + ": ") + problem.message());
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.shutdownNow();
    erase();
    if (!lines.isEmpty()) {
      lines.values().forEach(line -> terminal.println(line.render()));
      long records = lines.values().stream().mapToLong(line -> line.records).sum();
      long failed = lines.values().stream().filter(line -> line.failed).count();
      terminal.println(
          "Read %s from %s in %s%s."
              .formatted(
                  count(records, "record"),
                  count(lines.size(), "stream"),
                  seconds(ticker.since(startedAt)),
                  failed == 0 ? "" : "; " + failed + " failed"));
    }
  }

  private synchronized void update(String stream, Consumer<Line> change) {
    Line line = lines.get(stream);
    if (line != null) {
      change.accept(line);
    }
  }

  private synchronized void print(String message) {
    erase();
    terminal.println(printable(message));
  }

  private synchronized void redraw() {
    erase();
    draw();
  }

  private void draw() {
    List<Line> live =
        lines.values().stream()
            .filter(line -> !closed && !line.hasEnded())
            .limit(MAX_LIVE_LINES)
            .toList();
    if (!live.isEmpty()) {
      terminal.print(
          live.stream().map(Line::render).collect(Collectors.joining("\n", NO_WRAP, WRAP + "\n")));
    }
    drawn = live.size();
  }

  private void erase() {
    if (drawn > 0) {
      terminal.print("\033[" + drawn + "A\r\033[J");
      terminal.flush();
      drawn = 0;
    }
  }

  /** Messages quote APIs, whose text must not steer the terminal. */
  private static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  private static String seconds(Duration duration) {
    return String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0);
  }

  private final class Line {
    private final String stream;
    private final long startedAt = ticker.nanos();
    private Status status = Status.STARTED;
    private Duration elapsed = Duration.ZERO;
    private long records;
    private long requests;
    private long expected;
    private boolean failed;

    Line(String stream) {
      this.stream = stream;
    }

    boolean hasEnded() {
      return status == Status.COMPLETE || status == Status.INCOMPLETE;
    }

    private String bar() {
      long percent = Math.min(100, 100 * records / expected);
      int filled = (int) (percent * BAR_WIDTH / 100);
      return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + percent + "%";
    }

    String render() {
      String state =
          switch (status) {
            case COMPLETE -> "done";
            case INCOMPLETE -> failed ? "failed" : "stopped";
            case RATE_LIMITED -> "rate-limited, waiting";
            case STARTED, RUNNING -> closed ? "stopped" : expected > 0 ? bar() : "reading";
          };
      int width = lines.keySet().stream().mapToInt(String::length).max().orElse(0);
      return String.format(
          Locale.ROOT,
          "  %s%s %17s %15s %8s  %s",
          printable(stream),
          " ".repeat(width - stream.length()),
          count(records, "record"),
          count(requests, "request"),
          seconds(hasEnded() ? elapsed : ticker.since(startedAt)),
          state);
    }
  }
}
