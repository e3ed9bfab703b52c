package dev.headwater.sync.sql.database;

import org.jspecify.annotations.Nullable;

/** Where a database is. Its {@code toString} holds no password. */
public interface DatabaseAddress {
  /** Whether opening makes no new file. Throws if the address could never be opened. */
  default boolean exists() {
    return true;
  }

  /**
   * Connects. A DuckDB file is made if it is missing.
   *
   * @param schema null for the database's own
   */
  Database open(@Nullable String schema);

  /** Connects in order to look only. */
  default Database openToRead(@Nullable String schema) {
    return open(schema);
  }
}
