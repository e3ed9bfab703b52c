package dev.headwater.sync.capture.postgres;

import dev.headwater.sync.capture.testing.Patience;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.Queries;
import dev.headwater.testkit.PostgresServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A new database on a server that has logical decoding. Closing it drops its slots. */
public final class PostgresSource implements AutoCloseable {
  private static PostgresServer shared;

  private final PostgresServer server;
  private final Path folder;
  private final String name;

  public PostgresSource(Path folder) {
    this(sharedServer(), folder);
  }

  PostgresSource(PostgresServer server, Path folder) {
    this.server = server;
    this.folder = folder;
    this.name = server.createDatabase(folder);
  }

  /** For a test that restarts it, or changes its settings. */
  static PostgresServer newServer() {
    return PostgresServer.startAnother(
        "-c wal_level=logical -c max_replication_slots=40 -c max_wal_senders=40");
  }

  private static synchronized PostgresServer sharedServer() {
    if (shared == null) {
      shared = newServer();
    }
    return shared;
  }

  /** The password is {@link PostgresServer#PASSWORD}. */
  public String url() {
    return server.url(name);
  }

  public Pipeline toDuckDb() {
    return Pipeline.toDuckDb(url(), folder);
  }

  public Pipeline toPostgres() {
    return Pipeline.toPostgres(url(), folder);
  }

  public Connection connect() throws SQLException {
    return server.connect(name);
  }

  /** Each statement commits by itself. Returns the rows of the last. */
  public List<String> run(String... statements) {
    return Queries.rows(this::connect, statements);
  }

  public List<String> slots() {
    return run("SELECT slot_name FROM pg_replication_slots WHERE database = current_database()");
  }

  void awaitFreeSlots() {
    Patience.until(
        () -> "the slots to be free",
        () ->
            run("SELECT 1 FROM pg_replication_slots WHERE database = current_database() AND active")
                .isEmpty());
  }

  @Override
  public void close() {
    dropSlots();
  }

  public void dropSlots() {
    awaitFreeSlots();
    slots().forEach(slot -> run("SELECT pg_drop_replication_slot('" + slot + "')"));
  }
}
