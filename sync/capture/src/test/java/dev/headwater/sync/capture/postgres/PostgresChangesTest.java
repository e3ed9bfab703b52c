package dev.headwater.sync.capture.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Pipeline;
import dev.headwater.sync.capture.testing.RunningSync;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What each kind of change in the source does to the tables. */
@Tag("full")
@Timeout(300)
class PostgresChangesTest {
  private static final String LONG_TEXT =
      "(SELECT string_agg(md5(n::text), '') FROM generate_series(1, 500) n)";

  @TempDir Path folder;
  private PostgresSource source;
  private Pipeline pipeline;

  @BeforeEach
  void openShop() {
    source = new PostgresSource(folder);
    source.run(
        "CREATE TABLE orders (id int PRIMARY KEY, note text)",
        "INSERT INTO orders VALUES (1, 'one'), (2, 'two'), (3, 'three')");
    pipeline = source.toDuckDb();
  }

  @AfterEach
  void closeShop() {
    source.close();
  }

  @Test
  void insertsUpdatesDeletesAndChangedKeysArrive() {
    pipeline.sync().succeedsSaying("made the replication slot headwater_test");
    assertSame("SELECT id, note FROM orders ORDER BY id");
    source.run(
        "INSERT INTO orders VALUES (4, 'four')",
        "UPDATE orders SET note = NULL WHERE id = 1",
        "DELETE FROM orders WHERE id = 2",
        "UPDATE orders SET id = 30 WHERE id = 3",
        "BEGIN; DELETE FROM orders; ROLLBACK");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    assertThat(pipeline.rows("SELECT id, note FROM orders ORDER BY id"))
        .containsExactly("1 null", "4 four", "30 three");
    assertThat(
            pipeline.rows(
                """
                SELECT id, _ab_cdc_deleted_at IS NOT NULL FROM orders_scd
                WHERE _ab_cdc_cursor > (SELECT min(_ab_cdc_cursor) FROM orders_scd) ORDER BY _ab_cdc_cursor"""))
        .containsExactly("4 false", "1 false", "2 true", "3 true", "30 false");
    assertThat(pipeline.sync().succeeds().out()).contains("0 records committed");
  }

  @Test
  void eachVersionEndsWhereTheNextBegins() {
    pipeline.sync().succeeds();
    for (String changes :
        List.of(
            "UPDATE orders SET note = 'a'; UPDATE orders SET note = 'b'",
            "DELETE FROM orders WHERE id = 1",
            "INSERT INTO orders VALUES (1, 'c'); UPDATE orders SET note = 'd'")) {
      source.run(changes);
      pipeline.sync().succeeds();
      assertSame("SELECT id, note FROM orders ORDER BY id");
    }
    assertThat(
            pipeline.rows(
                """
                SELECT note, _airbyte_active_row,
                  _airbyte_end_at IS NOT DISTINCT FROM lead(_airbyte_start_at) OVER (ORDER BY _ab_cdc_cursor)
                FROM orders_scd WHERE id = 1 ORDER BY _ab_cdc_cursor"""))
        .containsExactly(
            "one 0 true", "a 0 true", "b 0 true", "null 0 true", "c 0 true", "d 1 true");
  }

  @Test
  void theHistoryCanBeOff() {
    pipeline.sync("--no-history").succeeds();
    for (String changes :
        List.of(
            "UPDATE orders SET id = id + 10 WHERE id < 3",
            "TRUNCATE orders; INSERT INTO orders VALUES (1, 'a')")) {
      source.run(changes);
      pipeline.sync("--no-history").succeeds();
      assertSame("SELECT id, note FROM orders ORDER BY id");
    }
  }

  @Test
  void anUnchangedStoredValueStays() {
    source.run(
        "ALTER TABLE orders ADD body text, ADD list text[], ALTER body SET STORAGE EXTERNAL, ALTER list SET STORAGE EXTERNAL",
        "UPDATE orders SET body = " + LONG_TEXT + ", list = ARRAY[" + LONG_TEXT + "]");
    pipeline.sync().succeeds();
    source.run(
        "UPDATE orders SET note = 'new'",
        "UPDATE orders SET id = 10 WHERE id = 1",
        "UPDATE orders SET id = 11 WHERE id = 10",
        "DELETE FROM orders WHERE id = 2");
    pipeline.sync().succeeds();
    assertSame("SELECT id, note, md5(body) FROM orders ORDER BY id");
    assertThat(
            pipeline.rows(
                "SELECT DISTINCT length(body), length(list ->> 0) FROM orders_scd WHERE NOT _airbyte_deleted"))
        .containsExactly("16000 16000");
  }

  @Test
  void aFullReplicaIdentityNeedsNoLookUp() {
    source.run(
        "ALTER TABLE orders REPLICA IDENTITY FULL, ADD body text, ALTER body SET STORAGE EXTERNAL",
        "UPDATE orders SET body = " + LONG_TEXT);
    pipeline.sync().succeeds();
    source.run(
        "UPDATE orders SET note = 'last words' WHERE id = 1", "DELETE FROM orders WHERE id = 1");
    pipeline.sync().succeeds();
    assertThat(
            pipeline.rows(
                "SELECT note, length(body) FROM orders_scd WHERE id = 1 ORDER BY _ab_cdc_cursor"))
        .containsExactly("one 16000", "last words 16000", "last words 16000");
  }

  @Test
  void aGeneratedColumnIsLookedUp() {
    source.run("ALTER TABLE orders ADD size int GENERATED ALWAYS AS (length(note)) STORED");
    pipeline.sync().succeeds();
    source.run(
        "UPDATE orders SET note = 'a longer one' WHERE id = 1",
        "INSERT INTO orders VALUES (4, 'x')");
    pipeline.sync().succeeds();
    assertSame("SELECT id, note, size FROM orders ORDER BY id");
  }

  @Test
  void truncateEmptiesTheTableAndKeepsItsHistory() {
    pipeline.sync().succeeds();
    source.run(
        "INSERT INTO orders VALUES (4, 'four')",
        "BEGIN; TRUNCATE orders; INSERT INTO orders VALUES (2, 'again'); COMMIT");
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT id, note FROM orders")).containsExactly("2 again");
    assertThat(pipeline.rows("SELECT note FROM orders_scd WHERE id = 4")).containsExactly("four");
    source.run("TRUNCATE orders");
    pipeline.sync().succeeds();
    assertThat(pipeline.rows("SELECT id FROM orders")).isEmpty();
  }

  @Test
  void aStreamThatAppendsIsWarnedOfATruncate() {
    pipeline.sync("--mode", "orders:append").succeeds();
    source.run("TRUNCATE orders");
    pipeline.sync("--mode", "orders:append").succeedsSaying("orders: it was truncated");
    assertThat(pipeline.rows("SELECT id FROM orders")).hasSize(3);
  }

  @Test
  void aNewColumnAppearsWithoutASnapshot() {
    pipeline.sync().succeeds();
    source.run(
        "UPDATE orders SET note = 'before' WHERE id = 1",
        "ALTER TABLE orders ADD size int",
        "UPDATE orders SET size = 7 WHERE id = 2");
    assertThat(pipeline.sync().succeedsSaying("the field \"size\" is new").out())
        .contains("2 records committed");
    assertSame("SELECT id, note, size FROM orders ORDER BY id");
  }

  @Test
  void aNewColumnsDefaultReachesTheOlderRows() {
    pipeline.sync().succeeds();
    source.run(
        "DELETE FROM orders WHERE id = 1",
        "UPDATE orders SET note = 'before' WHERE id = 2",
        "ALTER TABLE orders ADD size int DEFAULT 5",
        "ALTER TABLE orders ALTER size DROP DEFAULT");
    pipeline.sync().succeedsSaying("orders: it is read anew");
    assertThat(pipeline.rows("SELECT id, note, size FROM orders ORDER BY id"))
        .containsExactly("2 before 5", "3 three 5");
  }

  @Test
  void anIncompatibleChangeStopsTheSyncUntilItIsAccepted() {
    source.run("CREATE TABLE items (id int PRIMARY KEY)");
    pipeline.sync().succeeds();
    source.run(
        "UPDATE orders SET note = 'four' WHERE id = 1",
        "ALTER TABLE orders ALTER note TYPE int USING length(note)",
        "INSERT INTO items VALUES (1)");
    pipeline
        .sync()
        .failsSaying("the field \"note\" changed from string to integer", "--accept-schema-change");
    assertThat(pipeline.rows("SELECT id FROM items")).isEmpty();
    pipeline.sync("--accept-schema-change").succeeds();
    assertSame("SELECT id, note FROM orders ORDER BY id");
    assertSame("SELECT id FROM items");
  }

  @Test
  void aTableThatTakesAnothersNameIsReadAnew() {
    pipeline.sync().succeeds();
    source.run(
        "DROP TABLE orders",
        "CREATE TABLE orders (id int PRIMARY KEY, note text)",
        "INSERT INTO orders VALUES (9, 'nine')");
    pipeline.sync().succeedsSaying("it is read anew, since it was replaced");
    assertThat(pipeline.rows("SELECT id, note FROM orders")).containsExactly("9 nine");
  }

  @Test
  void partitionsAreOneStream() {
    source.run(
        "CREATE TABLE sales (id int, year int, PRIMARY KEY (id, year)) PARTITION BY LIST (year)",
        "CREATE TABLE sales_1 PARTITION OF sales FOR VALUES IN (1)",
        "INSERT INTO sales VALUES (1, 1), (2, 1)");
    String sales = "SELECT id, year FROM sales ORDER BY id";
    assertThat(pipeline.sync().succeeds().out()).doesNotContain("sales_1");
    source.run(
        "CREATE TABLE sales_2 PARTITION OF sales FOR VALUES IN (2)",
        "UPDATE sales SET year = 2 WHERE id = 2",
        "INSERT INTO sales_2 VALUES (3, 2)");
    assertThat(pipeline.sync().succeeds().err()).isEmpty();
    assertSame(sales);
    for (String unlogged :
        List.of(
            "ALTER TABLE sales DETACH PARTITION sales_1",
            "ALTER TABLE sales ATTACH PARTITION sales_1 FOR VALUES IN (1)",
            "TRUNCATE sales_2")) {
      source.run(unlogged);
      pipeline
          .sync("--stream", "sales", "--stream", "orders")
          .succeedsSaying("sales: it is read anew");
      assertSame(sales);
    }
  }

  @Test
  void aKeylessTableIsReadInFullAndStaysWritable() {
    source.run(
        "CREATE TABLE notes (text text)",
        "CREATE TABLE late (id int PRIMARY KEY DEFERRABLE)",
        "INSERT INTO notes VALUES ('a'), ('a'), ('b')",
        "INSERT INTO late VALUES (1), (2)");
    pipeline
        .sync()
        .succeedsSaying(
            "notes: it is not read from the log, since it has no primary key",
            "late: it is not read from the log");
    source.run("DELETE FROM notes WHERE text = 'b'", "UPDATE late SET id = id + 1");
    pipeline.sync().succeeds();
    assertSame("SELECT text FROM notes");
    assertSame("SELECT id FROM late ORDER BY id");
  }

  @Test
  void aUniqueIndexCanStandForTheKey() {
    source.run(
        "CREATE TABLE codes (id int PRIMARY KEY, code text NOT NULL UNIQUE)",
        "ALTER TABLE codes REPLICA IDENTITY USING INDEX codes_code_key",
        "INSERT INTO codes VALUES (1, 'a'), (2, 'b'), (3, 'c')");
    pipeline.sync().succeeds();
    source.run(
        "UPDATE codes SET code = 'z' WHERE id = 1",
        "UPDATE codes SET id = 20 WHERE id = 2",
        "DELETE FROM codes WHERE id = 3");
    pipeline.sync().succeeds();
    assertSame("SELECT id, code FROM codes ORDER BY id");
  }

  @Test
  void namesAndKeysStayText() {
    String table = "\"it's, a.\"\"b\"\"?\"";
    source.run(
        "CREATE SCHEMA \"Ünï\"",
        "CREATE TABLE \"Ünï\"." + table + " (\"k'?\" text, n numeric, PRIMARY KEY (\"k'?\", n))",
        "INSERT INTO \"Ünï\"."
            + table
            + " VALUES ('''); --', 1), (E'a\\\\\\t\\n', 1.50), ('', 2), ('é?', 3)");
    pipeline.with("chunk_rows", 1L).sync().succeeds();
    source.run("UPDATE \"Ünï\"." + table + " SET n = n + 10 WHERE n < 2");
    pipeline.sync().succeeds();
    String query = "SELECT \"k'?\", CAST(n * 10 AS int) FROM %s ORDER BY n";
    assertThat(pipeline.rows(query.formatted("\"Ünï__" + table.substring(1))))
        .hasSize(4)
        .isEqualTo(source.run(query.formatted("\"Ünï\"." + table)));
  }

  @Test
  void aTransactionLargerThanTheHeapStreams() {
    pipeline.sync().succeeds();
    source.run(
        "INSERT INTO orders SELECT n, repeat(md5(n::text), 1000) FROM generate_series(4, 6000) n");
    try (RunningSync sync = pipeline.start("--no-normalize")) {
      sync.awaitEnd().succeeds();
    }
    assertThat(
            pipeline.rows(
                "SELECT count(*), sum(length(_airbyte_data)) > 180e6 FROM _airbyte_raw_orders"))
        .containsExactly("6000 true");
  }

  private void assertSame(String query) {
    assertThat(pipeline.rows(query)).isEqualTo(source.run(query));
  }
}
