package dev.headwater.cli;

import static dev.headwater.cli.TerminalText.count;

import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.Status;
import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.time.ShortDurations;
import java.io.OutputStream;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows a line for each stream under way, and a summary at the end. */
final class TerminalProgress implements Listener, AutoCloseable {
  private static final int BAR_WIDTH = 16;

  private final Shell shell;
  private final long startedAt;
  private final Map<String, Line> lines = new LinkedHashMap<>();
  private final ProgressDisplay display;
  private boolean closed;

  TerminalProgress(Shell shell) {
    this.shell = shell;
    this.startedAt = shell.ticker().nanos();
    this.display = new ProgressDisplay(shell, this::liveLines);
  }

  OutputStream above(OutputStream out) {
    return display.above(out);
  }

  void show(String step) {
    display.print(Level.INFO, step);
  }

  @Override
  public synchronized void status(String stream, Status status) {
    Line line =
        status == Status.STARTED ? lines.computeIfAbsent(stream, Line::new) : lines.get(stream);
    if (line != null) {
      line.status = status;
      line.elapsed = shell.ticker().since(line.startedAt);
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
      display.print(level, message);
    }
  }

  @Override
  public void failed(String stream, Problem problem) {
    update(stream, line -> line.failed = true);
    display.print(Level.ERROR, (stream.isEmpty() ? "" : stream + ": ") + problem.message());
  }

  @Override
  public void close() {
    display.close();
    printSummary();
  }

  private synchronized void printSummary() {
    closed = true;
    if (!lines.isEmpty()) {
      lines.values().forEach(line -> shell.err().println(line.render()));
      long records = lines.values().stream().mapToLong(line -> line.records).sum();
      long failed = lines.values().stream().filter(line -> line.failed).count();
      shell
          .err()
          .println(
              "Read %s from %s in %s%s."
                  .formatted(
                      count(records, "record"),
                      count(lines.size(), "stream"),
                      ShortDurations.print(shell.ticker().since(startedAt)),
                      failed == 0 ? "" : "; " + failed + " failed"));
    }
  }

  private synchronized void update(String stream, Consumer<Line> change) {
    Line line = lines.get(stream);
    if (line != null) {
      change.accept(line);
    }
  }

  private synchronized List<String> liveLines() {
    return lines.values().stream().filter(line -> !line.hasEnded()).map(Line::render).toList();
  }

  private final class Line {
    private final String stream;
    private final long startedAt = shell.ticker().nanos();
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
          TerminalText.printable(stream),
          " ".repeat(width - stream.length()),
          count(records, "record"),
          count(requests, "request"),
          ShortDurations.print(hasEnded() ? elapsed : shell.ticker().since(startedAt)),
          state);
    }
  }
}
