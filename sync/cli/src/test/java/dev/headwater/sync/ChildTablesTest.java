package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class ChildTablesTest {
  private static final String TAGS = "tags: {type: array, items: {type: string}}";
  private static final String CHANGED =
      "s: the choice \"nested\" changed from %s to %s, which rebuilds the tables (accepted)";

  @TempDir Path folder;

  static String stream(String name, String fields) {
    return """
        name: %s, supported_sync_modes: [full_refresh, incremental], source_defined_cursor: true,
        default_cursor_field: [at], source_defined_primary_key: [[id]],
        json_schema: {properties: {id: {type: integer}, at: {type: integer}, %s}}"""
        .formatted(name, fields);
  }

  private static Result sync(Warehouse warehouse, ScriptedSource source, String... more) {
    return warehouse.sync(
        source, Stream.concat(Stream.of("--nested", "tables"), Stream.of(more)).toArray());
  }

  @OnBothDatabases
  void itemsAreTypedAndKeepTheirDigits(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(
            folder,
            stream(
                "s",
                """
                ids: {type: array, items: {type: [string, object], properties: {id: {type: string}}}},
                free: {type: array}, box: {type: object, properties: {lines: {type: array, items: {properties: {
                  _index: {type: string}, n: {type: integer}, price: {type: object, properties: {net: {type: number}}}}}}}}"""));
    source.sends(
        record(
            "s",
            """
            {"id": 7, "at": 1, "ids": ["a", {"id": "b"}], "free": [[[[1]]], "x"], "box": {"lines": [{"_index": 10.50, "n": "many", \
            "price": {"net": 12345678901234567890.123456789}}, null, 5]}}"""));

    sync(warehouse, source)
        .succeeds(
            "warning: s: the item is no object in 1 row of s__box__lines; s has the whole lists",
            "warning: s: \"n\" of s__box__lines is null in 1 row where its value does not fit the type integer; s has the whole lists");

    assertThat(warehouse.columns("s__box__lines"))
        .containsExactly("_parent_id", "_index", "_index_3ac5a10d", "n", "price__net");
    assertThat(
            warehouse.rows(
                "SELECT _parent_id, _index, _index_3ac5a10d, price__net FROM s__box__lines ORDER BY 2"))
        .containsExactly(
            "7 0 10.50 12345678901234567890.123456789", "7 1 null null", "7 2 null null");
    assertThat(warehouse.rows("SELECT value FROM s__free ORDER BY _index"))
        .containsExactly("[[[1]]]", "\"x\"");
    assertThat(
            warehouse.rows("SELECT _index, _index_2, _index_3, value FROM s__free__value__value"))
        .containsExactly("0 0 0 [1]");
    assertThat(
            warehouse.rows("SELECT coalesce(id, CAST(value AS TEXT)) FROM s__ids ORDER BY _index"))
        .containsExactly("\"a\"", "b");
    assertThat(warehouse.tables()).doesNotContain("s__free__value__value__value");
  }

  @OnBothDatabases
  void inferredListsWidenWithoutTheirRawRows(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, stream("s", ""));
    source.sends(record("s", json("id: 1, at: 1, lineItems: [{unitCount: 1}]")));
    sync(warehouse, source, "--infer-columns", "--names", "snake_case").succeeds();
    warehouse.rows(
        "DELETE FROM _airbyte_raw_s; CREATE VIEW seen AS SELECT _parent_id, unit_count FROM s__line_items");

    source.sends(record("s", json("id: 2, at: 1, lineItems: [{unitCount: few, codes: [3, 4]}]")));
    assertThat(sync(warehouse, source, "--infer-columns", "--names", "snake_case").exit()).isZero();

    assertThat(warehouse.rows("SELECT * FROM seen ORDER BY 1")).containsExactly("1 1", "2 few");
    assertThat(warehouse.rows("SELECT _parent_id, sum(value) FROM s__line_items__codes GROUP BY 1"))
        .containsExactly("2 7");
  }

  @OnBothDatabases
  void turningItOnFillsTheTablesAndTurningItOffLeavesNoRow(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, stream("s", TAGS + ", more: {type: array}"));
    warehouse
        .sync(source.sends(record("s", json("id: 1, at: 1, tags: [a, b], more: [1]"))))
        .succeeds();
    assertThat(warehouse.tables()).containsExactlyInAnyOrder("s", "s_scd", "_airbyte_raw_s");

    sync(warehouse, source.sends(), "--accept-schema-change")
        .succeeds(CHANGED.formatted("json", "tables"));
    warehouse.rows("CREATE VIEW seen AS SELECT value FROM s__tags");
    assertThat(warehouse.rows("SELECT * FROM seen ORDER BY 1")).containsExactly("a", "b");

    warehouse
        .sync(source, "--accept-schema-change")
        .succeeds(
            CHANGED.formatted("tables", "json"),
            "warning: s: s__tags is now empty and gets no more rows; it stays, since views, indexes or grants depend on it");
    assertThat(warehouse.rows("SELECT * FROM seen")).isEmpty();
    assertThat(warehouse.tables()).doesNotContain("s__more");

    sync(warehouse, source, "--accept-schema-change").succeeds(CHANGED.formatted("json", "tables"));
    assertThat(warehouse.rows("SELECT * FROM seen ORDER BY 1")).containsExactly("a", "b");
  }

  @OnBothDatabases
  void onlyTheRowsOfNewKeysAreTouchedAndADroppedTableComesBack(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, stream("s", TAGS));
    sync(warehouse, source.sends(record("s", json("id: 1, at: 1, tags: [a]")))).succeeds();
    warehouse.rows("UPDATE s__tags SET value = 'marked'");

    sync(warehouse, source.sends(record("s", json("id: 2, at: 1, tags: [b]")))).succeeds();
    assertThat(warehouse.rows("SELECT value FROM s__tags ORDER BY 1"))
        .containsExactly("b", "marked");

    warehouse.rows("DROP TABLE s__tags");
    sync(warehouse, source.sends()).succeeds();
    assertThat(warehouse.rows("SELECT value FROM s__tags ORDER BY 1")).containsExactly("a", "b");
  }

  @OnBothDatabases
  void aChildTakesNoOtherTableAndGivesUpItsOwnToNone(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    String longName = "l".repeat(61);
    String lists =
        TAGS
            + ", mine: {type: array}, own: {type: array}, %1$sa: {type: array}, %1$sb: {type: array}"
                .formatted(longName);
    ScriptedSource source = new ScriptedSource(folder, stream("s", lists), stream("s__tags", ""));
    warehouse.rows("CREATE TABLE s__mine AS SELECT 1 AS kept");

    Result first = sync(warehouse, source.sends(record("s", json("id: 1, at: 1, own: [1]"))));
    assertThat(first.err().lines().map(line -> line.replaceFirst("_\\p{XDigit}{8}$", "_HASH")))
        .containsExactly(
            "warning: s: the name s__tags is taken, so that list's table is s__tags_HASH",
            "warning: s: the name s__mine is taken, so that list's table is s__mine_HASH");
    assertThat(warehouse.rows("SELECT * FROM s__mine")).containsExactly("1");
    assertThat(warehouse.tables())
        .filteredOn(name -> name.startsWith("s__lll"))
        .hasSize(2)
        .allMatch(name -> name.length() == 63);

    source.offers(stream("s", lists), stream("s__tags", ""), stream("s__own", ""));
    sync(warehouse, source.sends(record("s__own", json("id: 9, at: 1")))).succeeds();
    assertThat(warehouse.rows("SELECT _parent_id, value FROM s__own")).containsExactly("1 1");
    warehouse
        .sync(source.offers(stream("s__own", "")).options("other"))
        .fails(
            "error: s__own: the table s__own belongs to the connection \"test\"; choose another --schema, or that --name");
  }

  @OnBothDatabases
  void aChildThatRefusesItsRowsHoldsBackItsParent(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, stream("s", TAGS));
    sync(warehouse, source.sends(record("s", json("id: 1, at: 1, tags: [a]")))).succeeds();
    warehouse.rows("CREATE UNIQUE INDEX once ON s__tags (value)");
    String both = "SELECT s.at, value FROM s JOIN s__tags USING (_airbyte_ab_id)";

    assertThat(
            sync(warehouse, source.sends(record("s", json("id: 1, at: 2, tags: [b, b]")))).exit())
        .isOne();
    assertThat(warehouse.rows(both)).containsExactly("1 a");

    warehouse.rows("DROP INDEX once");
    sync(warehouse, source.sends()).succeeds();
    assertThat(warehouse.rows(both)).containsExactly("2 b", "2 b");
  }

  @OnBothDatabases
  void aListInARowThatIsTooWideStillGivesItsItems(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    List<String> names = IntStream.range(0, 400).mapToObj(number -> "f" + number).toList();
    String fields = names.stream().map(name -> name + ": {type: string}, ").collect(joining());
    String values =
        names.stream().map(name -> name + ": " + "x".repeat(22) + ", ").collect(joining());
    ScriptedSource source =
        new ScriptedSource(
            folder,
            stream("s", fields + "wide: {type: array, items: {properties: {" + fields + "}}}"));

    Result result =
        sync(
            warehouse,
            source.sends(record("s", json(values + "id: 1, at: 1, wide: [{" + values + "}]"))));

    assertThat(result.exit()).as(result.err()).isZero();
    String last = engine == Engine.POSTGRES ? "_airbyte_overflow ->> 'f399'" : "f399";
    assertThat(warehouse.rows("SELECT _parent_id, length(" + last + ") FROM s__wide"))
        .containsExactly("1 22");
  }

  @OnBothDatabases
  void aPurgeKeepsTheViewsOfAChild(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(
            folder,
            stream(
                "s",
                "kin: {type: array, items: {properties: {n: {type: integer}, phone: {type: string}}}}"));
    sync(warehouse, source.sends(record("s", json("id: 1, at: 1, kin: [{n: 5, phone: secret}]"))))
        .succeeds();
    warehouse.rows("CREATE VIEW seen AS SELECT n, phone FROM s__kin");

    Result result = sync(warehouse, source.sends(), "--exclude", "s:kin.phone", "--purge");

    assertThat(result.exit()).as(result.err()).isZero();
    assertThat(warehouse.rows("SELECT * FROM seen")).containsExactly("5 null");
  }
}
