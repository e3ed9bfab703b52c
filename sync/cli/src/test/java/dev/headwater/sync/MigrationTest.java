package dev.headwater.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.OnBothDatabases;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.Shop;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationTest {
  private static final String[] OPTIONS = {
    "--stream", "orders", "--stream", "items", "--checkpoint-every", "10"
  };

  @TempDir Path folder;

  @OnBothDatabases
  void aDatabaseOfVersion1MigratesAndSyncsOn(Engine engine) throws IOException {
    Warehouse warehouse = version1(engine);
    Result before = warehouse.runs("--check");
    assertThat(before.out()).containsPattern("1 .* succeeded").containsPattern("2 .* failed");
    assertThat(before.err()).contains("run 2 failed: items:");
    assertThat(warehouse.rows("SELECT version FROM _headwater_format")).containsExactly("1");

    try (Shop shop = changedShop()) {
      warehouse.rows(
          "UPDATE _headwater_streams SET state = regexp_replace(state, '[0-9a-f]{16}', '%s')"
              .formatted(digestOfSecondPage(shop)));
      warehouse.sync(shop.options(folder, 1), (Object[]) OPTIONS).succeeds();

      assertThat(shop.requests)
          .containsExactlyInAnyOrder(
              "/orders?since=2026-01-01T19:00:00Z&until=2026-01-01T23:59:59Z",
              "/items?offset=10",
              "/items?offset=20");
    }
    assertThat(warehouse.rows("SELECT version FROM _headwater_format")).containsExactly("3");
    for (String table : List.of("items", "orders")) {
      assertThat(warehouse.rows("SELECT count(*), count(DISTINCT id) FROM " + table))
          .containsExactly("23 23");
      assertThat(warehouse.rows("SELECT id FROM " + table + " WHERE total IN (7, 8) ORDER BY 1"))
          .containsExactly("20", "21");
    }
    assertThat(
            warehouse.rows(
                "SELECT id, _airbyte_active_row FROM orders_scd WHERE id >= 20 ORDER BY 1, 2"))
        .containsExactly("20 0", "20 1", "21 0", "21 1", "22 1");
    assertThat(warehouse.rows("SELECT state FROM _headwater_streams ORDER BY table_name"))
        .containsExactly("null", "{\"at\":\"2026-01-01T23:00:00Z\"}");
    assertThat(
            warehouse.rows(
                "SELECT run, status, records FROM _headwater_run_streams WHERE stream = 'items' ORDER BY 1"))
        .containsExactly("1 SUCCEEDED 22", "2 FAILED 20", "3 SUCCEEDED 3");
  }

  @OnBothDatabases
  void aDryRunPlansOnVersion1AndLeavesItSo(Engine engine) throws IOException {
    Warehouse warehouse = version1(engine);
    try (Shop shop = changedShop()) {
      Result plan = warehouse.sync(shop.options(folder, 1), "--dry-run").succeeds();
      assertThat(plan.out()).containsPattern("orders .* the saved state");
    }
    assertThat(warehouse.rows("SELECT version FROM _headwater_format")).containsExactly("1");
  }

  @OnBothDatabases
  void aMigrationThatFailsLeavesVersion1Whole(Engine engine) throws IOException {
    Warehouse warehouse = version1(engine);
    warehouse.rows("ALTER TABLE _headwater_run_streams ADD COLUMN attempt TEXT");

    try (Shop shop = changedShop()) {
      Result result = warehouse.sync(shop.options(folder, 1));
      assertThat(result.exit()).isEqualTo(1);
      assertThat(result.err()).contains("cannot be migrated", "as their owner");
      assertThat(shop.requests).isEmpty();
    }
    assertThat(warehouse.rows("SELECT version FROM _headwater_format")).containsExactly("1");
    assertThat(warehouse.columns("_headwater_streams")).contains("state").doesNotContain("config");
  }

  @Test
  void aStateFolderOfVersion1MigratesAndSyncsOn() throws IOException, SQLException {
    Path state = Files.createDirectory(folder.resolve("state"));
    try (Connection database =
            DriverManager.getConnection("jdbc:duckdb:" + state.resolve("shop.duckdb"));
        Statement statement = database.createStatement()) {
      statement.execute(dump("state-dir"));
    }
    Path received = folder.resolve("received");
    Path destination =
        Files.writeString(folder.resolve("to.sh"), "tee '" + received + "' | grep '\"STATE\"'");

    try (Shop shop = changedShop()) {
      List<Object> arguments = new ArrayList<>(List.of("sync", "--state-dir", state));
      arguments.addAll(List.of("--destination-command", "sh '" + destination + "'"));
      arguments.addAll(shop.options(folder, 1));
      arguments.addAll(List.of(OPTIONS));
      Result.of(Map.of(), arguments).succeeds();

      assertThat(shop.requests)
          .contains("/items", "/orders?since=2026-01-01T18:00:00Z&until=2026-01-01T23:59:59Z");
    }
    assertThat(Files.readAllLines(received))
        .filteredOn(line -> line.contains("\"RECORD\""))
        .hasSize(23 + 5);
    assertThat(Result.of(Map.of(), List.of("runs", "--state-dir", state)).succeeds().out())
        .containsPattern("(?s)1  \\S+  succeeded.*2  \\S+  failed.*3  \\S+  succeeded");
  }

  private Warehouse version1(Engine engine) throws IOException {
    Warehouse warehouse = new Warehouse(engine, folder);
    warehouse.rows(dump(engine == Engine.POSTGRES ? "postgres" : "duckdb"));
    return warehouse;
  }

  /** A page's digest covers its URL, and the shop has another port each time. */
  private String digestOfSecondPage(Shop shop) throws IOException {
    Warehouse scratch = new Warehouse(Engine.DUCKDB, folder);
    shop.onRequest(request -> !request.equals("/items?offset=20"));
    scratch.sync(shop.options(folder, 1), "--stream", "items", "--checkpoint-every", "10");
    shop.onRequest(request -> true);
    shop.requests.clear();
    return scratch
        .rows("SELECT regexp_extract(state, '[0-9a-f]{16}') FROM _headwater_streams")
        .get(0);
  }

  private static Shop changedShop() throws IOException {
    Shop shop = new Shop().stock(23);
    shop.rows.set(20, new Shop.Row(20, 22, "7"));
    shop.rows.set(21, new Shop.Row(21, 23, "8"));
    return shop;
  }

  private static String dump(String name) throws IOException {
    try (InputStream sql = MigrationTest.class.getResourceAsStream("/format-1/" + name + ".sql")) {
      return new String(requireNonNull(sql).readAllBytes(), UTF_8);
    }
  }
}
