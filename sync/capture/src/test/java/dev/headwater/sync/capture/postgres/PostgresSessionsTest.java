package dev.headwater.sync.capture.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Patience;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.Queries;
import dev.headwater.sync.capture.testing.RunningSync;
import dev.headwater.testkit.PostgresServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Databases with unusual names and settings, and sessions that have to wait. */
@Tag("full")
@Timeout(600)
class PostgresSessionsTest {
  @TempDir Path folder;
  private PostgresSource source;

  @BeforeEach
  void openShop() {
    source = new PostgresSource(folder);
    source.run("CREATE TABLE items (id int PRIMARY KEY)", "INSERT INTO items VALUES (1)");
  }

  @AfterEach
  void closeShop() {
    source.close();
  }

  @Test
  void theRolesTimeoutsEndNoSession() throws SQLException {
    String options = "?options=-c%20statement_timeout%3D1s%20-c%20idle_session_timeout%3D1s";
    Pipeline pipeline = Pipeline.toPostgres(source.url() + options, folder);
    pipeline.sync().succeeds();
    source.run("CREATE TABLE later (id int PRIMARY KEY)");

    try (Connection session = source.connect();
        Statement writer = session.createStatement()) {
      session.setAutoCommit(false);
      writer.execute("INSERT INTO later VALUES (1)");
      try (RunningSync sync = pipeline.start()) {
        sync.await("the wait", () -> sync.output().contains("the snapshot waits"));
        writer.execute("INSERT INTO items VALUES (2)");
        session.commit();
        sync.awaitEnd().succeeds();
      }
    }
    assertThat(pipeline.rows("SELECT id FROM items ORDER BY id")).containsExactly("1", "2");
  }

  @Test
  void aRunThatIsKilledWhileItsSlotWaitsLeavesNone() throws SQLException {
    try (Connection session = source.connect();
        Statement writer = session.createStatement()) {
      session.setAutoCommit(false);
      writer.execute("INSERT INTO items VALUES (2)");
      try (RunningSync sync = source.toPostgres().start()) {
        sync.await("the wait", () -> sync.output().contains("the new replication slot waits"));
      }
      Patience.until(() -> "the slot to go", () -> source.slots().isEmpty());
      session.commit();
    }
    assertThat(source.slots()).isEmpty();
  }

  @Test
  void aReadOnlyUserIsGivenThePublicationsStatement() {
    String options = "?options=-c%20default_transaction_read_only%3Don";
    Pipeline pipeline = Pipeline.toPostgres(source.url() + options, folder).with("slot", "1st");
    String statement =
        "CREATE PUBLICATION \"1st\" FOR TABLE ONLY \"public\".\"items\" WITH (publish_via_partition_root = true)";

    pipeline.sync("--dry-run").failsSaying(statement);
    source.run(statement);
    pipeline.sync().succeeds();
    source.run("INSERT INTO items VALUES (2)");
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT id FROM items ORDER BY id")).containsExactly("1", "2");
  }

  @Test
  void aSlotMayBeNamedLikeAKeyword() {
    Pipeline pipeline = source.toPostgres().with("slot", "user");
    pipeline.sync().succeeds();
    source.run("INSERT INTO items VALUES (2)");
    pipeline.sync().succeeds();

    assertThat(pipeline.rows("SELECT id FROM items ORDER BY id")).containsExactly("1", "2");
    pipeline.sync("--drop-slot").succeeds();
    assertThat(source.run("SELECT pubname FROM pg_publication")).isEmpty();
  }

  @Test
  void aDatabaseNameThatTheLogCannotTakeIsRefusedBeforeASlotIsMade() {
    String name = source.run("SELECT current_database()").get(0);
    try (PostgresSource other = new PostgresSource(folder)) {
      other.run("CREATE DATABASE \"" + name + "+\" TEMPLATE " + name);
      Pipeline pipeline = Pipeline.toPostgres(source.url() + "%2B", folder);

      pipeline.sync().failsSaying("whose name has +");
      pipeline.sync("--no-log").succeeds();
      other.run("DROP DATABASE \"" + name + "+\" WITH (FORCE)");
    }
  }

  @Test
  void bytesThatAreNoTextAreRefusedWithTheirTable() {
    String name = source.run("SELECT current_database()").get(0) + "_ascii";
    source.run("CREATE DATABASE " + name + " ENCODING 'SQL_ASCII' TEMPLATE template0");
    String url = source.url() + "_ascii";
    Queries.rows(
        () ->
            DriverManager.getConnection(
                url.replace("postgresql://tester@", "jdbc:postgresql://"),
                "tester",
                PostgresServer.PASSWORD),
        "CREATE TABLE notes AS SELECT convert_from('\\xe9', 'SQL_ASCII') AS body");

    Pipeline.toPostgres(url, folder).sync().failsSaying("reading notes: invalid byte sequence");
  }

  @Test
  void aTablesOwnChangeFieldsAreNotOverwritten() {
    source.run("ALTER TABLE items ADD _ab_cdc_lsn text DEFAULT 'its own'");
    Pipeline pipeline = source.toPostgres();

    pipeline.sync().succeedsSaying("begin with _ab_cdc_");
    assertThat(pipeline.rows("SELECT _ab_cdc_lsn FROM items")).containsExactly("its own");
  }

  /** From version 18 on, the server refuses to update such a table once it is published. */
  @Test
  void aFullIdentityWithAGeneratedColumnStaysWritable() {
    source.run(
        "ALTER TABLE items ADD twice int GENERATED ALWAYS AS (2 * id) STORED, REPLICA IDENTITY FULL");
    if (source
        .run("SELECT 1 WHERE current_setting('server_version_num')::int < 180000")
        .isEmpty()) {
      source.toPostgres().sync().failsSaying("ALTER TABLE items REPLICA IDENTITY DEFAULT;");
    } else {
      source.toPostgres().sync().succeeds();
    }

    assertThat(source.run("UPDATE items SET id = 2 RETURNING twice")).containsExactly("4");
  }

  @Test
  void anEmptyDatabaseIsNamedAsTheCause() {
    source.run("DROP TABLE items");

    source.toPostgres().sync().failsSaying("the database has no tables to offer");
  }
}
