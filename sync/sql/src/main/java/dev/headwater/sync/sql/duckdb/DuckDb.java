package dev.headwater.sync.sql.duckdb;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Database;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** DuckDB locks its file against other processes, so only this one's syncs need keeping apart. */
final class DuckDb extends Database {
  /** The session that holds each file's lock of a connection. */
  private static final Map<List<String>, DuckDb> LOCKS = new ConcurrentHashMap<>();

  private final String file;
  private final String catalog;
  private final String schema;

  private DuckDb(DuckDBConnection connection, Path path, @Nullable String schema) {
    super(connection, path.toString(), new DuckDbDialect());
    execute("SET TimeZone = 'UTC'");
    // At the usual 16 MiB, each commit of a bulk load compresses the last row group anew.
    execute("SET wal_autocheckpoint = '256MiB'");
    catalog = texts("SELECT current_database()").get(0);
    file =
        texts("SELECT coalesce(path, '') FROM duckdb_databases() WHERE database_name = ?", catalog)
            .get(0);
    // Given a CSV, JSON or Parquet file, DuckDB opens a database in memory with a view of it.
    if (file.isEmpty()) {
      close();
      throw Failure.config(Location.of(path.toString()), "this is not a DuckDB database");
    }
    this.schema = schema == null ? "main" : spell(schema);
  }

  static DuckDb open(Path file, @Nullable String schema, boolean readOnly) {
    List<DuckDBConnection> opened = new ArrayList<>();
    awaitLock(
        () -> tryToConnect(file, readOnly, opened),
        file + " is in use by another sync or program; DuckDB lets one process write at a time");
    return new DuckDb(opened.get(0), file, schema);
  }

  private static boolean tryToConnect(Path file, boolean readOnly, List<DuckDBConnection> opened) {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("preserve_insertion_order", "false");
    DuckDbLibrary.await();
    try {
      // The URI spells the path right in any locale.
      String url = "jdbc:duckdb:" + file.toUri().getPath();
      return opened.add(DuckDBConnection.newConnection(url, readOnly, null, settings));
    } catch (SQLException refused) {
      if (reason(refused).contains("Could not set lock")) {
        return false;
      }
      throw Failure.config(Location.of(file.toString()), reason(refused));
    }
  }

  @Override
  public Alterations alterations() {
    return new DuckDbAlterations(this);
  }

  // Until an insert has loaded a unique index, a deleted row's value still counts as taken.
  @Override
  public void prepareToReplaceRows(String table) {
    if (!canBeSwapped(table)) {
      execute("INSERT INTO %1$s SELECT * FROM %1$s WHERE FALSE".formatted(table(table)));
    }
  }

  @Override
  protected boolean canBeSwapped(String table) {
    return new DuckDbAlterations(this).indexes(table).isEmpty();
  }

  @Override
  public String schema() {
    return schema;
  }

  // The catalog is named after the file, and would be taken for a schema of the same name.
  @Override
  public String table(String schema, String table) {
    return quote(catalog) + "." + quote(schema) + "." + quote(table);
  }

  @Override
  protected boolean tryLock(String connectionName) {
    return LOCKS.putIfAbsent(List.of(file, connectionName), this) == null;
  }

  @Override
  public boolean isLocked(String connectionName) {
    return LOCKS.containsKey(List.of(file, connectionName));
  }

  @Override
  public void lockSchema() {
    // Of two transactions that make the same table, DuckDB fails the second.
  }

  @Override
  public void append(String table, RawRows rows) {
    try (DuckDBAppender appender =
        ((DuckDBConnection) connection()).createAppender(catalog, schemaOf(table), table)) {
      rows.writeTo(
          (id, emittedAt, data) ->
              appender
                  .beginRow()
                  .append(id)
                  .appendEpochMicros(emittedAt * 1000)
                  .append(data)
                  .endRow());
      // Closing would swallow an error.
      appender.flush();
    } catch (SQLException failed) {
      throw failure(failed);
    }
  }

  @Override
  protected boolean hasSchema(String schema) {
    return spellingOf(schema).isPresent();
  }

  @Override
  public String spell(String schema) {
    return spellingOf(schema).orElse(schema);
  }

  @Override
  public void move(String table, String schema) {
    execute("CREATE TABLE " + table(schema, table) + " AS SELECT * FROM " + table(table));
    drop(table);
  }

  @Override
  public void close() {
    super.close();
    LOCKS.values().remove(this);
  }

  private Optional<String> spellingOf(String given) {
    String query =
        "SELECT schema_name FROM duckdb_schemas() WHERE database_name = ? AND lower(schema_name) = lower(?)";
    return texts(query, catalog, given).stream().findFirst();
  }
}
