package dev.headwater.sync.capture.postgres;

import dev.headwater.failure.Failure;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The replication slot that keeps the log for one connection. A place is an LSN as a number. */
record Slot(Sessions sessions, String name, Ticker ticker) {
  private static final Duration POLL = Duration.ofMillis(20);

  /**
   * What the server says of it.
   *
   * @param user the process that reads it; 0 if none does
   * @param isOurKind whether it is for this database and for pgoutput
   */
  record Status(long confirmed, boolean isLost, int user, boolean isOurKind) {}

  @Nullable Status status() {
    List<Status> found =
        sessions.query(
            """
            SELECT confirmed_flush_lsn - '0/0',
              wal_status = 'lost' OR restart_lsn IS NULL OR to_jsonb(s) ->> 'invalidation_reason' IS NOT NULL,
              active_pid, database = current_database() AND plugin = 'pgoutput'
            FROM pg_replication_slots s WHERE slot_name = ?""",
            row -> new Status(row.getLong(1), row.getBoolean(2), row.getInt(3), row.getBoolean(4)),
            name);
    return found.isEmpty() ? null : found.get(0);
  }

  /** The server takes a moment to notice that a killed run has gone. */
  @Nullable Status awaitFree(Duration patience) {
    long start = ticker.nanos();
    Status status = status();
    while (status != null && status.user() != 0) {
      if (ticker.since(start).compareTo(patience) > 0) {
        throw new Failure(
            SyncError.BUSY,
            null,
            "the server's process %s is reading the replication slot %s; each reader needs its own \"slot\""
                .formatted(status.user(), name));
      }
      ticker.sleep(POLL);
      status = status();
    }
    return status;
  }

  /** The database's other slots that Headwater has named, and that nothing is reading. */
  List<String> idleOthers() {
    return sessions.texts(
        """
        SELECT slot_name FROM pg_replication_slots WHERE database = current_database()
          AND slot_name ~ '^headwater_' AND slot_name <> ? AND NOT active ORDER BY 1""",
        name);
  }

  /** Waits for the transactions that are open, and returns the place after which it has all. */
  long create() {
    return number(
        "SELECT lsn - '0/0' FROM pg_create_logical_replication_slot(?, 'pgoutput')", name);
  }

  void drop() {
    sessions.texts("SELECT pg_drop_replication_slot(?)", name);
  }

  /**
   * It must be free. The server lets go of the log only up to a place that was confirmed before.
   */
  void confirm(long place) {
    sessions.texts("SELECT pg_replication_slot_advance(?, ?::pg_lsn)", name, spell(place));
  }

  @Nullable Long retainedBytes() {
    List<Long> bytes =
        sessions.query(
            """
            SELECT pg_current_wal_lsn() - restart_lsn FROM pg_replication_slots
            WHERE slot_name = ? AND restart_lsn IS NOT NULL""",
            row -> row.getLong(1),
            name);
    return bytes.isEmpty() ? null : bytes.get(0);
  }

  long endOfLog() {
    return number("SELECT pg_current_wal_lsn() - '0/0'");
  }

  /** Writes a transaction that every slot of this database gets, and that changes no table. */
  long mark() {
    return number("SELECT pg_logical_emit_message(true, 'headwater', '') - '0/0'");
  }

  static String dropStatement(String name) {
    return "SELECT pg_drop_replication_slot('" + name + "');";
  }

  static String spell(long place) {
    return "%X/%X".formatted(place >>> 32, place & 0xffffffffL);
  }

  private long number(String sql, Object... parameters) {
    return sessions.query(sql, row -> row.getLong(1), parameters).get(0);
  }
}
