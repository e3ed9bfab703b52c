package dev.headwater.sync.store;

import static dev.headwater.sync.database.Database.literal;

import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.database.Database;
import java.time.Instant;

/** What the history tells of the rows in a destination command, which cannot be asked. */
public final class Deliveries {
  private Deliveries() {}

  /**
   * Whether the stream's rows were replaced, and it has had no record since that read began. Its
   * generation says when that was, and one that does not follow the clock makes every run count.
   */
  public static boolean leftEmpty(Store store, StreamId stream) {
    long generation = store.get(stream).position().refreshedFrom();
    Database database = store.database();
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
                literal(store.connection()),
                literal(stream),
                literal(Instant.ofEpochSecond(generation + 1)));
    return generation > 0 && database.number(query) == 0;
  }
}
