package dev.headwater.tools.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import dev.headwater.tools.testing.Reading;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoShopTest {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  private final DemoShop shop = DemoShop.start(0);

  @TempDir Path folder;

  @AfterEach
  void closeShop() {
    shop.close();
  }

  @Test
  void theManifestReadsEveryRowOnceDespiteA429() {
    Reading read = Reading.of(folder, DemoShop.manifestText(), shop.config());

    assertThat(read.values("orders", "id")).hasSize(120).doesNotHaveDuplicates();
    assertThat(read.values("products", "id")).hasSize(24).doesNotHaveDuplicates();
    assertThat(read.values("customers", "id")).hasSize(35).doesNotHaveDuplicates();
    assertThat(read.values("reviews", "id")).doesNotHaveDuplicates();
    assertThat(read.values("reviews", "product_id"))
        .hasSameElementsAs(read.values("products", "id"));
    assertThat(read.waits()).hasSize(1);
    assertThat(read.out()).doesNotContain("\"WARN\"");
    assertThat(read.values("orders", "id")).allMatch(id -> id.matches("\\d{19}"));
    assertThat(read.values("orders", "total")).allMatch(total -> total.matches("\\d+\\.\\d0"));
  }

  @Test
  void lookbackCatchesLateOrders() {
    assertThat(ordersAfterTwoReads(DemoShop.manifestText())).hasSize(125);
  }

  @Test
  void withoutLookbackLateOrdersAreLost() {
    String manifest = DemoShop.manifestText().replace("lookback_window: PT1H", "");

    assertThat(ordersAfterTwoReads(manifest)).hasSize(123);
  }

  @Test
  void onlyTheIndexIsOpenWithoutTheToken() throws Exception {
    assertThat(send("GET", "/", "wrong").body()).contains("/v1/products/{id}/reviews");
    assertThat(send("GET", "/v1/orders", "wrong").statusCode()).isEqualTo(401);
    assertThat(send("POST", "/demo/let-time-pass", "wrong").statusCode()).isEqualTo(401);
  }

  @Test
  void theTwentiethRequestToAResourceIsThrottled() throws Exception {
    for (int request = 1; request < 20; request++) {
      assertThat(send("GET", "/v1/orders", shop.token()).statusCode()).isEqualTo(200);
    }
    assertThat(send("GET", "/v1/products", shop.token()).statusCode()).isEqualTo(200);

    HttpResponse<String> throttled = send("GET", "/v1/orders", shop.token());

    assertThat(throttled.statusCode()).isEqualTo(429);
    assertThat(throttled.headers().firstValue("Retry-After")).hasValue("1");
    assertThat(send("GET", "/v1/orders", shop.token()).statusCode()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /v1/orders?limit=0, 400, limit must be a whole number from 1 to 100",
    "GET, /v1/orders?cursor=x, 400, cursor must be the next_cursor",
    "GET, /v1/orders?updated_since=yesterday, 400, updated_since must be a time",
    "GET, /v1/products?page=two, 400, page must be a whole number",
    "GET, /v1/products/7/reviews, 404, No product has the id 7",
    "GET, /orders, 404, GET / lists them",
    "POST, /v1/orders, 405, Use GET"
  })
  void aMistakeIsExplained(String method, String target, int status, String message)
      throws Exception {
    HttpResponse<String> response = send(method, target, shop.token());

    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(response.body()).contains(message);
  }

  @Test
  void aTakenPortIsExplained() {
    int port = URI.create(shop.url()).getPort();

    assertThatThrownBy(() -> DemoShop.start(port))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("cannot listen on port " + port);
  }

  private Set<String> ordersAfterTwoReads(String manifest) {
    Reading first = Reading.of(folder, manifest, shop.config(), "--stream=orders");
    shop.letTimePass();
    Reading second =
        Reading.of(
            folder, manifest, shop.config(), "--stream=orders", "--state", first.savedIn(folder));
    assertThat(second.records("orders")).hasSizeLessThanOrEqualTo(6);
    Set<String> ids = new HashSet<>(first.values("orders", "id"));
    ids.addAll(second.values("orders", "id"));
    return ids;
  }

  private HttpResponse<String> send(String method, String target, String token) throws Exception {
    return CLIENT.send(
        HttpRequest.newBuilder(URI.create(shop.url() + target))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .header("Authorization", "Bearer " + token)
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
