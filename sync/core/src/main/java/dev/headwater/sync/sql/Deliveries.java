package dev.headwater.sync.sql;

import static dev.headwater.sync.database.Database.literal;

import dev.headwater.sync.database.Database;
import dev.headwater.sync.store.StoredStream;
import java.time.Instant;

/** What the history tells of the rows in a destination command, which cannot be asked. */
final class Deliveries {
  private Deliveries() {}

  /**
   * Whether the stream's rows were replaced, and it has had no record since that read began. Its
   * generation says when that was, and one that does not follow the clock makes every run count.
   */
  static boolean leftEmpty(Database database, String connection, StoredStream stream) {
    long generation = stream.position().refreshedFrom();

    String query =
        """
        WITH sent AS (
          SELECT run, started_at, streams.status, records
          FROM %s streams JOIN %s runs USING (connection, run)
          WHERE connection = %s AND stream = %s)
        SELECT count(*) FROM sent WHERE records > 0 AND run >= (
          SELECT coalesce(max(run), 0) FROM sent WHERE status = 'SUCCEEDED' AND started_at < %s)"""
            .formatted(
                database.table(Format.RUN_STREAMS),
                database.table(Format.RUNS),
                literal(connection),
                literal(stream.id()),
                literal(Instant.ofEpochSecond(generation + 1)));
    return generation > 0 && database.number(query) == 0;
  }
}
