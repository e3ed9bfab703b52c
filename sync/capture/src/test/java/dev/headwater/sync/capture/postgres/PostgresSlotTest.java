package dev.headwater.sync.capture.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Patience;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.Queries;
import dev.headwater.sync.capture.testing.RunningSync;
import dev.headwater.testkit.PostgresServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The slot and the publication: what they keep, and what happens when they are not as saved. */
@Tag("full")
@Timeout(300)
class PostgresSlotTest {
  private static final String CURE =
      "so changes would be missed. To read every table anew, add --refresh";
  private static final String ORDERS = "SELECT id FROM orders ORDER BY id";
  private static PostgresServer server;

  @TempDir Path folder;
  private PostgresSource source;
  private Pipeline pipeline;
  private String slot;

  @BeforeAll
  static void startServer() {
    server = PostgresSource.newServer();
  }

  @BeforeEach
  void syncOnceAndChange() {
    source = new PostgresSource(server, folder);
    source.run("CREATE TABLE orders (id int PRIMARY KEY)", "INSERT INTO orders VALUES (1), (2)");
    pipeline = source.toDuckDb().with("tables", List.of("orders"));
    pipeline.sync().succeeds();
    slot = source.slots().get(0);
    source.run("DELETE FROM orders WHERE id = 1", "INSERT INTO orders VALUES (3)");
  }

  @AfterEach
  void dropSlots() {
    source.close();
  }

  @Test
  void aDroppedSlotIsAGap() {
    source.run("SELECT pg_drop_replication_slot('" + slot + "')");
    assertGap("the replication slot " + slot + " has been dropped");
  }

  @Test
  void aSlotThatIsAheadIsAGap() {
    source.run("SELECT pg_replication_slot_advance('" + slot + "', pg_current_wal_lsn())");
    assertGap("ahead of the saved");
  }

  @Test
  void anInvalidatedSlotIsAGap() {
    source.run("ALTER SYSTEM SET max_slot_wal_keep_size = '1MB'", "SELECT pg_reload_conf()");
    Patience.until(
        () -> "the slot's loss",
        () -> {
          writeElsewhere();
          return source.run("SELECT wal_status FROM pg_replication_slots").contains("lost");
        });
    source.run("ALTER SYSTEM RESET max_slot_wal_keep_size", "SELECT pg_reload_conf()");
    assertGap("has been invalidated");
  }

  @Test
  void aPublicationThatWasMadeAgainIsAGap() {
    source.run("DROP PUBLICATION " + slot, "CREATE PUBLICATION " + slot + " FOR TABLE orders");
    assertGap("the publication " + slot + " has been dropped or replaced");
  }

  @Test
  void aTableThatLeftThePublicationIsReadAnew() {
    source.run(
        "ALTER PUBLICATION " + slot + " DROP TABLE orders", "DELETE FROM orders WHERE id = 2");
    pipeline.sync().succeedsSaying("orders: it is read anew");
    assertThat(pipeline.rows(ORDERS)).containsExactly("3");
  }

  @Test
  void quietTablesDoNotPinTheLog() {
    pipeline.sync().succeeds();
    for (int i = 0; i < 3; i++) {
      writeElsewhere();
    }
    String retained = "SELECT pg_current_wal_lsn() - restart_lsn > 1e6 FROM pg_replication_slots";
    assertThat(source.run(retained)).containsExactly("t");
    assertThat(pipeline.sync().succeeds().out()).contains("0 records committed");
    assertThat(source.run(retained)).containsExactly("f");
  }

  @Test
  void aSecondDestinationHasASlotOfItsOwn() {
    Pipeline second = source.toDuckDb();
    second.sync().succeedsSaying("the slot " + slot + " keeps the log too");
    pipeline.sync().succeeds();
    assertThat(source.slots()).hasSize(2);
    assertThat(pipeline.rows(ORDERS)).containsExactly("2", "3");
  }

  @Test
  void theSlotCanBeDropped() {
    pipeline
        .sync("--drop-slot")
        .succeedsSaying("dropped the replication slot " + slot, "dropped the publication");
    assertThat(source.slots()).isEmpty();
    assertThat(source.run("SELECT pubname FROM pg_publication")).isEmpty();
    assertGap("has been dropped");
  }

  @Test
  void aDryRunChangesNothing() {
    source.toDuckDb().sync("--dry-run").succeedsSaying("max_slot_wal_keep_size is unlimited");
    assertThat(source.slots()).containsExactly(slot);
    assertThat(source.run("SELECT pubname FROM pg_publication")).containsExactly(slot);
  }

  /** Its rows are neither in the log nor in a snapshot that is taken before it commits. */
  @Test
  void aTransactionThatWasOpenWhenItsTableJoinedIsNotLost() throws SQLException {
    source.run("CREATE TABLE items (id int PRIMARY KEY)");
    try (Connection open = source.connect();
        Statement statement = open.createStatement()) {
      statement.execute("BEGIN; INSERT INTO items VALUES (1)");
      try (RunningSync sync = pipeline.with("tables", List.of("orders", "items")).start()) {
        sync.await(
            "its wait", () -> sync.output().contains("the snapshot waits for a transaction"));
        statement.execute("INSERT INTO items VALUES (2); COMMIT");
        sync.awaitEnd().succeeds();
      }
    }
    assertThat(pipeline.rows("SELECT id FROM items ORDER BY id")).containsExactly("1", "2");
    assertThat(pipeline.rows(ORDERS)).containsExactly("2", "3");
  }

  private void assertGap(String cause) {
    pipeline.sync().failsSaying(cause, CURE);
    pipeline.sync().failsSaying(cause);
    assertThat(pipeline.rows(ORDERS)).containsExactly("1", "2");
    pipeline.sync("--refresh").succeeds();
    source.run("INSERT INTO orders VALUES (4)");
    pipeline.sync().succeeds();
    assertThat(pipeline.rows(ORDERS)).containsExactly("2", "3", "4");
    assertThat(source.slots()).containsExactly(slot);
  }

  private void writeElsewhere() {
    Queries.rows(
        () -> server.connect("postgres"),
        "CREATE TABLE IF NOT EXISTS busy (n int)",
        "INSERT INTO busy VALUES (1)",
        "SELECT pg_switch_wal()",
        "CHECKPOINT");
  }
}
