package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnChoicesTest {
  private static final String ACCEPT = "--accept-schema-change";
  private static final String NESTED =
      """
      name: s, supported_sync_modes: [incremental], source_defined_cursor: true,
      default_cursor_field: [meta.at], source_defined_primary_key: [[meta, id]],
      json_schema: {properties: {
        meta: {type: object, properties: {id: {type: integer}, at: {type: integer}}},
        meta__id: {type: string}, tags: {type: array}, free: {type: object},
        tree: {$ref: '#/definitions/tree'}},
        definitions: {tree: {type: object, properties: {up: {$ref: '#/definitions/tree'}}}}}""";

  @TempDir Path folder;

  @OnBothDatabases
  void declaredObjectsAreFlattenedWithTheirKeysAndCursors(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, NESTED);
    source.sends(
        record("s", json("meta: {id: 1, at: 10}, meta__id: new, tree: {up: {up: {up: {up: {}}}}}")),
        record("s", json("meta: {id: 1, at: 9, more: 1}, meta__id: old")),
        record("s", json("meta: {id: 2, at: 9}, tree: none, free: {a: 1}, tags: [1]")));
    warehouse
        .sync(source, "--nested", "columns")
        .succeeds(
            "warning: s: the schema lacks fields that records have, so they are only in _airbyte_raw_s: meta.more, tree");

    List<String> columns = warehouse.columns("s");
    assertThat(columns.get(0)).matches("meta__id_[0-9a-f]{8}");
    assertThat(columns.subList(1, columns.size()))
        .containsExactly("meta__at", "meta__id", "tags", "free", "tree__up__up__up");
    assertThat(
            warehouse.rows(
                "SELECT %s, meta__at, meta__id, tags, free ->> 'a', tree__up__up__up -> 'up' FROM s ORDER BY 1"
                    .formatted(columns.get(0))))
        .containsExactly("1 10 new null null {}", "2 9 null [1] 1 null");
    assertThat(warehouse.rows("SELECT meta__id FROM s_scd WHERE _airbyte_end_at = 10"))
        .containsExactly("old");
  }

  @OnBothDatabases
  void anInferredObjectThatIsSometimesNoObjectIsAlsoKeptWhole(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(folder, keyed("s").replace("v: {type: string}", "v: {type: object}"));
    Object[] choices = {"--nested", "columns", "--infer-columns"};
    source.sends(record("s", json("id: 1, at: 1, v: {a: {b: 1}}, w: 5")));
    warehouse.sync(source, choices).succeeds();
    assertThat(warehouse.columns("s")).containsExactly("id", "at", "v__a__b", "w");

    source.sends(record("s", json("id: 2, at: 1, v: {a: none}, w: {x: 6}")));
    warehouse.sync(source, choices).succeeds();
    assertThat(warehouse.rows("SELECT v__a__b, v__a, w FROM s ORDER BY id"))
        .map(row -> row.replace(": ", ":"))
        .containsExactly("1 {\"b\":1} 5", "null \"none\" {\"x\":6}");
  }

  @OnBothDatabases
  void snakeCaseNamesTablesAndColumnsAndKeepsThemApart(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(
            folder, "name: OrderItems, json_schema: {}", "name: order_items, json_schema: {}");
    Object[] choices = {"--names", "snake_case", "--infer-columns", "--nested", "columns"};
    source.sends(
        record(
            "order_items",
            json(
                "userId: 1, user_id: 2, HTTPStatus: 3, tagIDs: 4, 'Price ($)': 5, 2FA: 6, _rev: 7,"
                    + " Größe: 8, shipTo: {ZipCode: 9}, firstName: 10")));
    warehouse.sync(source, choices).succeeds();
    List<String> columns = warehouse.columns("order_items");
    assertThat(String.join(" ", columns))
        .matches(
            "user_id_\\w{8} user_id http_status tag_ids price _2_fa _rev größe ship_to__zip_code first_name");
    assertThat(warehouse.tables()).anyMatch(name -> name.matches("order_items_\\w{8}"));

    warehouse
        .sync(source.sends(record("order_items", json("first_name: 1, firstName: 2"))), choices)
        .succeeds();
    assertThat(warehouse.columns("order_items")).startsWith(columns.toArray(String[]::new));
    assertThat(warehouse.rows("SELECT first_name FROM order_items")).containsExactly("2");
  }

  @OnBothDatabases
  void aChangeOfNamesRenamesTheTablesUnlessSomethingIsBuiltOnThem(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    List<String> streams = List.of("Orders", "LineItems", "InUse");
    ScriptedSource source =
        new ScriptedSource(
            folder, streams.stream().map(ScriptedSource::keyed).toArray(String[]::new));
    List<Object> plain = new ArrayList<>(source.options());
    plain.addAll(List.of("--infer-columns", "--nested", "tables"));
    source.sends(
        streams.stream()
            .map(stream -> record(stream, json("id: 1, at: 1, tagList: [a]")))
            .toArray(String[]::new));
    warehouse.sync(plain).succeeds();
    warehouse.rows("CREATE VIEW ids AS SELECT id FROM \"InUse\"");

    source.sends(record("Orders", json("id: 1, at: 2, tagList: [b]")));
    Result renamed = warehouse.sync(plain, "--names", "snake_case", ACCEPT);
    assertThat(renamed.exit()).as(renamed.err()).isZero();
    assertThat(renamed.err())
        .contains(
            "the table LineItems becomes line_items", "the table InUse is not renamed to in_use");
    assertThat(warehouse.tables())
        .contains("orders", "orders_scd", "_airbyte_raw_orders", "line_items__tag_list", "InUse")
        .noneMatch(name -> name.contains("Orders") || name.contains("LineItems"));

    source.sends(record("Orders", json("id: 1, at: 3, tagList: [c]")));
    warehouse.sync(plain, "--names", "snake_case").succeeds();
    assertThat(
            warehouse.rows("SELECT tag_list ->> 0, _airbyte_active_row FROM orders_scd ORDER BY 1"))
        .containsExactly("a 0", "b 0", "c 1");
    assertThat(warehouse.rows("SELECT value FROM orders__tag_list")).containsExactly("c");

    assertThat(warehouse.sync(plain, ACCEPT).exit()).isZero();
    assertThat(warehouse.rows("SELECT value FROM \"LineItems__tagList\"")).containsExactly("a");
  }

  @Test
  void aMisspeltDoubleIsReported() {
    ScriptedSource source = new ScriptedSource(folder, keyed("s")).sends(row("s", 1, 1, "a"));
    new Warehouse(Engine.DUCKDB, folder)
        .sync(source, "--double", "at,rate")
        .succeeds(
            "warning: \"rate\" is chosen as a double, but no column of a number has that field");
  }

  @OnBothDatabases
  void aDoubleIsTheNearestOneAndNeverInfiniteOrZeroInstead(Engine engine) {
    List<String> numbers =
        List.of("1.5e-12", "0.30000000000000004", "1.7976931348623157e308", "5e-324", "0.0", "7");
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source =
        new ScriptedSource(
            folder, "name: s, json_schema: {properties: {n: {type: number}, m: {type: number}}}");
    List<String> records = new ArrayList<>();
    numbers.forEach(number -> records.add(record("s", "{\"n\": " + number + "}")));
    records.addAll(List.of(record("s", "{\"n\": 1e-400}"), record("s", "{\"n\": 1e400}")));
    warehouse
        .sync(source.sends(records.toArray(String[]::new)), "--double", "n")
        .succeeds(
            "warning: s: \"n\" is null in 2 rows where its value does not fit the type double; _airbyte_raw_s has the values");

    assertThat(warehouse.types("s")).containsEntry("n", "double").containsEntry("m", "decimal");
    assertThat(warehouse.rows("SELECT n FROM s WHERE n IS NOT NULL ORDER BY _airbyte_ab_id"))
        .map(Double::valueOf)
        .containsExactlyElementsOf(numbers.stream().map(Double::valueOf).toList());
  }

  @Test
  void aNumberThatBecomesZeroIsReportedAndTheChoiceBringsItBack() {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    ScriptedSource source =
        new ScriptedSource(folder, keyed("s").replace("type: string", "type: number"));
    source.sends(
        record("s", "{\"id\": 1, \"v\": 1.5e-12}"), record("s", "{\"id\": 2, \"v\": 1e-400}"));
    warehouse
        .sync(source)
        .succeeds(
            "warning: s: \"v\" is too small for 9 decimal places, and has become 0, in 2 rows; the choice \"numbers: double\" keeps such values");

    warehouse.sync(source.sends(), "--numbers", "double", ACCEPT);
    assertThat(warehouse.rows("SELECT v FROM s ORDER BY id")).containsExactly("1.5E-12", "null");
  }

  @OnBothDatabases
  void aChangeOfChoicesStopsUntilAcceptedAndThenRebuilds(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    warehouse.sync(
        source.sends(
            record("s", json("id: 1, at: 1, more: a")),
            record("s", json("id: 1, at: 2, more: b"))));
    warehouse.rows("CREATE VIEW ids AS SELECT id FROM s");
    String on =
        "s: the choice \"infer_columns\" changed from false to true, which rebuilds the tables";

    warehouse
        .sync(source.sends(), "--infer-columns")
        .fails("error: " + on + "; nothing was written. To go on, add --accept-schema-change");
    Result dry = warehouse.sync(source, "--infer-columns", ACCEPT, "--dry-run");
    assertThat(dry.out() + dry.err()).contains(on);
    assertThat(warehouse.columns("s")).containsExactly("id", "at", "v");

    warehouse.sync(source, "--infer-columns", ACCEPT).succeeds(on + " (accepted)");
    assertThat(warehouse.rows("SELECT more, _airbyte_active_row FROM s_scd ORDER BY 1"))
        .containsExactly("a 0", "b 1");

    assertThat(warehouse.sync(source).exit()).isOne();
    assertThat(warehouse.sync(source, ACCEPT).exit()).isZero();
    assertThat(warehouse.columns("s")).containsExactly("id", "at", "v");
    assertThat(warehouse.rows("SELECT * FROM ids")).containsExactly("1");
  }

  @OnBothDatabases
  void aRebuildThatWouldLoseRowsNeedsARefresh(Engine engine) {
    Warehouse warehouse = new Warehouse(engine, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    warehouse.sync(source.sends(row("s", 1, 1, "a"), row("s", 2, 1, "b"))).succeeds();
    warehouse.rows("DELETE FROM _airbyte_raw_s WHERE (_airbyte_data ->> 'id') = '1'");

    warehouse
        .sync(source, "--double", "id", ACCEPT)
        .fails(
            "error: s: the tables cannot be rebuilt for the new choices, since the raw table lacks 1 of their rows; nothing was written. To give those rows up and read the stream from its start, add --refresh");
    assertThat(warehouse.sync(source, "--double", "id", ACCEPT, "--refresh").exit()).isZero();
    assertThat(warehouse.rows("SELECT v FROM s ORDER BY id")).containsExactly("a", "b");
  }

  @Test
  @Tag("full")
  void aViewOnAColumnThatWouldGoHoldsTheRebuildBack() {
    Warehouse warehouse = new Warehouse(Engine.POSTGRES, folder);
    ScriptedSource source = new ScriptedSource(folder, keyed("s"));
    source.sends(record("s", json("id: 1, at: 1, more: a")));
    warehouse.sync(source, "--infer-columns").succeeds();
    warehouse.rows("CREATE VIEW uses AS SELECT more FROM s");

    Result blocked = warehouse.sync(source.sends(), ACCEPT);
    assertThat(blocked.exit()).isOne();
    assertThat(blocked.err()).contains("leave s without the column \"more\", which is in use");

    warehouse
        .sync(source.sends(record("s", json("id: 2, at: 1, more: b"))), "--infer-columns")
        .succeeds();
    assertThat(warehouse.rows("SELECT * FROM uses ORDER BY 1")).containsExactly("a", "b");
  }

  @Test
  void aCommandDestinationRefusesWhatItCannotDo() {
    List<Object> arguments =
        new ArrayList<>(List.of("sync", "--state-dir", folder.resolve("state")));
    arguments.addAll(new ScriptedSource(folder, keyed("s")).options());
    arguments.addAll(
        List.of(
            "--destination-command",
            "false",
            "--destination-config",
            folder.resolve("config.json")));
    arguments.addAll(List.of("--nested", "columns", "--numbers", "double"));

    Result.of(Map.of(), arguments)
        .fails(
            "error: s: this destination makes its own tables, so it cannot honour \"nested: columns\" and \"numbers: double\"; leave that out, or sync to DuckDB or PostgreSQL");
  }
}
