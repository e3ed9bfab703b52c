package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedApi;
import dev.headwater.sync.testing.ScriptedApi.Answer;
import dev.headwater.sync.testing.Shop;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.tools.demo.DemoShop;
import dev.headwater.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestSyncTest {
  @TempDir Path folder;

  @OnBothDatabases
  void aChangeAfterTheClocksWentBackWinsThoughItsTimeReadsEarlier(Engine engine)
      throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (ScriptedApi api =
        new ScriptedApi(
            folder,
            "primary_key: id",
            "incremental_sync:",
            "  {type: DatetimeBasedCursor, cursor_field: at, datetime_format: '%Y-%m-%d %H:%M',",
            "   start_datetime: '2020-01-01 00:00', timezone: Europe/Berlin}")) {
      warehouse
          .sync(
              api.answers(
                  Answer.whole("id: 1, at: '2020-10-25 02:50'", "id: 2, at: '2020-10-25 03:10'")))
          .succeeds();
      warehouse
          .sync(
              api.answers(
                  Answer.whole("id: 1, at: '2020-10-25 02:10'", "id: 2, at: '2020-10-25 02:30'")))
          .succeeds();
    }

    assertThat(warehouse.rows("SELECT id, \"at\" FROM s ORDER BY id"))
        .containsExactly("1 2020-10-25 02:10", "2 2020-10-25 03:10");
  }

  @OnBothDatabases
  void theDemoShopSyncsTwiceWithItsLateRowsAndExactNumbers(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (DemoShop shop = DemoShop.start(0)) {
      Path config = Files.writeString(folder.resolve("config.json"), Json.print(shop.config()));
      List<Object> source =
          List.of("--manifest", "../../manifests/demo-shop/manifest.yaml", "--config", config);
      warehouse.sync(source).succeeds();
      shop.letTimePass();
      Result second = warehouse.sync(source).succeeds();

      assertThat(second.out())
          .containsPattern("orders +6 records")
          .contains("Run 2 of demo-shop succeeded");
    }
    assertThat(warehouse.rows("SELECT count(*), count(DISTINCT id) FROM orders"))
        .containsExactly("125 125");
    assertThat(warehouse.rows("SELECT count(*) FROM orders_scd")).containsExactly("125");
    assertThat(warehouse.rows("SELECT count(*) FROM products")).containsExactly("24");
    assertThat(
            warehouse.rows(
                "SELECT id, CAST(total AS DECIMAL(18, 2)) FROM orders WHERE total * 100 = round(total * 100)"))
        .hasSameElementsAs(
            warehouse.rows("SELECT _airbyte_data FROM _airbyte_raw_orders").stream()
                .map(
                    data ->
                        data.replaceFirst(
                            "\\{\"id\":(\\d{19}),.*\"total\":(\\d+\\.\\d\\d),.*", "$1 $2"))
                .toList());
  }

  @OnBothDatabases
  void aFullRefreshResumesAtItsPageOrStartsOverIfPagesHaveShifted(Engine engine)
      throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (Shop shop = new Shop().stock(55)) {
      List<Object> source = new ArrayList<>(shop.options(folder, 3));
      source.addAll(List.of("--stream", "items", "--checkpoint-every", "20"));
      for (boolean shifts : List.of(false, true)) {
        shop.onRequest(request -> !request.endsWith("=30"));
        assertThat(warehouse.sync(source).exit()).isEqualTo(1);
        shop.onRequest(request -> true);
        shop.requests.clear();
        if (shifts) {
          shop.rows.remove(0);
        }
        warehouse.sync(source).succeeds();

        assertThat(shop.requests)
            .startsWith("/items?offset=10", shifts ? "/items" : "/items?offset=20");
        assertThat(warehouse.rows("SELECT id FROM items ORDER BY 1"))
            .isEqualTo(shop.rows.stream().map(row -> String.valueOf(row.id())).toList());
      }
    }
  }

  @Test
  void aFullRefreshThatIsRetriedDuringAnOutageEndsWithEachRowOnce() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    try (Shop shop = new Shop().stock(55)) {
      List<Object> source = new ArrayList<>(shop.options(folder, 3));
      source.addAll(List.of("--stream", "items", "--checkpoint-every", "20"));
      for (String refused : List.of(".*=30", ".*=30", ".*")) {
        shop.onRequest(request -> !request.matches(refused));
        assertThat(warehouse.sync(source).exit()).isEqualTo(1);
      }
      shop.onRequest(request -> true);
      warehouse.sync(source).succeeds();
    }

    assertThat(warehouse.rows("SELECT count(*), count(DISTINCT id) FROM items"))
        .containsExactly("55 55");
  }

  @Test
  void aFullRefreshKeepsItsEarlierWindowsWhenOneStartsOver() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    try (Shop shop = new Shop().stock(72)) {
      Path catalog =
          Files.writeString(
              folder.resolve("catalog.yaml"),
              "streams: [{stream: {name: orders}, sync_mode: full_refresh}]");
      List<Object> source = new ArrayList<>(shop.options(folder, 3));
      source.addAll(List.of("--catalog", catalog, "--checkpoint-every", "10"));
      shop.onRequest(
          request -> !(request.contains("until=2026-01-03") && request.contains("offset=20")));
      assertThat(warehouse.sync(source).exit()).isEqualTo(1);
      shop.onRequest(request -> true);
      shop.rows.set(60, new Shop.Row(60, 60, "1"));
      warehouse.sync(source).succeeds();
    }

    assertThat(warehouse.rows("SELECT count(*), count(DISTINCT id) FROM orders"))
        .containsExactly("72 72");
    assertThat(warehouse.rows("SELECT id FROM orders WHERE total = 1")).containsExactly("60");
  }

  @Test
  void aConfigThatTheManifestChangesIsSaved() throws IOException {
    try (Shop shop = new Shop()) {
      List<Object> source = shop.options(folder, 1);
      Shop.addMigration(folder);
      new Warehouse(Engine.DUCKDB, folder).sync(source).succeeds();
    }

    assertThat(folder.resolve("config.json")).content().endsWith(",\"region\":\"eu\"}\n");
  }

  @Test
  void aSavedStateThatCannotBeReadNamesTheWayOut() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    try (Shop shop = new Shop().stock(3)) {
      List<Object> source = shop.options(folder, 1);
      warehouse.sync(source).succeeds();
      warehouse.rows("UPDATE _headwater_streams SET state = replace(state, '2026', 'soon')");

      assertThat(warehouse.sync(source).err())
          .contains("the saved state (--refresh starts over): ");
      warehouse.sync(source, "--refresh").succeeds();
    }
  }

  @OnBothDatabases
  void aBackfillReadsItsRangeAndLeavesTheState(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    try (Shop shop = new Shop().stock(48)) {
      List<Object> source = shop.options(folder, 2);
      warehouse.sync(source).succeeds();
      List<String> states = warehouse.rows("SELECT state FROM _headwater_streams ORDER BY stream");
      shop.rows.addAll(
          List.of(
              new Shop.Row(100, -5, "1"), new Shop.Row(101, 1, "1"), new Shop.Row(102, 20, "1")));
      shop.requests.clear();

      warehouse
          .sync(source, "--from", "2025-12-31T12:00:00Z", "--until", "2026-01-01T04:00:00+02:00")
          .succeeds("items: left out of the backfill, since it is not incremental");
      assertThat(shop.requests)
          .hasSize(2)
          .allSatisfy(
              request ->
                  assertThat(request)
                      .contains("since=2025-12-31T12:00:00Z", "until=2026-01-01T02:00:00Z"));
      assertThat(warehouse.rows("SELECT id FROM orders WHERE id >= 47 ORDER BY 1"))
          .containsExactly("47", "100", "101");
      assertThat(warehouse.rows("SELECT state FROM _headwater_streams ORDER BY stream"))
          .isEqualTo(states);
    }
  }
}
