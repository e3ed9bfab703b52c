package dev.headwater.sync.drafted;

import static dev.headwater.sync.testing.RealServer.curl;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.RealServer;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class CouchDbTest {
  private static final String CURL = "curl -u tester:tester-password ";
  private static final String NAME = "CouchDB 3.3";
  private static final String USUAL_URL = "http://localhost:5984";

  @TempDir static Path folder;
  @AutoClose static RealServer couchDb;

  @BeforeAll
  static void start() throws Exception {
    couchDb = RealServer.couchDb(folder);
  }

  @Test
  void theChangeFeedResumesAndRemovesADeletedDocument() throws Exception {
    String orders = createDatabase("orders");
    DraftedConnector connector =
        new DraftedConnector(
            folder.resolve("couchdb-changes"),
            "--curl=" + CURL + "'" + orders + "/_changes?include_docs=true'");

    assertThat(connector.syncAndSelect("SELECT count(DISTINCT id) FROM orders"))
        .containsExactly("40");
    assertThat(connector.record("first-read")).isEqualTo(40);

    curl(CURL + "-X DELETE " + orders + "/doc-1?rev=" + revision(orders + "/doc-1"));
    curl(
        CURL
            + "-X PUT -d '{\"total\": 99}' "
            + orders
            + "/doc-2?rev="
            + revision(orders + "/doc-2"));
    addDocuments(orders, 41, 41);

    assertThat(connector.record("resumed")).isEqualTo(3);
    assertThat(
            connector.syncAndSelect(
                "SELECT id, doc->>'total' FROM orders WHERE id IN ('doc-1', 'doc-2', 'doc-41') ORDER BY id"))
        .containsExactly("doc-2 99", "doc-41 41");
    assertThat(connector.syncAndSelect("SELECT count(*) FROM orders")).containsExactly("40");
    connector.ship(NAME, couchDb.url(), USUAL_URL);
  }

  @Test
  void aQueryFollowsItsBookmarks() throws Exception {
    String invoices = createDatabase("invoices");
    DraftedConnector connector =
        new DraftedConnector(
            folder.resolve("couchdb-find"),
            "--curl="
                + CURL
                + invoices
                + "/_find --json '{\"selector\": {\"total\": {\"$gt\": 0}}}'");

    assertThat(connector.record("first-read")).isEqualTo(40);
    addDocuments(invoices, 41, 300);
    assertThat(connector.syncAndSelect("SELECT count(*), count(DISTINCT total) FROM invoices"))
        .containsExactly("300 300");
    connector.ship(NAME, couchDb.url(), USUAL_URL);
  }

  private static String createDatabase(String name) throws Exception {
    String url = couchDb.url() + "/" + name;
    curl(CURL + "-X PUT " + url);
    addDocuments(url, 1, 40);
    return url;
  }

  private static void addDocuments(String database, int first, int last) throws Exception {
    String documents =
        IntStream.rangeClosed(first, last)
            .mapToObj(number -> "{\"_id\": \"doc-%d\", \"total\": %d}".formatted(number, number))
            .collect(joining(","));
    curl(CURL + database + "/_bulk_docs --json '{\"docs\": [" + documents + "]}'");
  }

  private static Object revision(String document) throws Exception {
    return Values.objectOrEmpty(Json.parse(curl(CURL + document))).get("_rev");
  }
}
