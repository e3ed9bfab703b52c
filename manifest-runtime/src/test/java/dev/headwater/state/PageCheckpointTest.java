package dev.headwater.state;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PageCheckpointTest {
  private static final String BY_OFFSET =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {inject_into: request_parameter, field_name: offset}
        pagination_strategy: {type: OffsetIncrement, page_size: 2}
      """;
  private static final String FINISHED = "{'__ab_no_cursor_state_message':true}";

  @AutoClose final Workbench bench = new Workbench();
  private final List<Integer> rows = new CopyOnWriteArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7));
  private final Set<String> refusedOnce = ConcurrentHashMap.newKeySet();

  @BeforeEach
  void serveRows() {
    bench.api.on(
        "/items",
        call -> {
          String offset = requireNonNullElse(call.query("offset"), "0");
          if (refusedOnce.remove(offset)) {
            return Reply.status(400, "no");
          }
          bench.ticker.advance(Duration.ofMinutes(3));
          return Reply.json(
              rows.stream()
                  .skip(Long.parseLong(offset))
                  .limit(2)
                  .map(id -> "{'id':" + id + ",'at':'2026-02-0" + id + "'}")
                  .collect(Collectors.joining(",", "{'total':" + rows.size() + ",'data':[", "]}")));
        });
  }

  /** Reads two pages and fails on the third. */
  private Result interrupt(String stream) {
    refusedOnce.add("4");
    Result result = bench.stream("", BY_OFFSET, stream, "").read("--checkpoint-every", "1");
    assertThat(result.ids()).containsExactly("1", "2", "3", "4");
    bench.state(result.lastState());
    return result;
  }

  @Test
  void interruptedFullRefreshGoesOnAfterItsLastPage() {
    assertThat(interrupt("").lastState())
        .startsWith(
            "{'__ab_no_cursor_state_message':true,'__headwater_page':{'version':1,'token':2,");

    Result resumed = bench.read().succeeded();

    assertThat(resumed.ids()).containsExactly("5", "6", "7");
    assertThat(resumed.lastState()).isEqualTo(FINISHED);
  }

  @Test
  void pagesThatHaveShiftedAreReadFromTheStart() {
    interrupt("");
    rows.remove(0);

    assertThat(bench.read().succeeded().ids()).containsExactly("2", "3", "4", "5", "6", "7");
  }

  @Test
  void rejectedTokenRestartsTheSlice() {
    interrupt("");
    refusedOnce.add("2");

    assertThat(bench.read().succeeded().ids()).hasSize(7);
  }

  @Test
  void positionOfALaterVersionIsIgnored() {
    bench.state(interrupt("").lastState().replace("'version':1", "'version':2"));

    assertThat(bench.read().succeeded().ids()).hasSize(7);
  }

  @Test
  void cursorStaysPutUntilTheInterruptedWindowEnds() {
    Result first =
        interrupt(
            """
            incremental_sync:
              type: DatetimeBasedCursor
              cursor_field: at
              datetime_format: "%Y-%m-%d"
              start_datetime: "2026-02-01"
              end_datetime: "2026-02-20"
            """);

    Result resumed = bench.read().succeeded();

    assertThat(first.all("state/stream/stream_state/at")).containsOnly("2026-02-01");
    assertThat(resumed.ids()).containsExactly("5", "6", "7");
    assertThat(resumed.lastState()).isEqualTo("{'at':'2026-02-07'}");
  }

  @Test
  void byDefaultAPageIsSavedEveryFiveMinutes() {
    Result result = bench.retriever(BY_OFFSET).read().succeeded();

    assertThat(result.all("state/sourceStats/recordCount")).containsExactly(4L, 3L);
  }

  @Test
  void limitedReadSavesNoPage() {
    assertThat(
            bench
                .retriever(BY_OFFSET)
                .read("--checkpoint-every", "1", "--limit", "5")
                .succeeded()
                .states())
        .isEmpty();
  }

  @Test
  void onlyAStreamWithACursorIsCalledResumable() {
    String cursor = "incremental_sync: {type: IncrementingCountCursor, cursor_field: id}";
    assertThat(bench.retriever(BY_OFFSET).run("discover").all("catalog/streams/0/is_resumable"))
        .containsExactly(false);
    assertThat(bench.stream(cursor).run("discover").all("catalog/streams/0/is_resumable"))
        .containsExactly(true);
  }

  @Test
  void totalCountBecomesAnEstimateAndABadOneOnlyAWarning() {
    assertThat(
            Result.show(
                bench
                    .retriever(BY_OFFSET + "total_count: '{{ response.total }}'")
                    .read()
                    .all("trace/estimate")))
        .isEqualTo("[{'name':'items','type':'STREAM','row_estimate':7,'byte_estimate':0}]");
    assertThat(
            bench
                .retriever(BY_OFFSET + "total_count: '{{ response.sum }}'")
                .read()
                .succeeded()
                .warnings())
        .containsExactly(
            "m.yaml:11:18: there is no estimate: \"total_count\" must be a whole number, not \"\"");
  }
}
