package dev.headwater.sync.temporal;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** An API with the orders of many shops, which is read by day and by page. */
final class Shops implements AutoCloseable {
  static final String SECRET = "s3cret-of-the-shops";
  static final String BUYER = "buyer-of-order-";
  static final int DAYS = 6;

  private static final Instant OPENING = Instant.parse("2026-01-01T00:00:00Z");
  private static final String MANIFEST =
      """
      version: 7.0.0
      type: DeclarativeSource
      check: {type: CheckStream, stream_names: [orders]}
      concurrency_level: {type: ConcurrencyLevel, default_concurrency: 1}
      streams:
        - type: DeclarativeStream
          name: orders
          primary_key: id
          retriever:
            requester:
              url: "%1$s/orders?shop={{ config['shop'] }}"
              authenticator:
                type: OAuthAuthenticator
                token_refresh_endpoint: %1$s/token
                client_id: "{{ config['shop'] }}"
                client_secret: "{{ config['client_secret'] }}"
                refresh_token_updater: {}
            record_selector: {extractor: {type: DpathExtractor, field_path: [data]}}
            paginator:
              type: DefaultPaginator
              page_token_option: {inject_into: request_parameter, field_name: offset}
              pagination_strategy: {type: OffsetIncrement, page_size: 10}
          schema_loader:
            type: InlineSchemaLoader
            schema:
              properties: {id: {type: integer}, buyer: {type: string}, at: {type: string, format: date-time}}
          incremental_sync:
            type: DatetimeBasedCursor
            cursor_field: at
            datetime_format: "%%Y-%%m-%%dT%%H:%%M:%%SZ"
            start_datetime: "2026-01-01T00:00:00Z"
            end_datetime: "2026-01-06T23:59:59Z"
            step: P1D
            cursor_granularity: PT1S
            start_time_option: {inject_into: request_parameter, field_name: since}
            end_time_option: {inject_into: request_parameter, field_name: until}
      """;

  record Order(int id, String buyer, Instant at) {}

  final Map<String, List<Order>> orders = new ConcurrentHashMap<>();
  final List<String> tokenCalls = new CopyOnWriteArrayList<>();
  private final MockApi api = new MockApi();

  /** The listener hears each request for orders, by its shop, before that is answered. */
  Shops(Path workspace, Consumer<String> listener) throws IOException {
    Files.writeString(workspace.resolve("manifest.yaml"), MANIFEST.formatted(api.url()));
    api.on(
        "/token",
        call -> {
          tokenCalls.add(call.form("client_id"));
          return Reply.json(
              "{'access_token': '%1$s-access', 'refresh_token': '%1$s-next', 'expires_in': 86400}"
                  .formatted(SECRET));
        });
    api.on(
        "/orders",
        call -> {
          listener.accept(call.query("shop"));
          return page(call);
        });
  }

  /** Gives a shop from 10 to 19 orders a day, so each day takes two requests. */
  void open(String shop, Random random) {
    List<Order> all = new CopyOnWriteArrayList<>();
    for (int day = 0; day < DAYS; day++) {
      for (int hour = 0, count = 10 + random.nextInt(10); hour < count; hour++) {
        Instant at = OPENING.plus(Duration.ofDays(day).plusHours(hour));
        all.add(new Order(all.size(), BUYER + random.nextInt(1_000_000), at));
      }
    }
    orders.put(shop, all);
  }

  void changeAnOrder(String shop) {
    Instant late = OPENING.plus(Duration.ofDays(DAYS).minusHours(1));
    orders.get(shop).set(0, new Order(0, BUYER + "changed", late));
  }

  @Override
  public void close() {
    api.close();
  }

  private Reply page(Call call) {
    Instant since = Instant.parse(call.query("since"));
    Instant until = Instant.parse(call.query("until"));
    List<String> page =
        orders.get(call.query("shop")).stream()
            .filter(order -> !order.at().isBefore(since) && !order.at().isAfter(until))
            .skip(Long.parseLong(call.query("offset", "0")))
            .limit(10)
            .map(
                order ->
                    "{'id':%d,'buyer':'%s','at':'%s'}".formatted(order.id, order.buyer, order.at))
            .toList();
    return Reply.json("{'data':" + page + "}");
  }
}
