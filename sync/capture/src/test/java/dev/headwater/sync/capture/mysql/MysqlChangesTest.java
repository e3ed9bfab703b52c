package dev.headwater.sync.capture.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.capture.testing.Patience;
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
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What each way of writing rows does to the tables. */
@Tag("full")
@Timeout(300)
class MysqlChangesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void insertsUpdatesDeletesAndChangedKeysArrive(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline pipeline = source.synced();
    source.run(
        "INSERT INTO orders VALUES (4, 'four')",
        "UPDATE orders SET note = NULL WHERE id = 1",
        "FLUSH BINARY LOGS",
        "DELETE FROM orders WHERE id = 2",
        "UPDATE orders SET id = 30 WHERE id = 3",
        "BEGIN; DELETE FROM orders; ROLLBACK");
    MysqlSource.shop(flavour, folder).run("DELETE FROM orders", "DROP TABLE orders");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    assertThat(pipeline.rows("SELECT id, note FROM orders ORDER BY id"))
        .containsExactly("1 null", "4 four", "30 three");
    String file = pipeline.rows("SELECT _ab_cdc_log_file FROM orders WHERE id = 30").get(0);
    String offset = pipeline.rows("SELECT _ab_cdc_log_pos FROM orders WHERE id = 30").get(0);
    assertThat(source.run("SHOW BINLOG EVENTS IN '%s' FROM %s LIMIT 1".formatted(file, offset)))
        .singleElement()
        .asString()
        .contains("Update_rows");
    assertThat(pipeline.sync().succeeds().out()).contains("0 records committed");
  }

  @ParameterizedTest
  @EnumSource
  void rowsThatASessionDidNotSpellOutAreReadAnew(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline pipeline = source.synced();
    source.run("SET binlog_row_image = MINIMAL", "DELETE FROM orders WHERE id = 3");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    source.run("SET binlog_row_image = MINIMAL", "UPDATE orders SET id = 10 WHERE id = 1");
    pipeline.sync().succeedsSaying("a session logged rows without all their columns");
    source.assertSameOrders(pipeline);
    source.run(
        "USE mysql",
        "SET binlog_format = STATEMENT",
        "/* why */ DELETE FROM " + source.name() + ".orders WHERE id = 2");
    pipeline.sync().succeedsSaying("a session logged a change as a statement");
    source.assertSameOrders(pipeline);
  }

  @ParameterizedTest
  @EnumSource
  void aFollowerShowsNoHalfOfATransferWhileTheBinlogRotates(Flavour flavour) {
    MysqlSource source = new MysqlSource(flavour, folder);
    source.run(
        "CREATE TABLE debits (id int PRIMARY KEY, amount int) SELECT 1 AS id, 0 AS amount",
        "CREATE TABLE credits (id int PRIMARY KEY, amount int) SELECT * FROM debits");
    String transfer =
        """
        BEGIN; UPDATE debits SET amount = amount - 1;
        SAVEPOINT here; DELETE FROM credits; ROLLBACK TO here;
        REPLACE INTO credits SELECT id, -amount FROM debits; COMMIT;""";
    Pipeline pipeline = source.toPostgres();
    Set<String> seen = new HashSet<>();
    try (Writer writer =
            new Writer(
                1,
                Duration.ofMillis(5),
                random ->
                    source.run(transfer, random.nextInt(20) == 0 ? "FLUSH BINARY LOGS" : "DO 0"));
        RunningSync sync = pipeline.start("--follow", "--checkpoint-every", "1")) {
      sync.await(
          "commits from several files",
          () -> {
            for (String row :
                pipeline.rowsSoFar(
                    "SELECT d.amount + c.amount, c._ab_cdc_log_file FROM debits d FULL JOIN credits c USING (id)")) {
              assertThat(row).startsWith("0 ");
              seen.add(row);
            }
            return seen.size() > 3;
          });
      assertThat(writer.steps()).isPositive();
      assertThat(sync.output()).doesNotContain("read anew");
    }
  }

  @Test
  void aPartOfAJsonValueIsReadAnew() {
    MysqlSource source = new MysqlSource(Flavour.MYSQL, folder);
    source.run(
        "CREATE TABLE notes (id int PRIMARY KEY, body json)",
        "INSERT INTO notes VALUES (1, JSON_OBJECT('a', 'long enough', 'b', REPEAT('x', 200)))");
    Pipeline pipeline = source.synced();
    source.run("UPDATE notes SET body = JSON_REMOVE(JSON_SET(body, '$.a', 'short'), '$.b')");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    assertThat(pipeline.rows("SELECT body ->> 'a' FROM notes")).containsExactly("short");
    source.run(
        "UPDATE notes SET body = JSON_SET(body, '$.b', REPEAT('x', 200))",
        "SET binlog_row_value_options = PARTIAL_JSON",
        "UPDATE notes SET body = JSON_SET(body, '$.a', 'new')");
    pipeline.sync().succeedsSaying("a session logged only a part of a JSON value");
    assertThat(pipeline.rows("SELECT body ->> 'a' FROM notes")).containsExactly("new");
  }

  @ParameterizedTest
  @EnumSource
  void anXaTransactionCountsOnlyIfItCommits(Flavour flavour) throws SQLException {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline pipeline = source.synced();
    source.run(
        "XA START 'a'; DELETE FROM orders WHERE id = 1; XA END 'a'; XA COMMIT 'a' ONE PHASE",
        prepare("b", "INSERT INTO orders VALUES (4, 'four')"),
        "XA COMMIT 'b'");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    source.assertSameOrders(pipeline);
    try (Connection session = source.connect();
        Statement statement = session.createStatement()) {
      statement.execute(prepare("c", "DELETE FROM orders"));
      pipeline.sync().succeeds();
      statement.execute("XA ROLLBACK 'c'");
      pipeline.sync().succeedsSaying("a prepared XA transaction was rolled back");
      source.assertSameOrders(pipeline);
      statement.execute(prepare("d", "UPDATE orders SET note = 'late'"));
      Pipeline later = source.synced();
      statement.execute("XA COMMIT 'd'");
      later.sync().succeedsSaying("an XA transaction from before its snapshot");
      source.assertSameOrders(later);
    }
  }

  /** With GTIDs, MySQL refuses such a transaction. */
  @Test
  void rowsThatASavepointUndidDoNotStay() {
    MysqlSource source = MysqlSource.shop(Flavour.MARIADB, folder);
    source.run("CREATE TABLE audit (id int PRIMARY KEY) ENGINE = MyISAM");
    Pipeline pipeline = source.toPostgres();
    pipeline.sync().succeedsSaying("its engine, MyISAM, has no transactions");
    source.run(
        "BEGIN; INSERT INTO orders VALUES (4, 'four'); SAVEPOINT here",
        "DELETE FROM orders; INSERT INTO audit VALUES (1); ROLLBACK TO here; COMMIT");
    pipeline.sync().succeedsSaying("changes to it that were rolled back");
    source.assertSameOrders(pipeline);
  }

  @ParameterizedTest
  @EnumSource
  void aCompressedBinlogIsReadWithOrWithoutChecksums(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline pipeline = source.synced();
    String setting =
        flavour.choose(
            "binlog_transaction_compression",
            "log_bin_compress_min_len = 10, GLOBAL log_bin_compress");
    source.run("SET GLOBAL " + setting + " = ON");
    try {
      source.run("TRUNCATE TABLE orders", "INSERT INTO orders VALUES (7, REPEAT('a', 40))");
      source.run("SET GLOBAL binlog_checksum = NONE", "UPDATE orders SET note = REPEAT('b', 40)");
      assertThat(pipeline.sync().succeeds().err()).isEmpty();
    } finally {
      source.run("SET GLOBAL " + setting + " = OFF", "SET GLOBAL binlog_checksum = CRC32");
    }
    source.run("INSERT INTO orders VALUES (8, 'plain')");
    assertThat(pipeline.sync().succeeds().out()).contains("1 record committed");
    source.assertSameOrders(pipeline);
  }

  @ParameterizedTest
  @EnumSource
  void theServerWaitsForAReaderThatPausesAndTellsHowFarBehindItIs(Flavour flavour) {
    MysqlSource source = new MysqlSource(flavour, folder);
    source.run("CREATE TABLE pages (body mediumblob)", "SET GLOBAL net_write_timeout = 1");
    MysqlServer server = new MysqlServer(MysqlLoginTest.settings(source.url()), Map.of());
    try (Sessions sessions = new Sessions(server::connect, server::explain)) {
      Binlogs binlogs = new Binlogs(sessions, Variables.of(sessions));
      Place start = binlogs.end();
      assertThat(sessions.texts("SELECT @@wait_timeout")).containsExactly("86400");
      try (BinlogReader reader = new BinlogReader(server, "any", start)) {
        reader.awaitFile();
        for (int i = 0; i < 40; i++) {
          source.run("INSERT INTO pages VALUES (REPEAT('x', 1000000))");
        }
        source.run("FLUSH BINARY LOGS", "DO SLEEP(3)");
        assertThat(binlogs.bytesFrom(start)).isBetween(40_000_000L, 40_100_000L);
        int rows = 0;
        while (rows < 40) {
          BinlogEvent event = reader.next(Duration.ofSeconds(1));
          rows += event != null && event.kind() == BinlogEvent.Kind.INSERT ? 1 : 0;
        }
        assertThat(reader.place().offset() - start.offset()).isGreaterThan(39_000_000L);
      }
    } finally {
      source.run("SET GLOBAL net_write_timeout = DEFAULT");
    }
  }

  @Test
  void aTransactionLargerThanTheHeapStreamsAndSoDoesItsSnapshot() {
    MysqlSource source = new MysqlSource(Flavour.MARIADB, folder);
    source.run("CREATE TABLE pages (id int PRIMARY KEY, body mediumtext)");
    Pipeline pipeline = source.synced();
    source.run(
        "INSERT INTO pages SELECT seq, REPEAT('x', 100000) FROM seq_1_to_1500",
        "INSERT INTO pages VALUES (0, '')");
    for (Pipeline reader : List.of(pipeline, source.toPostgres())) {
      try (RunningSync sync = reader.start()) {
        sync.awaitEnd().succeeds();
      }
      assertThat(reader.rows("SELECT count(*), sum(length(body)) FROM pages"))
          .containsExactly("1501 150000000");
    }
  }

  /** The delay holds each commit after it is in the binlog, and before queries see it. */
  @Test
  void aSnapshotWaitsForACommitThatIsUnderWay() {
    MysqlSource source = MysqlSource.shop(Flavour.MYSQL, folder);
    try {
      for (String mode : List.of("ON", "OFF")) {
        source.server().crashAndRestart("--gtid-mode=" + mode, "--enforce-gtid-consistency=ON");
        Pipeline pipeline = source.toPostgres();
        source.run("SET GLOBAL binlog_group_commit_sync_delay = 1000000");
        List<String> before = source.run("SHOW BINARY LOGS");
        CompletableFuture<List<String>> writing =
            CompletableFuture.supplyAsync(
                () -> source.run("UPDATE orders SET note = '" + mode + "'"));
        Patience.until(() -> "the commit", () -> !source.run("SHOW BINARY LOGS").equals(before));
        pipeline.sync().succeeds();
        writing.join();
        assertThat(pipeline.rows("SELECT DISTINCT note FROM orders")).containsExactly(mode);
      }
    } finally {
      source.server().crashAndRestart();
    }
  }

  private static String prepare(String id, String change) {
    return "XA START '%1$s'; %2$s; XA END '%1$s'; XA PREPARE '%1$s'".formatted(id, change);
  }
}
