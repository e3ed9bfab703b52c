package dev.headwater.sync.capture.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.testing.Outcome;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.testkit.PostgresServer;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server that is not ready is told so with statements, and these tests run them. */
@Tag("full")
@Timeout(300)
class PostgresSetupTest {
  private static final Pattern CURE = Pattern.compile("(?m)^error: .*? Fix: (.*;)$");

  @TempDir Path folder;

  @Test
  void aServerWithoutLogicalDecodingNamesTheSetting() {
    try (PostgresSource source = new PostgresSource(PostgresServer.get(), folder)) {
      source.run("CREATE TABLE orders (id int PRIMARY KEY)");
      Pipeline pipeline = source.toDuckDb();
      pipeline
          .sync()
          .failsSaying(
              "wal_level is replica. Fix: ALTER SYSTEM SET wal_level = logical; and restart the server");
      assertThat(source.run("SELECT pubname FROM pg_publication")).isEmpty();
      pipeline.sync("--no-log").succeeds();
    }
  }

  @Test
  void theStatementsLetAPlainUserRead() {
    try (PostgresSource source = new PostgresSource(folder)) {
      source.run(
          "CREATE ROLE \"plain-reader\" LOGIN PASSWORD 'its own secret'",
          "CREATE SCHEMA sales",
          "CREATE TABLE sales.\"Orders\" (id int PRIMARY KEY)",
          "ALTER TABLE sales.\"Orders\" REPLICA IDENTITY NOTHING, ENABLE ROW LEVEL SECURITY",
          "INSERT INTO sales.\"Orders\" VALUES (1), (2)");
      Pipeline pipeline =
          Pipeline.toDuckDb(source.url().replace("tester", "plain-reader"), folder)
              .withVariable(Settings.PASSWORD_VARIABLE, "its own secret");
      applyCures(
          source,
          pipeline
              .sync()
              .failsSaying(
                  "GRANT USAGE ON SCHEMA sales",
                  "GRANT SELECT ON sales.\"Orders\"",
                  "BYPASSRLS",
                  "REPLICATION;",
                  "REPLICA IDENTITY DEFAULT",
                  "CREATE PUBLICATION"));
      pipeline.sync().succeeds();
      source.run(
          "DELETE FROM sales.\"Orders\" WHERE id = 1",
          "CREATE TABLE items AS SELECT 7 AS id",
          "ALTER TABLE items ADD PRIMARY KEY (id)");
      applyCures(source, pipeline.sync().failsSaying("lacks items", "may not read items"));
      pipeline.sync().succeeds();
      assertThat(
              pipeline.rows(
                  "SELECT id FROM sales__Orders UNION ALL SELECT id FROM items ORDER BY 1"))
          .containsExactly("2", "7");
    }
  }

  @Test
  void aPublicationThatLeavesChangesOutIsRefusedAndNeverChanged() {
    try (PostgresSource source = new PostgresSource(folder)) {
      source.run(
          "CREATE TABLE orders (id int PRIMARY KEY)",
          "CREATE TABLE others (id int PRIMARY KEY)",
          "CREATE PUBLICATION theirs FOR TABLE orders WHERE (id > 5), others WITH (publish = 'insert')");
      Pipeline pipeline = source.toDuckDb().with("publication", "theirs");
      applyCures(
          source,
          pipeline
              .sync("--stream", "orders")
              .failsSaying("leaves out some changes", "has only some rows or columns of orders"));
      pipeline.sync("--stream", "orders").succeeds();
      pipeline.sync("--drop-slot").succeeds();
      assertThat(source.run("SELECT tablename FROM pg_publication_tables ORDER BY 1"))
          .containsExactly("orders", "others");
    }
  }

  @Test
  void aWrongPasswordIsNotShown() {
    try (PostgresSource source = new PostgresSource(folder)) {
      Outcome outcome =
          Pipeline.toDuckDb(source.url().replace("tester@", "tester:wr@ng-secret@"), folder)
              .sync()
              .failsSaying(
                  "cannot connect to postgresql://tester@127.0.0.1",
                  "password authentication failed");
      assertThat(outcome.err() + outcome.out()).doesNotContain("ng-secret");
    }
  }

  private static void applyCures(PostgresSource source, Outcome refused) {
    source.run(
        CURE.matcher(refused.err()).results().map(cure -> cure.group(1)).toArray(String[]::new));
  }
}
