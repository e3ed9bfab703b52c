package dev.headwater.sync.capture.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Pipeline;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What happens between two runs, and leaves little or no trace in the server's catalog. */
@Tag("full")
@Timeout(600)
class PostgresMigrationsTest {
  @TempDir Path folder;
  private PostgresSource source;
  private Pipeline pipeline;

  @BeforeEach
  void syncOnce() {
    source = new PostgresSource(folder);
    source.run(
        "CREATE TABLE items (id int PRIMARY KEY, name text NOT NULL UNIQUE)",
        "CREATE TABLE spares (LIKE items INCLUDING ALL)",
        "INSERT INTO items VALUES (1, 'a'), (2, 'b')");
    pipeline = source.toPostgres();
    pipeline.sync().succeeds();
  }

  @AfterEach
  void dropSlots() {
    source.close();
  }

  @Test
  void changesUnderAnotherTablesNameReachTheirOwnTable() {
    source.run(
        "ALTER TABLE items RENAME TO away",
        "ALTER TABLE spares RENAME TO items",
        "INSERT INTO away VALUES (3, 'c')",
        "INSERT INTO items VALUES (4, 'spare')",
        "ALTER TABLE items RENAME TO spares",
        "ALTER TABLE away RENAME TO items");

    assertThat(pipeline.sync().succeeds().err()).doesNotContain("anew");
    assertSame("id, name");
    assertThat(pipeline.rows("SELECT id, name FROM spares")).containsExactly("4 spare");
  }

  @Test
  void aColumnThatWasRenamedAndRenamedBackKeepsItsValues() {
    source.run(
        "ALTER TABLE items RENAME name TO title",
        "INSERT INTO items VALUES (3, 'c')",
        "ALTER TABLE items RENAME title TO name");

    pipeline.sync().succeedsSaying("a column had another name for a time");
    assertSame("id, name");
  }

  @Test
  void aDeleteUnderAnotherReplicaIdentityIsNotLost() {
    source.run(
        "ALTER TABLE items REPLICA IDENTITY USING INDEX items_name_key",
        "DELETE FROM items WHERE id = 1",
        "ALTER TABLE items REPLICA IDENTITY DEFAULT");

    pipeline.sync().succeedsSaying("another replica identity");
    assertSame("id, name");
  }

  @Test
  void aDefaultThatFilledTheRowsAndWasDroppedReachesThem() {
    source.run(
        "ALTER TABLE items ADD token text DEFAULT md5(random()::text)",
        "ALTER TABLE items ALTER token DROP DEFAULT");

    pipeline.sync().succeedsSaying("has come with values");
    assertSame("id, token");
  }

  @Test
  void aColumnThatIsNoLongerGeneratedKeepsItsValues() {
    source.run("ALTER TABLE items ADD twice int GENERATED ALWAYS AS (2 * id) STORED");
    pipeline.sync().succeeds();
    source.run(
        "INSERT INTO items VALUES (3, 'c')", "ALTER TABLE items ALTER twice DROP EXPRESSION");

    pipeline.sync().succeeds();
    assertSame("id, twice");
  }

  @Test
  void aTransactionThatBeganTwoRunsAgoArrivesWhole() throws SQLException {
    try (Connection session = source.connect();
        Statement slow = session.createStatement()) {
      session.setAutoCommit(false);
      slow.execute("INSERT INTO items VALUES (3, 'c')");
      slow.execute("SAVEPOINT s; INSERT INTO items VALUES (4, 'undone'); ROLLBACK TO s");
      source.run("INSERT INTO items VALUES (5, 'e')");
      pipeline.sync().succeeds();
      slow.execute("DELETE FROM items WHERE id = 5");
      pipeline.sync().succeeds();
      session.commit();
    }

    pipeline.sync().succeeds();
    assertSame("id, name");
  }

  private void assertSame(String columns) {
    String query = "SELECT " + columns + " FROM items ORDER BY id";
    assertThat(pipeline.rows(query)).isEqualTo(source.run(query));
  }
}
