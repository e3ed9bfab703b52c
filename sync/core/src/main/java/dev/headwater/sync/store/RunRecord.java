package dev.headwater.sync.store;

import dev.headwater.run.Doubt;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a connection, as its history keeps it. The names of the enums' constants are stored.
 *
 * @param endedAt null while it runs, and if it was killed
 * @param error the first thing that went wrong; empty if nothing did
 */
public record RunRecord(
    String connection,
    String schema,
    long number,
    Kind kind,
    Status status,
    Instant startedAt,
    @Nullable Instant endedAt,
    String error,
    List<StreamRun> streams) {
  /** What a run was asked to do. */
  public enum Kind {
    SYNC,
    REFRESH,
    BACKFILL
  }

  /** How a run, or one of its streams, stands. */
  public enum Status {
    RUNNING,
    SUCCEEDED,
    FAILED,
    INTERRUPTED
  }

  /**
   * What a run committed of one stream.
   *
   * @param bytes of the records' JSON
   * @param misfits the values that are null in the typed table because they did not fit
   */
  public record StreamRun(
      String stream,
      Status status,
      long records,
      long bytes,
      Duration duration,
      long misfits,
      List<Doubt> doubts) {}

  public static RunRecord begun(
      String connection, String schema, long number, Kind kind, Instant startedAt) {
    return new RunRecord(
        connection, schema, number, kind, Status.RUNNING, startedAt, null, "", List.of());
  }

  public RunRecord ended(Status how, Instant at, String firstError, List<StreamRun> figures) {
    return new RunRecord(connection, schema, number, kind, how, startedAt, at, firstError, figures);
  }

  public long records() {
    return streams.stream().mapToLong(StreamRun::records).sum();
  }
}
