package dev.headwater.sync.drafted;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.RealServer;
import dev.headwater.sync.testing.Warehouse;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("full")
class PostGraphileTest {
  @TempDir static Path folder;
  @AutoClose static RealServer postGraphile;

  @BeforeAll
  static void start() throws Exception {
    Warehouse shop = new Warehouse(Engine.POSTGRES, folder);
    shop.rows(
        """
        CREATE TABLE products (id int PRIMARY KEY, name text);
        INSERT INTO products SELECT id, 'Product ' || id FROM generate_series(1, 45) AS id""");
    postGraphile = RealServer.postGraphile(folder, shop);
  }

  @ParameterizedTest
  @CsvSource({"nodes, nodes { id name }", "edges, edges { node { id name } }"})
  void aQueryWithoutPageInfoIsReadToItsEnd(String shape, String selection) throws Exception {
    DraftedConnector connector =
        new DraftedConnector(
            folder.resolve("postgraphile-" + shape),
            "--stream=products",
            "--curl=curl %s/graphql --json '{\"query\": \"{ allProducts(first: 20) { %s } }\"}'"
                .formatted(postGraphile.url(), selection));

    assertThat(connector.record("first-read")).isEqualTo(45);
    assertThat(connector.syncAndSelect("SELECT count(*), count(DISTINCT name) FROM products"))
        .containsExactly("45 45");
    connector.ship("PostGraphile 4.14", postGraphile.url(), "http://localhost:5000");
  }
}
