package dev.headwater.sync.sql.database;

import java.sql.SQLException;
import java.util.UUID;

/** Rows on their way into a raw table. */
public interface RawRows {
  void writeTo(Writer writer) throws SQLException;

  /** Takes one row at a time. */
  interface Writer {
    /** The time is in milliseconds since 1970, and the data is a JSON object in UTF-8. */
    void write(UUID id, long emittedAt, byte[] data) throws SQLException;
  }
}
