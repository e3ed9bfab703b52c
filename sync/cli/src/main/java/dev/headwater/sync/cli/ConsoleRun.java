package dev.headwater.sync.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.headwater.cli.ProgressDisplay;
import dev.headwater.cli.Shell;
import dev.headwater.cli.StopSignal;
import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import dev.headwater.sync.RunHandle;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.Sync;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.progress.RunListener;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.progress.StreamProgress;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.time.ShortDurations;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Executes a run in the terminal, with its messages, its progress, and a summary at the end. */
final class ConsoleRun implements RunListener {
  private static final Set<Integer> FIGURES = Set.of(1, 2, 3);

  private final Shell shell;
  private final RunHandle run;
  private final ProgressDisplay display;

  ConsoleRun(Connection connection, RunOptions options, Shell shell) {
    this.shell = shell;
    this.run = new Sync(shell.environment(), shell.ticker()).newRun(connection, options, this);
    this.display = new ProgressDisplay(shell, this::progressLines);
  }

  RunResult execute() {
    StopSignal signal = new StopSignal(run::cancel);
    try (signal) {
      RunResult result;
      try (display) {
        result = run.execute();
      }
      if (result.record() != null) {
        summarize(result.record());
      }
      return result;
    }
  }

  @Override
  public void message(RunMessage message) {
    display.print(message.level(), message.toString());
  }

  @Override
  public String explain(Failure.Code code, String text) {
    return Advice.explain(code, text);
  }

  private List<String> progressLines() {
    List<List<String>> rows = new ArrayList<>();
    for (StreamProgress stream : run.progress()) {
      RunRecord.StreamRun committed = stream.committed();
      if (committed.status() == RunRecord.Status.RUNNING) {
        String total = stream.expected() > 0 ? " of " + TerminalText.number(stream.expected()) : "";
        rows.add(
            List.of(
                committed.stream(),
                TerminalText.number(stream.read()) + total + " read",
                TerminalText.number(committed.records()) + " committed",
                ShortDurations.print(committed.duration()),
                stream.activity()));
      }
    }
    return TerminalText.table(rows, FIGURES);
  }

  private void summarize(RunRecord ended) {
    List<List<String>> rows = new ArrayList<>();
    for (RunRecord.StreamRun stream : ended.streams()) {
      rows.add(
          List.of(
              stream.stream(),
              TerminalText.count(stream.records(), "record"),
              RunText.bytes(stream.bytes()),
              ShortDurations.print(stream.duration()),
              RunText.word(stream.status()),
              String.join(", ", RunText.notes(stream))));
    }
    PrintStream out = new PrintStream(shell.out(), true, UTF_8);
    TerminalText.table(rows, FIGURES).forEach(out::println);
    out.printf(
        "Run %s of %s %s: %s committed in %s.%n",
        ended.number(),
        TerminalText.printable(ended.connection()),
        ended.status() == RunRecord.Status.INTERRUPTED
            ? "was interrupted"
            : RunText.word(ended.status()),
        TerminalText.count(ended.records(), "record"),
        ShortDurations.print(Duration.between(ended.startedAt(), requireNonNull(ended.endedAt()))));
  }
}
