package dev.headwater.sync.schedule;

import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.store.RunRecord.Status;
import java.time.Duration;

/** What a scheduler does about the way in which a run ended. */
public final class RunPolicy {
  /** The first run and its retries. */
  public static final int MAX_ATTEMPTS = 4;

  /** So many misconfigured runs in a row pause a connection. */
  static final int FAILURES_TO_PAUSE = 3;

  /** How long another program may hold a connection before that counts as a failure. */
  static final Duration BUSY_LIMIT = Duration.ofHours(1);

  /** How a run ended, for the purpose of what comes next. */
  public enum Verdict {
    SUCCEEDED,
    INTERRUPTED,
    /** Something else holds the connection or its database, and nothing was tried. */
    BUSY,
    /** It failed, and a retry may help. */
    RETRY,
    /** No retry can help, but the next run is still worth its while. */
    FAILED,
    /** Nothing will load until the user changes something. */
    MISCONFIGURED
  }

  private RunPolicy() {}

  public static Verdict verdict(RunLine.Result result) {
    if (result.status() != Status.FAILED) {
      return result.status() == Status.SUCCEEDED ? Verdict.SUCCEEDED : Verdict.INTERRUPTED;
    } else if (Results.has(result, SyncError.BUSY)) {
      return Verdict.BUSY;
    } else if (result.retryable()) {
      return Verdict.RETRY;
    }
    // A pause would stop the streams that do load, and a doubt may be gone by the next read.
    boolean worthwhile =
        result.streams().stream().anyMatch(stream -> stream.status() == Status.SUCCEEDED)
            || Results.has(result, SyncError.SCHEMA_CHANGED)
            || Results.has(result, SyncError.PURGE_NEEDED)
            || Results.has(result, SyncError.READ_IN_DOUBT);
    return worthwhile ? Verdict.FAILED : Verdict.MISCONFIGURED;
  }

  /** The wait after an attempt that failed: 30 seconds, then four times as long each time. */
  public static Duration backoff(int attempt) {
    return Duration.ofSeconds(30L << (2 * (Math.min(attempt, MAX_ATTEMPTS) - 1)));
  }

  /** The wait before the next look at a connection that has been busy for this long. */
  static Duration busyWait(Duration soFar) {
    return Duration.ofSeconds(Math.max(5, Math.min(120, soFar.toSeconds())));
  }
}
