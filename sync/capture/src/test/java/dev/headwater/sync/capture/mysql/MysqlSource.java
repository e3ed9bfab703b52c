package dev.headwater.sync.capture.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.Queries;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A new database, and a user of the same name who has only the privileges that a sync needs. */
final class MysqlSource {
  static final String PASSWORD = "s3cr@t/p:ss+";

  private static final AtomicInteger DATABASES = new AtomicInteger();

  private final Flavour flavour;
  private final RealServer server;
  private final Path folder;
  private final String name = "shop" + DATABASES.incrementAndGet();

  MysqlSource(Flavour flavour, Path folder) {
    this.flavour = flavour;
    this.server = RealServer.of(flavour);
    this.folder = folder;
    Queries.rows(
        () -> server.connect(""),
        "CREATE DATABASE " + name,
        "CREATE USER %s IDENTIFIED BY '%s'".formatted(name, PASSWORD),
        "GRANT SELECT ON %1$s.* TO %1$s".formatted(name),
        "GRANT REPLICATION SLAVE, REPLICATION CLIENT%s ON *.* TO %s"
            .formatted(flavour.choose(", PROCESS", ""), name));
  }

  /** One with three orders. */
  static MysqlSource shop(Flavour flavour, Path folder) {
    MysqlSource source = new MysqlSource(flavour, folder);
    source.run(
        "CREATE TABLE orders (id int PRIMARY KEY, note varchar(40) DEFAULT 'none')",
        "INSERT INTO orders VALUES (1, 'one'), (2, 'two'), (3, 'three')");
    return source;
  }

  String name() {
    return name;
  }

  RealServer server() {
    return server;
  }

  String url() {
    return "%s://%s:%s@127.0.0.1:%s/%s"
        .formatted(flavour.scheme(), name, PASSWORD, server.port(), name);
  }

  Pipeline toPostgres() {
    return Pipeline.toPostgres(url(), folder);
  }

  /** One that has had its first sync. */
  Pipeline synced() {
    Pipeline pipeline = toPostgres();
    pipeline.sync().succeeds();
    return pipeline;
  }

  Connection connect() throws SQLException {
    return server.connect(name);
  }

  /** All run in one session, where each commits by itself. Returns the rows of the last. */
  List<String> run(String... statements) {
    return Queries.rows(this::connect, statements);
  }

  void assertSame(Pipeline pipeline, String query) {
    assertThat(pipeline.rows(query)).isEqualTo(run(query));
  }

  void assertSameOrders(Pipeline pipeline) {
    assertSame(pipeline, "SELECT id, note FROM orders ORDER BY id");
  }
}
