package dev.headwater.sync.capture.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Kills;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.RunningSync;
import dev.headwater.sync.capture.testing.Writer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
@Timeout(600)
class PostgresFollowTest {
  private static final int ACCOUNTS = 500;
  private static final String TOTAL =
      "SELECT (SELECT sum(balance) FROM checking) + (SELECT sum(balance) FROM savings), (SELECT sum(balance) FROM savings)";

  @TempDir Path folder;
  private PostgresSource source;
  private Pipeline pipeline;

  @BeforeEach
  void openBank() {
    source = new PostgresSource(folder);
    for (String table : List.of("checking", "savings")) {
      source.run(
          "CREATE TABLE " + table + " (id int PRIMARY KEY, balance int NOT NULL)",
          "INSERT INTO " + table + " SELECT n, 0 FROM generate_series(1, " + ACCOUNTS + ") n");
    }
    pipeline = source.toPostgres().with("chunk_rows", 10L);
  }

  @AfterEach
  void closeBank() {
    source.close();
  }

  /** The second table is read anew in the middle, since its new column has a default. */
  @Test
  void aTransferAlwaysSumsToZero() {
    Set<String> seen = new HashSet<>();
    Runnable look =
        () -> {
          for (String totals : pipeline.rowsSoFar(TOTAL)) {
            assertThat(totals).startsWith("0 ");
            seen.add(totals);
          }
        };
    try (RunningSync sync = pipeline.start("--follow", "--checkpoint-every", "50ms")) {
      try (Writer writer = new Writer(Kills.SEED, Duration.ofMillis(2), this::transfer)) {
        sync.await("many totals", () -> looking(look) && seen.size() >= 25);
        writer.between(() -> source.run("ALTER TABLE savings ADD currency text DEFAULT 'EUR'"));
        sync.await(
            "the new column",
            () -> looking(look) && !pipeline.rowsSoFar("SELECT currency FROM savings").isEmpty());
        int before = seen.size();
        sync.await("more totals", () -> looking(look) && seen.size() >= before + 10);
      }
      sync.await(
          "the last total", () -> looking(look) && pipeline.rows(TOTAL).equals(source.run(TOTAL)));
      assertThat(pipeline.rows("SELECT DISTINCT currency FROM savings")).containsExactly("EUR");
      assertThat(sync.stop().out()).contains("was interrupted");
    }
  }

  @Test
  void aNewTableJoinsAndTheSlotFollows() {
    try (RunningSync sync = pipeline.start("--follow")) {
      sync.await("the snapshot", () -> !pipeline.rowsSoFar(TOTAL).isEmpty());
      source.run("UPDATE savings SET balance = 5 WHERE id = 1");
      String written = source.run("SELECT pg_current_wal_lsn()").get(0);
      sync.await(
          "the slot to move",
          () ->
              source
                  .run(
                      "SELECT confirmed_flush_lsn >= '"
                          + written
                          + "' FROM pg_replication_slots WHERE database = current_database()")
                  .contains("t"));
      assertThat(
              pipeline.rows(
                  "SELECT balance FROM _airbyte_raw_savings, json_to_record(_airbyte_data) r(balance int) WHERE balance > 0"))
          .containsExactly("5");
      source.run("CREATE TABLE loans (id int PRIMARY KEY); INSERT INTO loans VALUES (1)");
      sync.await(
          "the new table", () -> pipeline.rowsSoFar("SELECT id FROM loans").equals(List.of("1")));
      source.run("INSERT INTO loans VALUES (2)");
      sync.await("its change", () -> pipeline.rows("SELECT id FROM loans").size() == 2);
      assertThat(pipeline.rows("SELECT count(*) FROM _airbyte_raw_checking"))
          .containsExactly(String.valueOf(ACCOUNTS));
    }
  }

  @Test
  void anIncompatibleChangeEndsIt() {
    try (RunningSync sync = pipeline.start("--follow")) {
      sync.await("the snapshot", () -> !pipeline.rowsSoFar(TOTAL).isEmpty());
      source.run("ALTER TABLE savings DROP balance; UPDATE checking SET balance = 1");
      sync.awaitEnd().failsSaying("savings: the field \"balance\" was removed");
    }
    assertThat(pipeline.rows(TOTAL)).containsExactly("0 0");
  }

  @Test
  void aRefreshIsShownWhileItGoesOn() {
    pipeline.sync().succeeds();
    pipeline.rows("UPDATE savings SET balance = 1");
    try (RunningSync sync = pipeline.start("--follow", "--refresh", "savings")) {
      sync.await("the refresh", () -> pipeline.rows(TOTAL).equals(List.of("0 0")));
    }
  }

  /** The slot must wait for a destination that cannot commit, however long that takes. */
  @Test
  void nothingIsAcknowledgedBeforeItsCommit() throws SQLException {
    pipeline.sync().succeeds();
    String slot =
        "SELECT %s FROM pg_replication_slots s JOIN pg_stat_replication r ON r.pid = s.active_pid WHERE database = current_database()";
    try (Connection blocker = pipeline.connect();
        Statement statement = blocker.createStatement();
        RunningSync sync = pipeline.start("--follow")) {
      source.run("UPDATE savings SET balance = 1");
      sync.await("a change", () -> pipeline.rows(TOTAL).equals(List.of("500 500")));
      statement.execute("BEGIN; LOCK _airbyte_raw_savings");
      String written =
          source.run("UPDATE savings SET balance = 2", "SELECT pg_current_wal_lsn()").get(0);
      sync.await(
          "the server's sending",
          () -> source.run(slot.formatted("write_lsn >= '" + written + "'")).contains("t"));
      Set<String> replies = new HashSet<>();
      sync.await(
          "some replies",
          () -> replies.addAll(source.run(slot.formatted("reply_time"))) && replies.size() > 3);
      assertThat(source.run(slot.formatted("confirmed_flush_lsn < '" + written + "'")))
          .containsExactly("t");
    }
    source.awaitFreeSlots();
    try (RunningSync sync = pipeline.start("--follow")) {
      sync.await("the change", () -> pipeline.rows(TOTAL).equals(List.of("1000 1000")));
    }
  }

  private static boolean looking(Runnable look) {
    look.run();
    return true;
  }

  private void transfer(Random random) {
    int amount = 1 + random.nextInt(1000);
    source.run(
        "BEGIN",
        "UPDATE checking SET balance = balance - %s WHERE id = %s"
            .formatted(amount, 1 + random.nextInt(ACCOUNTS)),
        "UPDATE savings SET balance = balance + %s WHERE id = %s"
            .formatted(amount, 1 + random.nextInt(ACCOUNTS)),
        "COMMIT");
  }
}
