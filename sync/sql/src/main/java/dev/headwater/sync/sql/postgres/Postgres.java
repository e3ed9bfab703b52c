package dev.headwater.sync.sql.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.Fence;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.PGCopyOutputStream;

final class Postgres extends Database {
  /** How the names of our indexes begin. */
  static final String INDEX = "_headwater_index_";

  private static final long EPOCH_MILLIS = Instant.parse("2000-01-01T00:00:00Z").toEpochMilli();
  private static final byte[] COPY_HEADER =
      "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
  private static final byte[] COPY_TRAILER = {-1, -1};
  private static final int ROW_HEADER_BYTES = 2 + 4 + 16 + 4 + 8 + 4;
  private static final String LOCK_HOLDER =
      """
      SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database
      WHERE locktype = 'advisory' AND datname = current_database()
        AND (CAST(classid AS BIGINT) << 32 | CAST(objid AS BIGINT)) = ?""";

  private final String schema;
  private final @Nullable Fence fence;

  Postgres(Connection connection, String name, @Nullable String schema, @Nullable Fence fence) {
    super(connection, name, new PostgresDialect());
    this.fence = fence;
    // With keep-alives, the server frees the lock of a machine that has vanished.
    execute(
        """
        SET TimeZone = 'UTC'; SET standard_conforming_strings = on; SET jit = off;
        SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10;
        SELECT set_config(name, '0', false) FROM pg_settings WHERE name = 'idle_session_timeout'""");
    if (fence != null) {
      // The name shows a successor who holds the lock. The limit frees what other connections wait
      // for.
      execute(
          """
          SELECT set_config('application_name', left(current_setting('application_name'), 24) || ?, false),
            set_config('idle_in_transaction_session_timeout', '5min', false)""",
          " " + fence);
    }
    try {
      execute("SET client_connection_check_interval = 1000");
    } catch (Failure olderOrWindows) {
      // Such a server ends a killed sync's statement before it frees the lock.
    }
    this.schema =
        schema == null ? texts("SELECT coalesce(current_schema(), 'public')").get(0) : schema;
  }

  @Override
  public String schema() {
    return schema;
  }

  @Override
  public String table(String schema, String table) {
    return quote(schema) + "." + quote(table);
  }

  @Override
  public void lock(String connectionName) {
    super.lock(connectionName);
    String encoding = texts("SHOW server_encoding").get(0);
    if (!encoding.equals("UTF8")) {
      throw Failure.config(
          null, this + " has the encoding " + encoding + "; create it with ENCODING 'UTF8'");
    }
    execute(PostgresDialect.TRY_CAST);
  }

  @Override
  protected boolean tryLock(String connectionName) {
    if (fence != null) {
      endPredecessor(connectionName, fence);
    }
    return number("SELECT CAST(pg_try_advisory_lock(?) AS INTEGER)", lockOf(connectionName)) == 1;
  }

  @Override
  public boolean isLocked(String connectionName) {
    return exists(LOCK_HOLDER, lockOf(connectionName));
  }

  /**
   * A frozen machine may still answer keep-alives, and so hold its lock for ever. Ending its
   * session rolls back its transaction, and leaves it nothing to commit with when it comes back.
   */
  private void endPredecessor(String connectionName, Fence own) {
    execute(
        """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE pid IN (%s) AND CAST(substring(application_name FROM ?) AS BIGINT) < ?"""
            .formatted(LOCK_HOLDER),
        lockOf(connectionName),
        " " + own.line() + "-([0-9]{1,18})$",
        own.place());
  }

  @Override
  public void lockSchema() {
    execute("SELECT pg_advisory_xact_lock(?)", hash("schema " + schema));
  }

  @Override
  public void append(String table, RawRows rows) {
    String sql =
        "COPY %s (_airbyte_ab_id, _airbyte_emitted_at, _airbyte_data) FROM STDIN (FORMAT binary)"
            .formatted(table(table));
    try {
      CopyIn copy = new PGCopyOutputStream(connection().unwrap(PGConnection.class), sql);
      try {
        send(rows, copy);
      } catch (RuntimeException | Error unreadable) {
        copy.cancelCopy();
        throw unreadable;
      }
    } catch (SQLException failed) {
      throw failure(failed);
    }
  }

  /** A row is its number of columns, and then each value after its length. */
  private static void send(RawRows rows, CopyIn copy) throws SQLException {
    ByteBuffer header = ByteBuffer.allocate(ROW_HEADER_BYTES);
    copy.writeToCopy(COPY_HEADER, 0, COPY_HEADER.length);
    rows.writeTo(
        (id, emittedAt, data) -> {
          header.clear().putShort((short) 3).putInt(16);
          header.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
          header.putInt(8).putLong((emittedAt - EPOCH_MILLIS) * 1000).putInt(data.length);
          copy.writeToCopy(header.array(), 0, ROW_HEADER_BYTES);
          copy.writeToCopy(data, 0, data.length);
        });
    copy.writeToCopy(COPY_TRAILER, 0, COPY_TRAILER.length);
    copy.endCopy();
  }

  @Override
  protected boolean canBeSwapped(String table) {
    return !alterations().hasDependents(table);
  }

  @Override
  public Alterations alterations() {
    return new PostgresAlterations(this);
  }

  @Override
  public void index(String table, String column, String method) {
    String name = indexName(table, column);
    // CREATE INDEX IF NOT EXISTS would take its lock either way.
    if (number("SELECT count(to_regclass(?))", table(schemaOf(table), name)) == 0) {
      execute("CREATE INDEX %s ON %s USING %s (%s)".formatted(name, table(table), method, column));
    }
  }

  /** Our indexes are found by their tables' names. */
  @Override
  public void rename(String table, String name) {
    super.rename(table, name);
    for (String column : List.of("_airbyte_ab_id", "_airbyte_unique_key")) {
      execute(
          "ALTER INDEX IF EXISTS %s RENAME TO %s"
              .formatted(
                  table(schemaOf(table), indexName(table, column)), indexName(name, column)));
    }
  }

  @Override
  public void identifyRows(String table) {
    if (lacksReplicaIdentity(table)) {
      execute("ALTER TABLE " + table(table) + " REPLICA IDENTITY FULL");
    }
  }

  @Override
  public void identifyRows(String table, String column) {
    if (lacksReplicaIdentity(table)) {
      String name = indexName(table, column);
      execute("DROP INDEX IF EXISTS " + table(schemaOf(table), name));
      execute("CREATE UNIQUE INDEX %s ON %s (%s)".formatted(name, table(table), column));
      execute("ALTER TABLE " + table(table) + " REPLICA IDENTITY USING INDEX " + name);
    }
  }

  private boolean lacksReplicaIdentity(String table) {
    String unidentified =
        """
        SELECT FROM pg_class WHERE oid = to_regclass(?) AND relreplident <> 'f' AND NOT EXISTS (
          SELECT FROM pg_index WHERE indrelid = pg_class.oid
            AND (indisreplident OR indisprimary AND relreplident = 'd'))""";
    return exists(unidentified, table(table)) && isPublished(table);
  }

  /** Runs a step of changing a column's type, which something of the user's may stand against. */
  void executeForNewType(String sql, String obstacle) {
    executeOrExplain(
        sql,
        SyncError.TYPE_CHANGE_BLOCKED,
        reason ->
            "a column's type changes, and %s (%s); the typed tables and all that is built on them are as they were, and catch up once you change or drop what is in the way"
                .formatted(obstacle, reason));
  }

  boolean isPublished(String table) {
    return exists(
        "SELECT FROM pg_publication_tables WHERE schemaname = ? AND tablename = ?",
        schemaOf(table),
        table);
  }

  private static String indexName(String table, String column) {
    return INDEX + Long.toHexString(hash(table + "\0" + column));
  }

  @Override
  public void analyze(String qualifiedTable) {
    execute("ANALYZE " + qualifiedTable);
  }

  @Override
  public void move(String table, String schema) {
    execute("ALTER TABLE " + table(table) + " SET SCHEMA " + quote(schema));
  }

  @Override
  protected boolean hasSchema(String schema) {
    return exists("SELECT FROM pg_namespace WHERE nspname = ?", schema);
  }

  private static long lockOf(String connectionName) {
    return hash("connection " + connectionName);
  }

  private static long hash(String text) {
    return UUID.nameUUIDFromBytes(("headwater " + text).getBytes(UTF_8)).getMostSignificantBits()
        >>> 1;
  }
}
