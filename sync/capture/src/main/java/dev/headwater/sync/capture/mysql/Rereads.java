package dev.headwater.sync.capture.mysql;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.failure.SyncError;
import java.util.HashMap;
import java.util.Map;

/** Stops a sync whose snapshots of a table are each outdated before the log has caught up. */
final class Rereads {
  private static final int MAX_IN_A_ROW = 10;

  private final Map<StreamId, Integer> counts = new HashMap<>();

  /** A reader that goes past its last mark has no snapshot left to settle. */
  void count(LogEvent event, long lastMark) {
    if (event instanceof LogEvent.Commit commit && commit.position().order() > lastMark) {
      counts.clear();
    } else if (event instanceof LogEvent.Replacement replacement
        && replacement.order() < lastMark
        && counts.merge(replacement.table(), 1, Integer::sum) > MAX_IN_A_ROW) {
      throw new Failure(
          SyncError.SOURCE_NOT_READY,
          null,
          ("%1$s was read anew %2$s times in a row and is outdated again, since %3$s. Fix: stop what does that"
                  + " (a session keeps its binlog_format and binlog_row_image until it reconnects),"
                  + " or read the table in full with --mode %1$s:overwrite --accept-schema-change")
              .formatted(replacement.table(), MAX_IN_A_ROW, replacement.cause()));
    }
  }
}
