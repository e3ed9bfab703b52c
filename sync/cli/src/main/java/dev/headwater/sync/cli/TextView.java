package dev.headwater.sync.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.headwater.cli.ProgressDisplay;
import dev.headwater.cli.Shell;
import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.RunHandle;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.progress.Backlog;
import dev.headwater.sync.progress.ByteSizes;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.progress.StreamProgress;
import dev.headwater.sync.report.BacklogLimits;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunReports;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.time.ShortDurations;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a run in the terminal, with its messages, its progress, and a summary at the end. */
final class TextView implements RunView {
  private static final Set<Integer> FIGURES = Set.of(1, 2, 3);

  private final Shell shell;
  private final boolean ofFile;
  private volatile ProgressDisplay display;
  private volatile Supplier<List<StreamProgress>> progress = List::of;
  private volatile RunLine.@Nullable Backlog backlog;
  private BacklogLimits limits = BacklogLimits.DEFAULT;

  /** A connection's file gets advice in its own words. */
  TextView(Shell shell, boolean ofFile) {
    this.shell = shell;
    this.ofFile = ofFile;
    this.display = new ProgressDisplay(shell, this::progressLines);
  }

  @Override
  public void message(RunMessage message) {
    display.print(message.level(), message.toString());
  }

  @Override
  public String explain(Failure.Code code, String text) {
    return ofFile ? Advice.explainForFile(code, text) : Advice.explain(code, text);
  }

  @Override
  public void backlog(Backlog latest) {
    backlog = RunReports.backlog(latest);
  }

  @Override
  public void limit(BacklogLimits own) {
    limits = own;
  }

  @Override
  public void watch(RunHandle run) {
    progress = run::progress;
  }

  @Override
  public void plan(RunLine.Plan plan) {
    stopProgress();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Stream", "Table", "Mode", "Key", "Cursor", "Reads from", "Notes"));
    for (RunLine.Planned stream : plan.streams()) {
      rows.add(
          List.of(
              stream.stream(),
              stream.table(),
              stream.mode(),
              String.join(", ", stream.key()),
              requireNonNullElse(stream.cursor(), ""),
              "the " + RunText.word(stream.start()).replace('_', ' '),
              Stream.concat(
                      stream.exclude().stream().map(field -> "excludes " + field),
                      stream.hash().stream().map(field -> "hashes " + field))
                  .collect(joining(", "))));
    }
    if (!plan.streams().isEmpty()) {
      TerminalText.table(rows, Set.of()).forEach(this::output);
      if (plan.after()) {
        output("The command under \"after\" would follow.");
      }
    }
    output("This was a dry run, so nothing was changed.");
  }

  @Override
  public void synced(RunResult result, Supplier<List<RunRecord>> history) {
    stopProgress();
    if (result.record() != null) {
      summarize(result.record());
    }
    RunLine.Backlog last = backlog;
    if (last != null) {
      output(RunText.backlog(last));
      limits.excesses(last).forEach(excess -> display.print(Level.WARN, excess));
    }
  }

  @Override
  public void output(String line) {
    shell.printer().println(TerminalText.printable(line));
  }

  @Override
  public void end(RunResult result) {
    display.close();
  }

  private void stopProgress() {
    display.close();
    display = new ProgressDisplay(shell, List::of);
  }

  private List<String> progressLines() {
    List<List<String>> rows = new ArrayList<>();
    for (StreamProgress stream : progress.get()) {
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
              ByteSizes.print(stream.bytes()),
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
