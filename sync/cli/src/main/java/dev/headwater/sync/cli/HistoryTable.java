package dev.headwater.sync.cli;

import dev.headwater.cli.TerminalText;
import dev.headwater.sync.progress.ByteSizes;
import dev.headwater.sync.store.Anomalies;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.time.ShortDurations;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A connection's latest runs as {@code runs} shows them. */
final class HistoryTable {
  private static final int SHOWN_RUNS = 10;

  /** The runs that are shown, and the earlier ones with which they are compared. */
  static final int RUNS_NEEDED = SHOWN_RUNS + Anomalies.COMPARED_RUNS;

  private HistoryTable() {}

  static List<RunRecord> shown(List<RunRecord> runs) {
    return runs.subList(Math.max(0, runs.size() - SHOWN_RUNS), runs.size());
  }

  /** The runs come oldest first. */
  static List<String> lines(List<RunRecord> runs) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Run", "Started", "Status", "Stream", "Records", "Bytes", "Time", "Notes"));
    for (RunRecord run : shown(runs)) {
      String kind = run.kind() == RunRecord.Kind.SYNC ? "" : RunText.word(run.kind()) + " ";
      List<String> head =
          List.of(
              String.valueOf(run.number()),
              run.startedAt().truncatedTo(ChronoUnit.SECONDS).toString(),
              kind + RunText.word(run.status()));
      for (RunRecord.StreamRun stream : run.streams()) {
        rows.add(
            row(
                head,
                stream.stream(),
                TerminalText.number(stream.records()),
                ByteSizes.print(stream.bytes()),
                ShortDurations.print(stream.duration()),
                notes(run, stream, runs)));
        head = List.of("", "", "");
      }
      if (run.streams().isEmpty() || !run.error().isEmpty()) {
        rows.add(row(head, "", "", "", "", run.error()));
      }
    }
    return TerminalText.table(rows, Set.of(0, 4, 5, 6));
  }

  private static String notes(RunRecord run, RunRecord.StreamRun stream, List<RunRecord> runs) {
    List<String> notes = new ArrayList<>();
    Anomalies.of(run, stream, runs).forEach(flag -> notes.add("! " + flag));
    if (stream.status() != run.status()) {
      notes.add(RunText.word(stream.status()));
    }
    notes.addAll(RunText.notes(stream));
    return String.join(", ", notes);
  }

  private static List<String> row(List<String> head, String... rest) {
    return Stream.concat(head.stream(), Stream.of(rest)).toList();
  }
}
