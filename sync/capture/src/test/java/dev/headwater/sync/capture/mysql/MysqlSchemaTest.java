package dev.headwater.sync.capture.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.RunningSync;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What statements that change or replace tables do to the destination. */
@Tag("full")
@Timeout(300)
class MysqlSchemaTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void rowsFromBeforeAndAfterANewColumnArriveWithoutASnapshot(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline pipeline = source.synced();
    source.run(
        "INSERT INTO orders VALUES (4, 'four')",
        "ALTER TABLE orders ADD `city, town` varchar(40) COMMENT 'not null, first' AFTER id, ADD INDEX (note)",
        "INSERT INTO orders VALUES (5, 'Oslo', 'five')",
        "ALTER TABLE orders ADD passing int FIRST, ADD (a int, b decimal(4, 2))",
        "INSERT INTO orders VALUES (0, 6, 'Rome', 'six', 1, 2.5)",
        "ALTER TABLE orders DROP passing, ALGORITHM = COPY",
        flavour.choose(
            "CREATE INDEX hidden ON orders ((a + 1))",
            "ALTER TABLE orders ADD UNIQUE (note) USING HASH"),
        "CREATE TABLE IF NOT EXISTS orders (id int)",
        "UPDATE orders SET a = 9 WHERE id = 1",
        "CREATE TABLE later (id int PRIMARY KEY) SELECT 1 AS id",
        "ALTER TABLE later ADD n int DEFAULT 3");
    assertThat(pipeline.sync().succeeds().err()).doesNotContain("read anew");
    source.assertSame(pipeline, "SELECT id, note, a, b FROM orders ORDER BY id");
    source.run("INSERT INTO later VALUES (2, NULL)", "UPDATE orders SET b = 1");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    source.assertSame(pipeline, "SELECT id, n FROM later ORDER BY id");
    source.assertSame(pipeline, "SELECT id, note, a, b FROM orders ORDER BY id");
  }

  @ParameterizedTest
  @EnumSource
  void aChangeToTheRowsThatWereThereReadsTheTableAnew(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline pipeline = source.synced();
    for (String change :
        List.of(
            "ALTER TABLE orders ADD size int DEFAULT 7",
            "ALTER TABLE orders DROP size; ALTER TABLE orders ADD size int DEFAULT 8",
            "SET sql_mode = ''; ALTER TABLE orders MODIFY note char(2); ALTER TABLE orders MODIFY note varchar(40)",
            "ALTER TABLE orders CHANGE note old varchar(40), ADD note varchar(40) DEFAULT 'new'",
            "ALTER TABLE orders MODIFY old varchar(40) AFTER note")) {
      source.run(
          "UPDATE orders SET id = id + 10", change, "UPDATE orders SET id = id + 10 LIMIT 1");
      pipeline.sync().succeedsSaying("it is read anew");
      source.assertSame(pipeline, "SELECT id, note, size FROM orders ORDER BY id");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTableThatIsEmptiedOrReplacedLosesItsOldRows(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline pipeline = source.toPostgres().with("tables", List.of("orders"));
    pipeline.sync().succeeds();
    source.run("truncate `orders`", "INSERT INTO orders VALUES (4, 'four')");
    assertThat(pipeline.sync().succeeds().out()).contains("1 record committed");
    source.assertSameOrders(pipeline);
    for (String change :
        List.of(
            "CREATE TABLE spare LIKE orders; INSERT INTO spare VALUES (5, 'five'); RENAME TABLE orders TO old, spare TO orders",
            """
            DROP TABLE orders; CREATE TABLE orders (id int PRIMARY KEY, note varchar(40)) PARTITION BY RANGE (id)
              (PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20), PARTITION c VALUES LESS THAN (30));
            INSERT INTO orders VALUES (1, 'a'), (11, 'b'), (21, 'c')""",
            "ALTER TABLE orders EXCHANGE PARTITION a WITH TABLE old",
            "ALTER TABLE orders TRUNCATE PARTITION b",
            "/*!50100 ALTER TABLE orders DROP PARTITION c */")) {
      source.run(change);
      pipeline.sync().succeedsSaying("it is read anew");
      source.assertSameOrders(pipeline);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aColumnThatTheBinlogDoesNotTellOfShiftsNoValues(Flavour flavour) {
    MysqlSource source = new MysqlSource(flavour, folder);
    source.run("CREATE TABLE sums (id int PRIMARY KEY, total bigint)");
    Pipeline pipeline = source.synced();
    source.run("SET sql_log_bin = 0", "ALTER TABLE sums ADD tax bigint AFTER id");
    source.run("INSERT INTO sums VALUES (1, 19, 100)");
    pipeline.sync().succeedsSaying("its columns changed without a trace in the binlog");
    source.run("SET sql_log_bin = 0", "ALTER TABLE sums ADD fee bigint AFTER id");
    pipeline.sync().succeeds();
    source.run("INSERT INTO sums VALUES (2, 3, 38, 200)");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    source.assertSame(pipeline, "SELECT id, fee, tax, total FROM sums ORDER BY id");
  }

  @Test
  void theCopiesThatAnOnlineSchemaChangeMakesAndDropsDoNotStopTheSync() {
    MysqlSource source = MysqlSource.shop(Flavour.MARIADB, folder);
    source.run(
        "CREATE TABLE _prices_old (id int PRIMARY KEY) SELECT 1 AS id",
        "CREATE TABLE _orders_gho LIKE orders; ALTER TABLE _orders_gho ADD size int DEFAULT 3",
        "INSERT INTO _orders_gho (id, note) SELECT * FROM orders");
    Pipeline pipeline = source.synced();
    source.run("RENAME TABLE orders TO _orders_del, _orders_gho TO orders");
    pipeline.sync().succeedsSaying("it is read anew");
    source.run("DROP TABLE _orders_del");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    source.assertSame(pipeline, "SELECT id, note, size FROM orders ORDER BY id");
    source.assertSame(pipeline, "SELECT id FROM _prices_old");
  }

  @ParameterizedTest
  @EnumSource
  void aFollowerTakesUpNewColumnsAndTablesAndALostSession(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    Pipeline pipeline = source.synced();
    try (RunningSync sync = pipeline.start("--follow")) {
      source.run("DELETE FROM orders WHERE id = 3");
      sync.await("the deletion", () -> pipeline.rows("SELECT id FROM orders").size() == 2);
      source.run(
          "CREATE TABLE later (id int PRIMARY KEY) SELECT 1 AS id",
          "ALTER TABLE orders ADD size int FIRST",
          "INSERT INTO orders VALUES (9, 4, 'four')");
      sync.await("the column", () -> pipeline.rowsSoFar("SELECT size FROM orders").contains("9"));
      sync.await("the table", () -> pipeline.rowsSoFar("SELECT id FROM later").contains("1"));
      source
          .run(
              "SELECT id FROM information_schema.processlist WHERE command = 'Binlog Dump' AND user = '%s' ORDER BY id DESC LIMIT 1"
                  .formatted(source.name()))
          .forEach(id -> source.run("KILL " + id));
      sync.await("the lost session", () -> sync.output().contains("trying again"));
      source.run("DELETE FROM later");
      sync.await("the last change", () -> pipeline.rows("SELECT id FROM later").isEmpty());
    }
    source.assertSame(pipeline, "SELECT id, note, size FROM orders ORDER BY id");
  }
}
