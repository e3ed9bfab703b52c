package dev.headwater.sync.sql.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.DatabaseAddress;
import dev.headwater.sync.store.RunHistory;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.store.RunRecord.StreamRun;
import dev.headwater.sync.store.SyncedTables;
import dev.headwater.value.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runs in a database. A null schema stands for all of them. */
public record SqlHistory(DatabaseAddress address, @Nullable String schema) implements RunHistory {
  @Override
  public List<RunRecord> read(@Nullable String connection, int limit) {
    try (Database database = address.openToRead(schema)) {
      return read(database, schema, connection, limit);
    }
  }

  /** Reads through a session that is open already. */
  public static List<RunRecord> read(
      Database database, @Nullable String schema, @Nullable String connection, int limit) {
    return schemasIn(database, schema).stream()
        .flatMap(found -> readSchema(database, found, connection, limit).stream())
        .sorted(Comparator.comparing(RunRecord::startedAt))
        .toList();
  }

  @Override
  public List<SyncedTables> tables() {
    if (!address.exists()) {
      return List.of();
    }
    try (Database database = address.openToRead(schema)) {
      return schemasIn(database, schema).stream()
          .flatMap(found -> new TableDescriptions(database, found).all().stream())
          .toList();
    }
  }

  @Override
  public void fail(RunRecord run, String error) {
    try (Database database = address.open(schema)) {
      RawSchema.follow(database);
      database.execute(
          "UPDATE %s SET status = ?, error = ? WHERE connection = ? AND run = ?"
              .formatted(database.table(StoreFormat.RUNS)),
          Status.FAILED,
          error,
          run.connection(),
          run.number());
    }
  }

  @Override
  public Forgotten forget(String connection) {
    String found;
    // Opening to write would make a file that is missing.
    try (Database database = address.openToRead(schema)) {
      found = Connections.schemaOf(database, schemasIn(database, schema), connection);
    }
    try (Database database = address.open(found)) {
      database.lock(connection);
      RawSchema.follow(database);
      List<String> shared =
          database.texts(
              "SELECT shared_state FROM %s WHERE connection = ?"
                  .formatted(database.table(StoreFormat.CONNECTIONS)),
              connection);
      Connections.forget(database, connection);
      return new Forgotten(found, shared.isEmpty() ? null : readable(shared.get(0)));
    }
  }

  /** A damaged state is a reason to forget a connection, and must not prevent it. */
  private static @Nullable Object readable(String state) {
    try {
      return Json.parse(state);
    } catch (JsonProcessingException damaged) {
      return null;
    }
  }

  /** Those that hold bookkeeping tables. */
  private static List<String> schemasIn(Database database, @Nullable String schema) {
    return database.schemasWith(StoreFormat.VERSIONS).stream()
        .filter(
            found -> schema == null || found.equals(RawSchema.homeOf(database, database.schema())))
        .toList();
  }

  /** The last good sync is always among them, since it says how fresh the tables are. */
  private static List<RunRecord> readSchema(
      Database database, String schema, @Nullable String connection, int limit) {
    boolean hasDoubts = StoreFormat.versionOf(database, schema) >= StoreFormat.WITH_DOUBTS;
    String chosen =
        """
        (SELECT * FROM (
          SELECT *, max(run) OVER (PARTITION BY connection) AS newest,
            max(CASE WHEN status = 'SUCCEEDED' AND kind <> 'BACKFILL' THEN run END)
              OVER (PARTITION BY connection) AS good
          FROM %s WHERE connection = coalesce(?, connection)) numbered
        WHERE run > newest - ? OR run = good) runs"""
            .formatted(database.table(schema, StoreFormat.RUNS));
    String served = RawSchema.servedBy(database, schema);
    String unfinished = "SELECT connection FROM " + chosen + " WHERE status = 'RUNNING'";
    List<String> running =
        database.texts(unfinished, connection, limit).stream().filter(database::isLocked).toList();
    Map<String, List<StreamRun>> streams = new HashMap<>();
    database.query(
        "SELECT streams.* FROM %s streams JOIN %s USING (connection, run) ORDER BY stream"
            .formatted(database.table(schema, StoreFormat.RUN_STREAMS), chosen),
        row ->
            streams
                .computeIfAbsent(runOf(row), unused -> new ArrayList<>())
                .add(readStream(row, running, hasDoubts)),
        connection,
        limit);
    return database.query(
        "SELECT * FROM " + chosen + " ORDER BY run",
        row -> {
          OffsetDateTime endedAt = row.getObject("ended_at", OffsetDateTime.class);
          return new RunRecord(
              row.getString("connection"),
              served,
              row.getLong("run"),
              RunRecord.Kind.valueOf(row.getString("kind")),
              statusOf(row, running),
              row.getObject("started_at", OffsetDateTime.class).toInstant(),
              endedAt == null ? null : endedAt.toInstant(),
              row.getString("error"),
              streams.getOrDefault(runOf(row), List.of()));
        },
        connection,
        limit);
  }

  private static String runOf(ResultSet row) throws SQLException {
    return row.getLong("run") + " " + row.getString("connection");
  }

  /** A run that was killed could not say so, but its lock is free. */
  private static Status statusOf(ResultSet row, List<String> running) throws SQLException {
    Status stored = Status.valueOf(row.getString("status"));
    return stored == Status.RUNNING && !running.contains(row.getString("connection"))
        ? Status.INTERRUPTED
        : stored;
  }

  private static StreamRun readStream(ResultSet row, List<String> running, boolean hasDoubts)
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
}
