package dev.headwater.sync.testing;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/**
 * A paged API on loopback, and a manifest that reads its rows three ways: {@code orders} by key and
 * cursor, {@code events} by cursor, and {@code items} whole.
 */
public final class Shop implements AutoCloseable {
  public static final Instant OPENING = Instant.parse("2026-01-01T00:00:00Z");

  private static final int PAGE = 10;
  private static final String MANIFEST =
      """
      version: 7.0.0
      type: DeclarativeSource
      check: {type: CheckStream, stream_names: [items]}
      definitions:
        stream:
          type: DeclarativeStream
          retriever:
            requester: {url: "{{ config['url'] }}/{{ parameters['name'] }}"}
            record_selector: {extractor: {type: DpathExtractor, field_path: [data]}}
            paginator:
              type: DefaultPaginator
              page_token_option: {inject_into: request_parameter, field_name: offset}
              pagination_strategy: {type: OffsetIncrement, page_size: 10}
          schema_loader:
            type: InlineSchemaLoader
            schema:
              properties: {id: {type: integer}, total: {type: number}, at: {type: string, format: date-time}}
        cursor:
          type: DatetimeBasedCursor
          cursor_field: at
          datetime_format: "%Y-%m-%dT%H:%M:%SZ"
          start_datetime: "2026-01-01T00:00:00Z"
          end_datetime: "{{ config['end'] }}"
          lookback_window: PT3H
          step: P1D
          cursor_granularity: PT1S
          start_time_option: {inject_into: request_parameter, field_name: since}
          end_time_option: {inject_into: request_parameter, field_name: until}
      streams:
        - $ref: "#/definitions/stream"
          $parameters: {name: orders}
          primary_key: id
          incremental_sync: "#/definitions/cursor"
        - $ref: "#/definitions/stream"
          $parameters: {name: items}
        - $ref: "#/definitions/stream"
          $parameters: {name: events}
          incremental_sync: "#/definitions/cursor"
      """;

  public final List<Row> rows = new CopyOnWriteArrayList<>();
  public final List<String> requests = new CopyOnWriteArrayList<>();

  private final MockApi api = new MockApi().on("*", this::answer);
  private volatile Predicate<String> answers = request -> true;
  private volatile Predicate<String> complains = request -> false;

  /** A row that changed so many hours after the opening. */
  public record Row(int id, int hour, String total) {
    Instant at() {
      return OPENING.plus(Duration.ofHours(hour));
    }

    String json() {
      return "{\"id\":%s,\"total\":%s,\"at\":\"%s\"}".formatted(id, total, at());
    }
  }

  /** Adds rows whose id is their hour. */
  public Shop stock(int count) {
    for (int id = 0; id < count; id++) {
      rows.add(new Row(id, id, id + ".25"));
    }
    return this;
  }

  /** Runs before each answer. A request that it rejects gets a 400. */
  public void onRequest(Predicate<String> test) {
    answers = test;
  }

  /** The answers to these requests hold an error beside their rows. */
  public void complainAt(Predicate<String> test) {
    complains = test;
  }

  /** The options that name this source, for a read that ends after so many days. */
  public List<Object> options(Path folder, int days) throws IOException {
    String config =
        "{\"url\": \"%s\", \"end\": \"%s\"}"
            .formatted(api.url(), OPENING.plus(Duration.ofDays(days)).minusSeconds(1));
    return List.of(
        "--name", "shop",
        "--manifest", Files.writeString(folder.resolve("manifest.yaml"), MANIFEST),
        "--config", Files.writeString(folder.resolve("config.json"), config));
  }

  /** Makes the manifest in this folder add a region to its config. */
  public static void addMigration(Path folder) throws IOException {
    Files.writeString(
        folder.resolve("manifest.yaml"),
        """
        spec:
          type: Spec
          connection_specification: {type: object}
          config_normalization_rules:
            config_migrations:
              - transformations: [{type: ConfigAddFields, fields: [{path: [region], value: eu}]}]
        """,
        StandardOpenOption.APPEND);
  }

  @Override
  public void close() {
    api.close();
  }

  private Reply answer(Call call) {
    String request = call.target();
    requests.add(request);
    if (!answers.test(request)) {
      return Reply.status(400, "");
    }
    Instant since = Instant.parse(call.query("since", "2000-01-01T00:00:00Z"));
    Instant until = Instant.parse(call.query("until", "2100-01-01T00:00:00Z"));
    List<String> page =
        rows.stream()
            .filter(row -> !row.at().isBefore(since) && !row.at().isAfter(until))
            .skip(Long.parseLong(call.query("offset", "0")))
            .limit(PAGE)
            .map(Row::json)
            .toList();
    String errors = complains.test(request) ? ",'errors':[{'message':'shard down'}]" : "";
    return Reply.json("{'data':" + page + errors + "}");
  }
}
