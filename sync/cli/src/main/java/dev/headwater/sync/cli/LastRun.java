package dev.headwater.sync.cli;

import dev.headwater.sync.store.Anomalies;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import java.util.ArrayList;
import java.util.List;

/** What {@code runs --check} holds against a connection. */
final class LastRun {
  private LastRun() {}

  /**
   * Judges the last run that has ended, so that one under way hides no failure.
   *
   * @param history the connection's runs, oldest first
   */
  static List<String> problems(List<RunRecord> history) {
    return history.stream()
        .filter(run -> run.status() != Status.RUNNING)
        .reduce((earlier, later) -> later)
        .map(run -> problems(run, history))
        .orElse(List.of());
  }

  private static List<String> problems(RunRecord run, List<RunRecord> history) {
    List<String> problems = new ArrayList<>();
    if (run.status() == Status.FAILED) {
      problems.add(" failed: " + run.error());
    } else if (run.status() == Status.INTERRUPTED) {
      problems.add(" was interrupted");
    }
    for (RunRecord.StreamRun stream : run.streams()) {
      stream.doubts().forEach(doubt -> problems.add(": " + doubt.message()));
      Anomalies.of(run, stream, history)
          .forEach(flag -> problems.add(": " + stream.stream() + ": " + flag));
    }
    return problems.stream().map(problem -> "run " + run.number() + problem).toList();
  }
}
