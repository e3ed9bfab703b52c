package dev.headwater.sync.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The runs that a destination remembers, of all its connections. */
public interface RunHistory {
  /**
   * Reads runs, oldest first. A connection's last good sync is always among them.
   *
   * @param connection null for every connection
   * @param limit how many of each connection's newest runs to read
   */
  List<RunRecord> read(@Nullable String connection, int limit);

  /** The tables of each connection. A destination that is no database has none. */
  default List<SyncedTables> tables() {
    return List.of();
  }

  /** Marks a run that has ended as failed, since what had to follow it did. Its streams stay. */
  void fail(RunRecord run, String error);

  /** Removes a connection's state and history, but no rows. */
  Forgotten forget(String connection);

  /** The schema that had a connection, and the state that its streams shared. */
  record Forgotten(String schema, @Nullable Object sharedState) {}
}
