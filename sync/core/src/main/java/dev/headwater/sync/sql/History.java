package dev.headwater.sync.sql;

import static dev.headwater.sync.database.Database.literal;
import static dev.headwater.sync.database.Database.literals;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.headwater.run.Doubt;
import dev.headwater.sync.database.Database;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.store.RunRecord.StreamRun;
import dev.headwater.sync.store.SavedState;
import dev.headwater.sync.store.StoredStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one run into its connection's history, and reads histories. */
public final class History {

  private final Database database;
  private final String connection;

  private final long number;
  private final String thisRun;

  /** Records that a run has begun. Under the lock, any that seems to be running was killed. */
  History(Database database, String connection, RunRecord.Kind kind, Instant startedAt) {
    this.database = database;
    this.connection = connection;
    String ours = " WHERE connection = " + literal(connection);
    number = 1 + database.number("SELECT max(run) FROM " + database.table(Format.RUNS) + ours);
    thisRun = ours + " AND run = " + number;
    database.transaction(
        () -> {
          for (String table : List.of(Format.RUNS, Format.RUN_STREAMS)) {
            database.execute(
                "UPDATE %s SET status = 'INTERRUPTED'%s AND status = 'RUNNING'"
                    .formatted(database.table(table), ours));
          }
          insert(
              Format.RUNS, literals(connection, number, kind, Status.RUNNING, startedAt, null, ""));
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
        "DELETE FROM %s%s AND stream = %s"
            .formatted(database.table(Format.RUN_STREAMS), thisRun, literal(stream.stream())));
    insert(Format.RUN_STREAMS, values(stream, state));
  }

  /** The doubts of the earlier runs that read a part of the stream's unfinished attempt. */
  List<Doubt> doubtsOfAttempt(StoredStream stream) {
    return database
        .texts("SELECT doubts FROM " + database.table(Format.RUN_STREAMS) + inAttemptOf(stream))
        .stream()
        .flatMap(doubts -> StoredDoubts.read(stream.id().toString(), doubts).stream())
        .toList();
  }

  /** The attempt is read again from its start, so earlier doubts no longer speak against it. */
  void releaseDoubts(StoredStream stream) {
    database.execute(
        "UPDATE %s SET attempt = NULL%s"
            .formatted(database.table(Format.RUN_STREAMS), inAttemptOf(stream)));
  }

  void finish(RunRecord run, SavedState state) {
    database.transaction(
        () -> {
          database.execute("DELETE FROM " + database.table(Format.RUN_STREAMS) + thisRun);
          if (!run.streams().isEmpty()) {
            insert(
                Format.RUN_STREAMS,
                String.join(
                    "), (", run.streams().stream().map(stream -> values(stream, state)).toList()));
          }
          database.execute(
              "UPDATE %s SET status = %s, ended_at = %s, error = %s%s"
                  .formatted(
                      database.table(Format.RUNS),
                      literal(run.status()),
                      literal(run.endedAt()),
                      literal(run.error()),
                      thisRun));
        });
  }

  /**
   * Reads runs, oldest first.
   *
   * @param schema null for every schema
   * @param connection null for every connection
   * @param most how many of each connection's newest runs to read
   */
  public static List<RunRecord> read(
      Database database, @Nullable String schema, @Nullable String connection, int most) {
    List<RunRecord> runs = new ArrayList<>();
    for (String found : database.schemasWith(Format.VERSIONS)) {
      if (schema == null || found.equals(database.schema())) {
        runs.addAll(readSchema(database, found, connection, most));
      }
    }
    runs.sort(Comparator.comparing(RunRecord::startedAt));
    return runs;
  }

  /** The last good sync is always among them, since it says how fresh the tables are. */
  private static List<RunRecord> readSchema(
      Database database, String schema, @Nullable String connection, int most) {
    boolean hasDoubts = Format.versionOf(database, schema) >= Format.WITH_DOUBTS;
    String chosen =
        """
        (SELECT * FROM (
          SELECT *, max(run) OVER (PARTITION BY connection) AS newest,
            max(CASE WHEN status = 'SUCCEEDED' AND kind <> 'BACKFILL' THEN run END)
              OVER (PARTITION BY connection) AS good
          FROM %s WHERE %s) numbered
        WHERE run > newest - %s OR run = good) runs"""
            .formatted(
                database.table(schema, Format.RUNS),
                connection == null ? "TRUE" : "connection = " + literal(connection),
                most);
    Set<String> running =
        database.texts("SELECT connection FROM " + chosen + " WHERE status = 'RUNNING'").stream()
            .filter(database::isLocked)
            .collect(toSet());
    Map<String, List<StreamRun>> streams =
        database
            .query(
                "SELECT streams.* FROM %s streams JOIN %s USING (connection, run) ORDER BY stream"
                    .formatted(database.table(schema, Format.RUN_STREAMS), chosen),
                row -> Map.entry(runOf(row), readStream(row, running, hasDoubts)))
            .stream()
            .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
    return database.query(
        "SELECT * FROM " + chosen + " ORDER BY run",
        row -> {
          OffsetDateTime endedAt = row.getObject("ended_at", OffsetDateTime.class);
          return new RunRecord(
              row.getString("connection"),
              schema,
              row.getLong("run"),
              RunRecord.Kind.valueOf(row.getString("kind")),
              statusOf(row, running),
              row.getObject("started_at", OffsetDateTime.class).toInstant(),
              endedAt == null ? null : endedAt.toInstant(),
              row.getString("error"),
              streams.getOrDefault(runOf(row), List.of()));
        });
  }

  private static String runOf(ResultSet row) throws SQLException {
    return row.getLong("run") + " " + row.getString("connection");
  }

  /** A run that was killed could not say so, but its lock is free. */
  private static Status statusOf(ResultSet row, Set<String> running) throws SQLException {
    Status stored = Status.valueOf(row.getString("status"));
    return stored == Status.RUNNING && !running.contains(row.getString("connection"))
        ? Status.INTERRUPTED
        : stored;
  }

  private static StreamRun readStream(ResultSet row, Set<String> running, boolean hasDoubts)
      throws SQLException {
    return new StreamRun(
        row.getString("stream"),
        statusOf(row, running),
        row.getLong("records"),
        row.getLong("bytes"),
        Duration.ofMillis(row.getLong("duration_ms")),
        row.getLong("misfits"),
        StoredDoubts.read(row.getString("stream"), hasDoubts ? row.getString("doubts") : null));
  }

  private String values(StreamRun stream, SavedState state) {
    return literals(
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

  private String inAttemptOf(StoredStream stream) {
    return " WHERE connection = %s AND stream = %s AND attempt = %s"
        .formatted(literal(connection), literal(stream.id()), stream.position().attemptFrom());
  }

  private static @Nullable Long attemptOf(String stream, SavedState state) {
    return state.streams().values().stream()
        .filter(stored -> stored.position().inAttempt() && stored.id().toString().equals(stream))
        .map(stored -> stored.position().attemptFrom())
        .findFirst()
        .orElse(null);
  }

  private void insert(String table, String values) {
    database.execute("INSERT INTO " + database.table(table) + " VALUES (" + values + ")");
  }
}
