package dev.headwater.sync.sql;

import dev.headwater.failure.Failure;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.duckdb.DuckDbFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Copies a DuckDB file, so that a connection of another name goes on from its state. */
public final class DuckDbCopy {
  private DuckDbCopy() {}

  /** The copy appears whole or not at all. No sync of this process may be writing the source. */
  public static void make(Path source, String connection, Path target, String successor) {
    Path draft = target.resolveSibling("draft_" + target.getFileName());
    try {
      // Opening it waits for any other process, and the checkpoint leaves nothing in its log.
      try (Database database = new DuckDbFile(source).open(null)) {
        database.execute("CHECKPOINT");
        Files.copy(source, draft, StandardCopyOption.REPLACE_EXISTING);
      }
      try (Database database = new DuckDbFile(draft).open(null)) {
        database.transaction(() -> rename(database, connection, successor));
      }
      Files.move(draft, target);
    } catch (IOException failed) {
      throw Failure.config(
          null, "the database cannot be copied to " + target + " (" + failed + ")");
    }
  }

  /** A stream's table may have such a column too, but only beside a row's id. */
  private static void rename(Database database, String connection, String successor) {
    String bookkeeping =
        """
        SELECT table_name FROM duckdb_columns() WHERE schema_name = current_schema() AND column_name = 'connection'
        EXCEPT SELECT table_name FROM duckdb_columns() WHERE column_name = '_airbyte_ab_id'""";
    for (String table : database.texts(bookkeeping)) {
      database.execute(
          "UPDATE " + database.table(table) + " SET connection = ? WHERE connection = ?",
          successor,
          connection);
    }
  }
}
