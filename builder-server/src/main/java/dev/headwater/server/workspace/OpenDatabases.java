package dev.headwater.server.workspace;

import java.util.function.Supplier;

/** What holds synced databases open. DuckDB finds a database's log by path, so none may move. */
public interface OpenDatabases {
  /**
   * Makes a change while the databases of a connector or an environment, given by its id, are
   * closed. Their syncs then go on, unless the change took their environment away.
   */
  <T> T whileClosed(String id, Supplier<T> change);
}
