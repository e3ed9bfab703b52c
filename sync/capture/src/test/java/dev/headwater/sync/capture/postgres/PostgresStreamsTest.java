package dev.headwater.sync.capture.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Pipeline;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Choosing among the tables, and reading them without the log. */
@Tag("full")
@Timeout(300)
class PostgresStreamsTest {
  @TempDir Path folder;
  private PostgresSource source;
  private Pipeline pipeline;

  @BeforeEach
  void openShop() {
    source = new PostgresSource(folder);
    for (String table : List.of("orders", "order_lines", "users")) {
      source.run(
          "CREATE TABLE " + table + " (id int PRIMARY KEY, changed timestamptz)",
          "INSERT INTO " + table + " VALUES (1, '2024-01-01 10:00Z'), (2, '2024-01-01 12:00Z')");
    }
    pipeline = source.toDuckDb();
  }

  @AfterEach
  void closeShop() {
    source.close();
  }

  @Test
  void aTableAddedLaterGetsItsOwnSnapshot() {
    assertThat(pipeline.sync("--stream", "order*").succeeds().out())
        .contains("order_lines", "4 records committed")
        .doesNotContain("users");
    source.run("DELETE FROM users WHERE id = 1", "DELETE FROM orders WHERE id = 2");
    assertThat(pipeline.sync().succeeds().out()).contains("2 records committed");
    assertThat(ids("users")).containsExactly("2");
    assertThat(ids("orders")).containsExactly("1");
  }

  @Test
  void aTableThatWasLeftOutIsReadAnewWhenItReturns() {
    pipeline.sync().succeeds();
    source.run("DELETE FROM users WHERE id = 1");
    pipeline.sync("--stream", "order*").failsSaying("cannot move without users");
    pipeline.sync("--stream", "order*", "--accept-schema-change").succeeds();
    assertThat(source.run("SELECT tablename FROM pg_publication_tables")).doesNotContain("users");
    pipeline.sync().succeedsSaying("users: the log has moved on without it");
    assertThat(ids("users")).containsExactly("2");
  }

  @Test
  void oneTableCanBeRefreshedAlone() {
    pipeline.sync().succeeds();
    source.run("DELETE FROM users WHERE id = 1", "DELETE FROM orders WHERE id = 2");
    assertThat(pipeline.sync("--refresh", "users").succeeds().out())
        .contains("2 records committed");
    assertThat(ids("users")).containsExactly("2");
    assertThat(ids("orders")).containsExactly("1");
  }

  @Test
  void anotherKeyIsRefused() {
    pipeline.sync("--key", "users:changed").failsSaying("users cannot have another key than id");
    assertThat(source.slots()).isEmpty();
  }

  @Test
  void aCursorWithLookbackFindsALateRowAndNeedsNoSlot() {
    source.run("INSERT INTO orders VALUES (3, '2999-01-01Z'), (4, NULL)");
    String[] options = {"--no-log", "--cursor", "orders:changed", "--lookback", "1h"};
    pipeline.sync(options).succeedsSaying("orders: \"changed\" is null in 1 row");
    source.run(
        "INSERT INTO orders VALUES (5, '2024-01-01 11:30Z'), (6, '2024-01-01 10:30Z'), (7, '2024-06-01Z')",
        "DELETE FROM users WHERE id = 1");
    pipeline.sync(options).succeeds();
    assertThat(ids("orders")).containsExactly("1", "2", "3", "4", "5", "7");
    assertThat(ids("users")).containsExactly("2");
    assertThat(source.slots()).isEmpty();
  }

  @Test
  void aViewIsReadByItsCursorBesideTheLog() {
    source.run("CREATE VIEW recent AS SELECT * FROM orders");
    assertThat(source.toDuckDb().sync("--dry-run").succeeds().out()).doesNotContain("recent");
    pipeline.with("tables", List.of("recent", "users"));
    String[] options = {"--cursor", "recent:id", "--key", "recent:id"};
    pipeline
        .sync(options)
        .succeedsSaying("recent: it is not read from the log, since it is a view");
    source.run("INSERT INTO orders VALUES (3, NULL)", "INSERT INTO users VALUES (3, NULL)");
    assertThat(pipeline.sync(options).succeeds().out()).contains("3 records committed");
    assertThat(ids("recent")).containsExactly("1", "2", "3");
    assertThat(ids("users")).containsExactly("1", "2", "3");
  }

  @Test
  void aSyncIntoTheSourcesDatabaseDoesNotReadItself() {
    String[] options = {"--schema", "copy"};
    Pipeline inPlace = Pipeline.inPlace(source.url(), folder, source::connect);
    inPlace.sync(options).succeeds();
    source.run("DELETE FROM users WHERE id = 1");
    assertThat(inPlace.sync(options).succeeds().out()).contains("1 record committed");
    assertThat(ids(inPlace, "copy.users")).containsExactly("2");
  }

  @Test
  void aMisspeltSettingOrTableIsNamed() {
    pipeline
        .with("tables", List.of("oders"))
        .sync()
        .failsSaying("no such table; did you mean orders?");
    pipeline
        .with("chunk_row", 5L)
        .sync()
        .failsSaying("source.json:1:", "no setting \"chunk_row\"; did you mean chunk_rows?");
  }

  private List<String> ids(String table) {
    return ids(pipeline, table);
  }

  private static List<String> ids(Pipeline of, String table) {
    return of.rows("SELECT id FROM " + table + " ORDER BY id");
  }
}
