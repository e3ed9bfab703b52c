package dev.headwater.sync.connection;

import dev.headwater.run.Selection;
import dev.headwater.sync.store.RunRecord;
import java.util.List;

/**
 * What sets one run apart from the connection's others.
 *
 * @param refreshed the streams that a refresh reads from the start; empty for all
 * @param range what a backfill reads
 * @param dry whether the run only plans, so that its source must change nothing
 * @param follows whether the run goes on reading a log until it is stopped
 */
public record RunOptions(
    RunRecord.Kind kind,
    List<String> refreshed,
    Selection.Range range,
    boolean dry,
    boolean follows) {
  /** Reads what is new. */
  public static final RunOptions SYNC =
      new RunOptions(RunRecord.Kind.SYNC, List.of(), Selection.Range.UNCHANGED, false, false);

  /** Reads these streams from the start, or all if none is named. */
  public static RunOptions refresh(List<String> streams) {
    return new RunOptions(
        RunRecord.Kind.REFRESH, List.copyOf(streams), Selection.Range.UNCHANGED, false, false);
  }

  /** Reads a range of time without moving the state. */
  public static RunOptions backfill(Selection.Range range) {
    return new RunOptions(RunRecord.Kind.BACKFILL, List.of(), range, false, false);
  }

  public RunOptions asDryRun() {
    return new RunOptions(kind, refreshed, range, true, follows);
  }

  public RunOptions following() {
    return new RunOptions(kind, refreshed, range, dry, true);
  }

  public boolean isBackfill() {
    return kind == RunRecord.Kind.BACKFILL;
  }
}
