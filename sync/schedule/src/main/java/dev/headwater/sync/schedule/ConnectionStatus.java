package dev.headwater.sync.schedule;

import dev.headwater.sync.report.RunLine;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a connection stands.
 *
 * @param problem why its file cannot be used, with the line; it then does not run
 * @param schedule as the file has it
 * @param nextRun the next scheduled run or retry; null if none will come by itself
 * @param lastSuccess the end of the last sync or refresh that succeeded
 * @param stale whether that is longer ago than {@code maxAge}
 * @param runs the most recent ones, the newest first, with the one that is under way
 * @param progress of the run that is under way
 * @param backlog the last that a run reported; null if it reads no log
 * @param alertProblem why alerts are not reaching the webhook
 */
public record ConnectionStatus(
    String name,
    Path file,
    @Nullable String problem,
    @Nullable String schedule,
    Activity activity,
    @Nullable Pause pause,
    @Nullable Instant nextRun,
    @Nullable Instant lastSuccess,
    @Nullable Duration maxAge,
    boolean stale,
    List<Run> runs,
    List<RunLine.Moving> progress,
    Totals totals,
    @Nullable Measured backlog,
    @Nullable String alertProblem) {
  /** What it is doing now. */
  public enum Activity {
    IDLE,
    /** It is due, and waits for room or for its turn at a DuckDB file. */
    QUEUED,
    RUNNING,
    /** It waits for the time of a retry. */
    RETRYING
  }

  /** Why it starts no scheduled runs. */
  public enum Pause {
    BY_USER,
    /** It kept failing in a way that no retry can help. */
    BY_FAILURES
  }

  /** A backlog, and the end of the run that reported it. */
  public record Measured(RunLine.Backlog figures, Instant at) {}

  /** The sums over all its runs, also those that are no longer listed. */
  public record Totals(long succeeded, long failed, long records, long bytes, long millis) {}
}
