package dev.headwater.sync.sql.store;

import dev.headwater.run.Doubt;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.store.RunRecord.StreamRun;
import dev.headwater.sync.store.SavedState;
import dev.headwater.sync.store.StoredStream;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one run into its connection's history, and asks that about the runs before it. */
final class RunWriter {
  private static final String OF_RUN = " WHERE connection = ? AND run = ?";
  private static final String OF_ATTEMPT = " WHERE connection = ? AND stream = ? AND attempt = ?";

  private final Database database;
  private final String connection;
  private final String runs;
  private final String runStreams;
  private final long number;

  /** Records that a run has begun. Under the lock, any that seems to be running was killed. */
  RunWriter(Database database, String connection, RunRecord.Kind kind, Instant startedAt) {
    this.database = database;
    this.connection = connection;
    runs = database.table(StoreFormat.RUNS);
    runStreams = database.table(StoreFormat.RUN_STREAMS);
    number =
        1 + database.number("SELECT max(run) FROM " + runs + " WHERE connection = ?", connection);
    database.transaction(
        () -> {
          for (String table : List.of(runs, runStreams)) {
            database.execute(
                "UPDATE " + table + " SET status = ? WHERE connection = ? AND status = ?",
                Status.INTERRUPTED,
                connection,
                Status.RUNNING);
          }
          database.insert(
              StoreFormat.RUNS, connection, number, kind, Status.RUNNING, startedAt, null, "");
        });
  }

  long number() {
    return number;
  }

  /**
   * Belongs in the transaction that commits the records, so that a killed run's counts are right.
   */
  void update(StreamRun stream, SavedState state) {
    database.execute(
        "DELETE FROM " + runStreams + OF_RUN + " AND stream = ?",
        connection,
        number,
        stream.stream());
    insert(stream, state);
  }

  void finish(RunRecord run, SavedState state) {
    database.transaction(
        () -> {
          database.execute("DELETE FROM " + runStreams + OF_RUN, connection, number);
          run.streams().forEach(stream -> insert(stream, state));
          database.execute(
              "UPDATE " + runs + " SET status = ?, ended_at = ?, error = ?" + OF_RUN,
              run.status(),
              run.endedAt(),
              run.error(),
              connection,
              number);
        });
  }

  List<Doubt> doubtsOfAttempt(StoredStream stream) {
    return database
        .texts("SELECT doubts FROM " + runStreams + OF_ATTEMPT, attemptKey(stream))
        .stream()
        .flatMap(doubts -> StoredDoubts.read(stream.id().toString(), doubts).stream())
        .toList();
  }

  void releaseDoubts(StoredStream stream) {
    database.execute(
        "UPDATE " + runStreams + " SET attempt = NULL" + OF_ATTEMPT, attemptKey(stream));
  }

  /**
   * Whether the stream's rows were replaced, and it has had no record since that read began. Its
   * generation says when that was, and one that does not follow the clock makes every run count.
   */
  boolean wasLeftEmpty(StoredStream stream) {
    long generation = stream.position().refreshedFrom();
    String query =
        """
        WITH sent AS (
          SELECT run, started_at, streams.status, records
          FROM %s streams JOIN %s runs USING (connection, run)
          WHERE connection = ? AND stream = ?)
        SELECT count(*) FROM sent WHERE records > 0 AND run >= (
          SELECT coalesce(max(run), 0) FROM sent WHERE status = 'SUCCEEDED' AND started_at < ?)"""
            .formatted(runStreams, runs);
    return generation > 0
        && database.number(query, connection, stream.id(), Instant.ofEpochSecond(generation + 1))
            == 0;
  }

  private void insert(StreamRun stream, SavedState state) {
    database.insert(
        StoreFormat.RUN_STREAMS,
        connection,
        number,
        stream.stream(),
        stream.status(),
        stream.records(),
        stream.bytes(),
        stream.duration().toMillis(),
        stream.misfits(),
        StoredDoubts.write(stream.doubts()),
        stream.doubts().isEmpty() ? null : attemptOf(stream.stream(), state));
  }

  private Object[] attemptKey(StoredStream stream) {
    return new Object[] {connection, stream.id(), stream.position().attemptFrom()};
  }

  private static @Nullable Long attemptOf(String stream, SavedState state) {
    return state.streams().values().stream()
        .filter(stored -> stored.position().inAttempt() && stored.id().toString().equals(stream))
        .map(stored -> stored.position().attemptFrom())
        .findFirst()
        .orElse(null);
  }
}
