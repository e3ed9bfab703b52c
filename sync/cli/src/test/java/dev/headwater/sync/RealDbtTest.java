package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.json;
import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.record;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.DbtProject;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import dev.headwater.sync.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Gives dbt two sources with the same tables: shop is sound, and bad has been damaged. */
@Tag("full")
class RealDbtTest {
  private static final String ODD = "It's {{ 1 / 0 }} \"x\"";
  private static final String ORDERS =
      """
      name: orders, source_defined_primary_key: [[Order]], json_schema: {properties: {
        Order: {type: integer}, lines: {type: array, items: {type: string}}}}""";
  private static final String PAIRS =
      """
      name: pairs, source_defined_primary_key: [[select], ['{% a "b" #}']],
      json_schema: {properties: {select: {type: string}, '{% a "b" #}': {type: string}}}""";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void testsAndFreshnessFailOnlyWhereTheyShould(Engine engine)
      throws IOException, InterruptedException {
    Warehouse warehouse = new Warehouse(engine, folder);
    DbtProject dbt = new DbtProject(folder, engine, warehouse);
    ScriptedSource source =
        new ScriptedSource(
                folder, ORDERS, PAIRS, keyed("log"), keyed("'" + ODD.replace("'", "''") + "'"))
            .sends(
                record("orders", json("Order: 1, lines: [a, a]")),
                record("orders", json("Order: 2, lines: [b]")),
                record("pairs", json("select: 'a,b', '{% a \"b\" #}': c")),
                record("pairs", json("select: a, '{% a \"b\" #}': 'b,c'")),
                record("pairs", json("select: a, '{% a \"b\" #}': c")),
                row("log", 1, 1, "a"),
                row("log", 1, 2, "b"));
    for (String name : List.of("shop", "bad")) {
      String schema = name.equals("shop") ? "Shop {{ x }}" : name;
      warehouse
          .sync(
              source.options(name),
              "--schema",
              schema,
              "--mode",
              "log:append",
              "--nested",
              "orders:tables")
          .succeeds();
    }
    warehouse.rows(
        """
        UPDATE bad.orders SET "Order" = NULL WHERE "Order" = 1;
        DELETE FROM bad.orders WHERE "Order" = 2;
        UPDATE bad.orders__lines SET _index = 0;
        INSERT INTO bad.pairs SELECT * FROM bad.pairs WHERE "select" = 'a,b'""");
    Result.of(
            Warehouse.ENVIRONMENT,
            List.of(
                "dbt-sources",
                "--to",
                warehouse.address(),
                "--max-age",
                "1h",
                "--out",
                folder.resolve("models/sources.yml")))
        .succeeds();
    dbt.write(
        "models/counted.sql", "select count(*) as n from {{ source('shop', 'orders__lines') }}");

    List<String> built =
        dbt.run("run_results.json", "build", "--select", "source:shop+", "source:bad+");
    assertThat(built)
        .contains("success counted")
        .filteredOn(result -> result.matches("pass .*_shop_.*"))
        .hasSize(12);
    assertThat(built)
        .filteredOn(result -> !result.matches("(pass|success) .*"))
        .map(result -> result.replaceFirst("_+(Order|cast|airbyte).*", ""))
        .containsExactlyInAnyOrder(
            "fail source_not_null_bad_orders",
            "fail source_unique_bad_orders__lines",
            "fail source_relationships_bad_orders__lines",
            "fail source_unique_bad_pairs");
    assertThat(warehouse.rows("SELECT n FROM counted")).containsExactly("3");

    // The records are years old, and one stream has none, but their syncs are recent.
    warehouse.rows("UPDATE bad._headwater_runs SET ended_at = ended_at - INTERVAL '2 hours'");
    assertThat(dbt.run("sources.json", "source", "freshness"))
        .hasSize(12)
        .allMatch(result -> result.matches("pass shop\\..*|error bad\\..*"));
  }
}
