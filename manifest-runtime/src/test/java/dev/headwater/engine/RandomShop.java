package dev.headwater.engine;

import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Fault;
import dev.headwater.testkit.MockApi.Reply;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A seeded API and its manifest. Rows appear over time, some of them late but within the lookback,
 * and some are deleted. Times are epoch seconds.
 */
final class RandomShop {
  static final long START = 1_000_000;
  static final long END = START + 1000;
  static final long LOOKBACK = 60;

  private record Row(int id, int shop, long at, long appears, long deleted) {}

  private final Random faults;
  private final List<Row> rows = new ArrayList<>();
  private final int shops;
  private final int pageSize;
  private final String paging;
  private final boolean incremental;
  private final int step;
  private final int concurrency;
  private final String padding;
  private volatile long now;
  private volatile double faultRate;

  RandomShop(Random random) {
    faults = new Random(random.nextLong());
    shops = random.nextBoolean() ? 0 : 1 + random.nextInt(3);
    pageSize = 1 + random.nextInt(5);
    paging = List.of("offset", "page", "token").get(random.nextInt(3));
    incremental = random.nextInt(4) > 0;
    step = random.nextBoolean() ? 0 : 150 + random.nextInt(300);
    concurrency = 1 + random.nextInt(4);
    // Pages of this size are read ahead.
    padding = random.nextInt(3) == 0 ? " ".repeat(1 << 16) : "";
    for (int id = random.nextInt(30); id > 0; id--) {
      long at = START + random.nextInt((int) (END - START));
      long appears = at + (random.nextInt(3) == 0 ? random.nextInt((int) LOOKBACK) : 0);
      rows.add(
          new Row(
              id,
              random.nextInt(Math.max(1, shops)),
              at,
              appears,
              random.nextInt(6) == 0 ? appears + random.nextInt(500) : Long.MAX_VALUE));
    }
    // Unless they stay shuffled in time, rows come oldest first or newest first.
    int order = random.nextInt(3) - 1;
    rows.sort(Comparator.comparingLong(row -> order * row.at()));
  }

  boolean isIncremental() {
    return incremental;
  }

  void setTime(long time, double rateOfFaults) {
    now = time;
    faultRate = rateOfFaults;
  }

  /** The rows that had appeared by a time, and are never deleted. */
  List<String> lastingIds(long time) {
    return rows.stream()
        .filter(row -> row.appears() <= time && row.deleted() == Long.MAX_VALUE)
        .map(row -> "" + row.id())
        .toList();
  }

  String manifest() {
    String strategy =
        switch (paging) {
          case "offset" -> "type: OffsetIncrement, page_size: " + pageSize;
          case "page" -> "type: PageIncrement, page_size: " + pageSize;
          default -> "type: CursorPagination, cursor_value: '{{ response.next }}'";
        };
    String router =
        """
            partition_router:
              type: SubstreamPartitionRouter
              parent_stream_configs:
                - stream: {name: shops, retriever: {requester: {url: API/shops, error_handler: *handler}, record_selector: *selector}}
                  parent_key: id
                  partition_field: shop
                  request_option: {inject_into: request_parameter, field_name: shop}
        """;
    String cursor =
        """
          incremental_sync:
            type: DatetimeBasedCursor
            cursor_field: at
            datetime_format: "%%s"
            start_datetime: "%s"
            lookback_window: PT%sS
            global_substream_cursor: %s
            start_time_option: {inject_into: request_parameter, field_name: from}
            end_time_option: {inject_into: request_parameter, field_name: to}
        """
                .formatted(START, LOOKBACK, pageSize % 2 == 0)
            + (step == 0 ? "" : "    step: PT" + step + "S\n    cursor_granularity: PT1S\n");
    return """
        concurrency_level: {default_concurrency: %s}
        streams:
        - name: items
          retriever:
            requester: {url: API/items, error_handler: &handler {max_retries: 1}}
            record_selector: &selector {extractor: {field_path: [data]}}
            paginator:
              type: DefaultPaginator
              page_token_option: {inject_into: request_parameter, field_name: position}
              pagination_strategy: {%s}
        """
            .formatted(concurrency, strategy)
        + (shops == 0 ? "" : router)
        + (incremental ? cursor : "");
  }

  Reply answer(Call call) {
    Reply reply = Reply.json(call.url().encodedPath().equals("/shops") ? shopList() : page(call));
    if (faults.nextDouble() >= faultRate) {
      return reply;
    }
    return switch (faults.nextInt(4)) {
      case 0 -> reply.with(Fault.RESET);
      case 1 -> reply.with(Fault.CUT_BODY);
      case 2 -> Reply.status(429, "");
      default -> Reply.status(500, "");
    };
  }

  private String shopList() {
    return IntStream.range(0, shops)
        .mapToObj(id -> "{'id':" + id + "}")
        .collect(Collectors.joining(",", "{'data':[", "]}"));
  }

  private String page(Call call) {
    List<Row> visible =
        rows.stream()
            .filter(
                row ->
                    row.appears() <= now
                        && now < row.deleted()
                        && row.shop() == number(call, "shop", 0))
            .filter(
                row ->
                    number(call, "from", 0) <= row.at()
                        && row.at() <= number(call, "to", Long.MAX_VALUE))
            .toList();
    long offset = number(call, "position", 0) * (paging.equals("page") ? pageSize : 1);
    long next = offset + pageSize < visible.size() ? offset + pageSize : 0;
    return visible.stream()
        .skip(offset)
        .limit(pageSize)
        .map(row -> "{'id':" + row.id() + ",'at':" + row.at() + "}")
        .collect(Collectors.joining(",", "{'next':" + next + ",'data':[", "]}" + padding));
  }

  private static long number(Call call, String name, long absent) {
    return call.query(name) == null ? absent : Long.parseLong(call.query(name));
  }
}
