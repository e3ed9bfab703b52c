package dev.headwater.sync.capture.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Pipeline;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What foreign keys do to their tables arrives, whether or not the binlog has it. */
@Tag("full")
@Timeout(300)
class MysqlCascadesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aTableThatFollowsDeletionsIsReadInFullUnlessTheServerLogsThem(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    source.run(child("items", "ON DELETE CASCADE"), child("notes", "ON DELETE SET NULL"));
    Pipeline pipeline = source.toPostgres();
    String warnings = pipeline.sync().succeeds().err();
    assertThat(
            warnings.contains("its foreign key items_owner does when a row of orders is deleted"))
        .isEqualTo(!source.server().isMysqlFrom(9, 6));

    source.run("DELETE FROM orders WHERE id = 1");
    pipeline.sync().succeeds();
    source.assertSame(pipeline, "SELECT id, parent FROM items ORDER BY id");
    source.assertSame(pipeline, "SELECT id, parent FROM notes ORDER BY id");
  }

  @ParameterizedTest
  @EnumSource
  void aTableThatFollowsKeysIsReadAnewOnlyWhenOneChanges(Flavour flavour) {
    MysqlSource source = MysqlSource.shop(flavour, folder);
    source.run("ALTER TABLE orders ADD size int FIRST", child("items", "ON UPDATE CASCADE"));
    Pipeline pipeline = source.toPostgres().with("tables", List.of("items"));
    assertThat(pipeline.sync().succeeds().err()).isEmpty();

    source.run("UPDATE orders SET size = 1, note = NULL", "DELETE FROM orders WHERE id = 3");
    assertThat(pipeline.sync().succeeds().out()).contains("0 records committed");

    source.run("UPDATE orders SET size = 2, id = IF(id = 2, 20, id)");
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT parent FROM items ORDER BY id")).containsExactly("1", "20");
  }

  @Test
  void aKeyThatCascadesThroughAnotherTableOrOnlyForATimeLeavesNoStaleRow() {
    MysqlSource source = MysqlSource.shop(Flavour.MARIADB, folder);
    source.run(
        child("items", "ON UPDATE CASCADE"),
        "CREATE TABLE parts (id int PRIMARY KEY, parent int REFERENCES items (parent) ON UPDATE CASCADE)",
        "CREATE TABLE notes (id int PRIMARY KEY, parent int)",
        "INSERT INTO parts VALUES (1, 2); INSERT INTO notes VALUES (1, 3)");
    Pipeline pipeline = source.toPostgres();
    pipeline.sync().succeedsSaying("when a row of items changes");

    source.run(
        "ALTER TABLE notes ADD CONSTRAINT purging FOREIGN KEY (parent) REFERENCES orders (id) ON DELETE CASCADE",
        "DELETE FROM orders WHERE id = 3",
        "ALTER TABLE notes DROP FOREIGN KEY purging",
        "UPDATE orders SET id = 20 WHERE id = 2");
    pipeline.sync().succeedsSaying("a changed key of orders cascades into it");
    for (String table : List.of("items", "parts", "notes")) {
      source.assertSame(pipeline, "SELECT id, parent FROM " + table + " ORDER BY id");
    }
  }

  private static String child(String name, String rule) {
    return """
        CREATE TABLE %1$s (id int NOT NULL UNIQUE, parent int COMMENT ', CONSTRAINT ON DELETE CASCADE',
          CONSTRAINT %1$s_owner FOREIGN KEY (parent) REFERENCES orders (id) %2$s);
        INSERT INTO %1$s VALUES (1, 1), (2, 2)"""
        .formatted(name, rule);
  }
}
