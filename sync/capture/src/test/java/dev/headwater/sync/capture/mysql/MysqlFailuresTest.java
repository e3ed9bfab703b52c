package dev.headwater.sync.capture.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Outcome;
import dev.headwater.sync.capture.testing.Patience;
import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.Writer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a sync says of a server that is not ready, or that has lost a part of its binlog. */
@Tag("full")
@Timeout(300)
class MysqlFailuresTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aPurgedBinlogStopsTheSyncUnlessItWasRead(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline kept = source.synced();
    Pipeline late = source.synced();
    source.run("DELETE FROM orders WHERE id = 1", "FLUSH BINARY LOGS");
    kept.sync().succeeds();
    source.run("FLUSH BINARY LOGS");
    kept.sync().succeeds();
    // A file stays while a reader that has left is still noted in it.
    String gone = late.rows("SELECT _ab_cdc_log_file FROM orders").get(0);
    List<String> files = source.run("SHOW BINARY LOGS");
    String last = files.get(files.size() - 1).replaceFirst(" .*", "");
    Patience.until(
        () -> "the purge",
        () ->
            source.run("PURGE BINARY LOGS TO '" + last + "'", "SHOW BINARY LOGS").stream()
                .noneMatch(file -> file.startsWith(gone)));
    kept.sync().succeeds();
    late.sync().failsSaying("the server has purged " + gone, "--refresh");
    late.sync("--refresh").succeeds();
    source.assertSameOrders(late);
  }

  @ParameterizedTest
  @EnumSource
  void aBinlogThatWasResetStopsTheSync(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    reset(source);
    Pipeline pipeline = source.synced();
    source.run("UPDATE orders SET note = 'a'");
    pipeline.sync().succeeds();
    reset(source);
    pipeline.sync().failsSaying("the binlog was reset or cut short", "--refresh");
    source.run("UPDATE orders SET note = 'b'", "UPDATE orders SET note = 'c'");
    pipeline.sync().failsSaying("the binlog was reset or cut short", "--refresh");
  }

  @ParameterizedTest
  @EnumSource
  void anotherServerAndAFilteredOrMissingBinlogAreNamed(Flavour flavour) throws IOException {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline pipeline = source.synced();
    RealServer server = source.server();
    Files.deleteIfExists(server.dataFile("auto.cnf"));
    try {
      server.crashAndRestart("--server-id=2", "--binlog-do-db=" + source.name());
      pipeline.sync().failsSaying("the binlog of another server", "--refresh");
      MysqlSource other = MysqlSource.shop(flavour, folder);
      other.toPostgres().sync().failsSaying("keeps " + other.name() + " out of the binlog");
      server.crashAndRestart("--skip-log-bin");
      pipeline.sync().failsSaying("the server writes no binlog. Fix: put log_bin under [mysqld]");
    } finally {
      server.crashAndRestart();
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachMissingSettingAndPrivilegeComesWithItsStatement(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    String user = source.name();
    String set = flavour.choose("SET PERSIST ", "SET GLOBAL ");
    source.run(
        "REVOKE ALL PRIVILEGES, GRANT OPTION FROM " + user,
        "GRANT SELECT (id), INSERT ON orders TO " + user,
        "SET GLOBAL binlog_format = MIXED, GLOBAL binlog_row_image = MINIMAL, GLOBAL binlog_expire_logs_seconds = 3600");
    try {
      source
          .toPostgres()
          .sync()
          .failsSaying(
              set + "binlog_format = 'ROW';",
              set + "binlog_row_image = 'FULL';",
              set + "binlog_expire_logs_seconds = 604800;",
              "GRANT SELECT ON `%1$s`.`orders` TO `%1$s`@`%%`;".formatted(user),
              "GRANT REPLICATION SLAVE ON *.* TO `" + user,
              "GRANT REPLICATION CLIENT ON *.* TO `" + user);
    } finally {
      source.run(
          "SET GLOBAL binlog_format = ROW, GLOBAL binlog_row_image = FULL, GLOBAL binlog_expire_logs_seconds = 0");
    }
  }

  @Test
  void partialJsonValuesAreRefused() {
    MysqlSource source = MysqlSource.shop(Flavour.MYSQL, folder);
    source.run("SET GLOBAL binlog_row_value_options = PARTIAL_JSON");
    try {
      source.toPostgres().sync().failsSaying("SET PERSIST binlog_row_value_options = '';");
    } finally {
      source.run("SET GLOBAL binlog_row_value_options = ''");
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatTheBinlogCannotServeIsNamed(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    source.run(
        "CREATE TABLE loose (n int)",
        "CREATE TABLE moods (id int PRIMARY KEY, mood enum('😀'))",
        "INSERT INTO moods VALUES (1, '😀')");
    Pipeline pipeline = source.toPostgres();
    pipeline.sync().succeedsSaying("it has no primary key", "its column mood");
    source.assertSame(pipeline, "SELECT mood FROM moods");
  }

  /** Its primary is a port of ours where nothing answers, since only being a replica counts. */
  @ParameterizedTest
  @EnumSource
  void aWritableReplicaThatDoesNotLogWhatItReplicatesIsRefused(Flavour flavour) throws IOException {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    if (flavour == Flavour.MYSQL) {
      source.server().crashAndRestart("--log-replica-updates=OFF");
    }
    try (ServerSocket primary = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      source.synced();
      source.run(
          flavour
              .choose(
                  "CHANGE REPLICATION SOURCE TO SOURCE_HOST = '127.0.0.1', SOURCE_PORT = %s",
                  "CHANGE MASTER TO MASTER_HOST = '127.0.0.1', MASTER_PORT = %s; START REPLICA SQL_THREAD")
              .formatted(primary.getLocalPort()));
      source.toPostgres().sync().failsSaying("Fix: put log_slave_updates under [mysqld]");
    } finally {
      source.run("STOP REPLICA", "RESET REPLICA ALL");
    }
  }

  @Test
  void aSessionThatOutdatesEachSnapshotStopsTheSync() {
    MysqlSource source = MysqlSource.shop(Flavour.MARIADB, folder);
    Pipeline pipeline = source.synced();
    String change = "SET binlog_format = STATEMENT; UPDATE orders SET note = MD5(note)";
    try (Writer writer = new Writer(1, Duration.ZERO, random -> source.run(change))) {
      // A sync ends well if the writer happens to pause for a whole snapshot.
      Patience.until(
          () -> "the stop",
          () ->
              pipeline
                  .sync()
                  .err()
                  .matches("(?s).*read anew 10 times in a row.*--mode orders:overwrite.*"));
      assertThat(writer.steps()).isPositive();
    }
    pipeline.sync().succeeds();
    source.assertSameOrders(pipeline);
  }

  @ParameterizedTest
  @EnumSource
  void aWrongPasswordIsNotShownAndAMissingOneIsAskedFor(Flavour flavour) {
    String url = new MysqlSource(flavour, folder).url().replace(MysqlSource.PASSWORD, "mist@ken");
    Outcome outcome = Pipeline.toPostgres(url, folder).sync().failsSaying("Access denied");
    assertThat(outcome.err()).doesNotContain("mist@ken");
    Pipeline.toPostgres(url.replace(":mist@ken", ""), folder)
        .sync()
        .failsSaying("HEADWATER_SOURCE_PASSWORD");
  }

  @Test
  void tlsIsUsedAndVerifiedAsTheUrlAsks() {
    MysqlSource source = MysqlSource.shop(Flavour.MYSQL, folder);
    source.run("ALTER USER " + source.name() + " REQUIRE SSL");
    String authority = "ssl-ca=" + source.server().dataFile("ca.pem");
    syncWith(source, authority).succeeds();
    syncWith(source, "ssl-mode=verify_ca").failsSaying("its certificate is not trusted");
    syncWith(source, "ssl-mode=verify_identity&" + authority).failsSaying("for another host");
    syncWith(source, "ssl-mode=disabled").failsSaying("Access denied");
    syncWith(MysqlSource.shop(Flavour.MYSQL, folder), "ssl-mode=disabled").succeeds();
    syncWith(MysqlSource.shop(Flavour.MARIADB, folder), "ssl-mode=required")
        .failsSaying("offers no TLS");
  }

  private Outcome syncWith(MysqlSource source, String parameters) {
    return Pipeline.toPostgres(source.url() + "?" + parameters, folder).sync();
  }

  /** MariaDB refuses while a reader that has left is still noted. */
  private static void reset(MysqlSource source) {
    Patience.until(
        () -> "the readers to leave",
        () ->
            source
                .run(
                    "FLUSH BINARY LOGS",
                    "SELECT 1 FROM information_schema.processlist WHERE command = 'Binlog Dump'")
                .isEmpty());
    source.run(source.server().isMysqlFrom(8, 2) ? "RESET BINARY LOGS AND GTIDS" : "RESET MASTER");
  }
}
