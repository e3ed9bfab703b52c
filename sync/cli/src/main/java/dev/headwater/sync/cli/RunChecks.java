package dev.headwater.sync.cli;

import dev.headwater.sync.store.Anomalies;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What {@code runs --check} and {@code --max-age} hold against a connection. */
final class RunChecks {
  private RunChecks() {}

  /** The time since the last good sync. A backfill brings nothing new, so it does not count. */
  static Optional<Duration> age(List<RunRecord> history) {
    return history.stream()
        .filter(run -> run.status() == Status.SUCCEEDED && run.kind() != RunRecord.Kind.BACKFILL)
        .map(RunRecord::endedAt)
        .filter(Objects::nonNull)
        .map(end -> Duration.between(end, Instant.now()))
        .min(Comparator.naturalOrder());
  }

  /**
   * Judges the last run that has ended, so that one under way hides no failure.
   *
   * @param history the connection's runs, oldest first
   */
  static List<String> problems(List<RunRecord> history) {
    List<RunRecord> ended = history.stream().filter(run -> run.status() != Status.RUNNING).toList();
    if (ended.isEmpty()) {
      return List.of();
    }
    RunRecord run = ended.get(ended.size() - 1);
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
