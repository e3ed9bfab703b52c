package dev.headwater.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatetimeCursorTest {
  private static final String CURSOR =
      """
      incremental_sync:
        type: DatetimeBasedCursor
        cursor_field: at
        datetime_format: "%Y-%m-%d"
        start_datetime: "2026-02-01"
        start_time_option: {inject_into: request_parameter, field_name: from}
        end_time_option: {inject_into: request_parameter, field_name: to}
      """;
  private static final String WINDOWS = "  step: P10D\n  cursor_granularity: P1D\n";

  @AutoClose final Workbench bench = new Workbench();

  private static Reply recordsAt(String... times) {
    return Reply.json(
        Arrays.stream(times)
            .map(time -> "{'at':'" + time + "'}")
            .collect(Collectors.joining(",", "{'data':[", "]}")));
  }

  @Test
  void windowsEndOneGranuleEarlyAndTheStateIsTheNewestRecord() {
    bench.api.on("/items", call -> recordsAt(call.query("from")));

    Result result = bench.stream(CURSOR + WINDOWS).read().succeeded();

    assertThat(bench.api.targets())
        .containsExactlyInAnyOrder(
            "/items?from=2026-02-01&to=2026-02-10",
            "/items?from=2026-02-11&to=2026-02-20",
            "/items?from=2026-02-21&to=2026-03-01");
    assertThat(result.lastState()).isEqualTo("{'at':'2026-02-21'}");
  }

  @ParameterizedTest
  @CsvSource({"2026-02-20,2026-02-17", "2026-02-02,2026-02-01"})
  void lookbackReachesBehindTheStateButNotTheStart(String saved, String from) {
    bench.api.on("/items", recordsAt(from));

    Result result =
        bench.stream(CURSOR + "  lookback_window: P3D")
            .state("{'at':'" + saved + "'}")
            .read()
            .succeeded();

    assertThat(bench.api.calls().get(0).query("from")).isEqualTo(from);
    assertThat(result.lastState()).isEqualTo("{'at':'" + saved + "'}");
  }

  @Test
  void stateStaysBeforeAFailedWindowWhileLaterOnesAreRead() {
    bench.api.on(
        "/items",
        call ->
            call.query("from").equals("2026-02-11")
                ? Reply.status(400, "")
                : recordsAt(call.query("to")));

    Result result = bench.stream(CURSOR + WINDOWS).read();

    assertThat(result.records()).hasSize(2);
    assertThat(result.states()).containsOnly("{'at':'2026-02-10'}");
  }

  @Test
  void recordDatedBeyondItsWindowCannotCarryTheStateOverAFailedOne() {
    bench.api.on(
        "/items",
        call ->
            call.query("from").equals("2026-02-01")
                ? recordsAt("2026-02-27")
                : Reply.status(400, ""));

    assertThat(bench.stream(CURSOR + WINDOWS).read().states()).containsOnly("{'at':'2026-02-11'}");
  }

  @Test
  void recordsFromTheFutureOrWithoutATimeAreEmittedButMoveNothing() {
    bench.api.on("/items", recordsAt("2026-02-05", "2099-01-01", "soon"));

    Result result = bench.stream(CURSOR).read().succeeded();

    assertThat(result.records()).hasSize(3);
    assertThat(result.lastState()).isEqualTo("{'at':'2026-02-05'}");
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains("'soon', matches none of the formats [%Y-%m-%d]");
  }

  @Test
  void cursorsAreInstantsAndAreWrittenInUtc() {
    bench.api.on("/items", recordsAt("2026-02-11T06:30:00+09:00", "2026-02-10T20:00:00+00:00"));
    String cursor = CURSOR.replace("%d\"", "%dT%H:%M:%SZ\"").replace("02-01", "02-01T00:00:00Z");

    Result result =
        bench.stream(cursor + "  cursor_datetime_formats: ['%Y-%m-%dT%H:%M:%S%z']").read();

    assertThat(result.lastState()).isEqualTo("{'at':'2026-02-10T21:30:00Z'}");
  }

  @Test
  void aStateInSecondsResumesIfItsFormatComesBeforeTheRecords() {
    bench.api.on("/items", Reply.json("{'data':[]}"));
    String cursor = CURSOR.replace("%Y-%m-%d", "%s").replace("2026-02-01", "1769904000");

    bench.stream(cursor + "  cursor_datetime_formats: ['%s', '%ms']")
        .state("{'at':'1770422400'}")
        .read()
        .succeeded();

    assertThat(bench.api.calls()).map(call -> call.query("from")).containsExactly("1770422400");
  }

  @Test
  void dottedCursorFieldReachesANestedValue() {
    bench.api.on("/items", Reply.json("{'data':[{'meta':{'at':'2026-02-07'}}]}"));

    assertThat(bench.stream(CURSOR.replace("field: at", "field: meta.at")).read().lastState())
        .isEqualTo("{'meta.at':'2026-02-07'}");
  }

  @Test
  void clientSideFilterKeepsTheLookback() {
    bench.api.on("/items", recordsAt("2026-02-06", "2026-02-08", "2026-02-12"));

    Result result =
        bench.stream(CURSOR + "  lookback_window: P3D\n  is_client_side_incremental: true")
            .state("{'at':'2026-02-10'}")
            .read();

    assertThat(result.records()).containsExactly("{'at':'2026-02-08'}", "{'at':'2026-02-12'}");
  }

  @Test
  void dataFeedStopsAtThePageThatReachesBehindTheState() {
    bench.api.on(
        "/items",
        recordsAt("2026-02-20", "2026-02-15"),
        recordsAt("2026-02-12", "2026-02-09"),
        recordsAt("2026-02-08", "2026-02-07"));
    String paginator =
        "paginator: {type: DefaultPaginator, page_token_option: {inject_into: header, field_name: page}, pagination_strategy: {type: PageIncrement}}";

    Result result =
        bench.stream("", paginator, CURSOR + "  is_data_feed: true", "")
            .state("{'at':'2026-02-10'}")
            .read();

    assertThat(result.succeeded().records()).hasSize(3);
    assertThat(bench.api.calls()).hasSize(2);
  }

  @Test
  void clampedWindowsLeaveNoGapAfterASavedCursor() {
    bench.api.on("/items", recordsAt());
    String cursor =
        CURSOR.replace("2026-02-01", "2025-11-20")
            + "  step: P1M\n  cursor_granularity: P1D\n  clamping: {target: MONTH}";

    Result first = bench.stream(cursor).read().succeeded();
    assertThat(first.warnings())
        .singleElement()
        .asString()
        .endsWith("clamping skips the time from 2025-11-20 to 2025-12-01");
    assertThat(bench.api.calls()).hasSize(3);

    bench.state("{'at':'2026-02-15'}").read().succeeded();
    assertThat(bench.api.targets().subList(3, bench.api.calls().size()))
        .containsExactly("/items?from=2026-02-01&to=2026-02-28");
  }

  @Test
  void splitResetGoesOnFromTheNewestRecord() {
    bench.api.on(
        "/items",
        call ->
            call.query("from").equals("2026-02-01")
                ? recordsAt("2026-02-03", "2026-02-09")
                : recordsAt("2026-02-12"));

    Result result =
        bench.stream(
                "",
                "pagination_reset: {action: SPLIT_USING_CURSOR, limits: {number_of_records: 2}}",
                CURSOR,
                "")
            .read();

    assertThat(bench.api.targets())
        .containsExactly(
            "/items?from=2026-02-01&to=2026-03-01", "/items?from=2026-02-09&to=2026-03-01");
    assertThat(result.lastState()).isEqualTo("{'at':'2026-02-12'}");
  }

  @Test
  void countCursorComparesNumbersEvenAsText() {
    bench.api.on("/items", Reply.json("{'data':[{'n':'9'},{'n':'10'}]}"));
    bench.stream(
        "incremental_sync: {type: IncrementingCountCursor, cursor_field: n, start_value_option: {inject_into: request_parameter, field_name: after}}");

    assertThat(bench.state("{'n':8}").read().lastState()).isEqualTo("{'n':'10'}");
    assertThat(bench.api.targets()).containsExactly("/items?after=8");
  }

  @Test
  void delegatingStreamKeepsNoStateUntilItsFirstReadIsWhole() {
    bench
        .api
        .on("/all", Reply.status(400, ""), recordsAt("2026-02-05"))
        .on("/changes", recordsAt());
    bench.manifest(
        """
        streams:
          - type: StateDelegatingStream
            name: items
            full_refresh_stream:
              name: items
              retriever: {requester: {url: API/all}, record_selector: &selector {extractor: {field_path: [data]}}}
            incremental_stream:
              name: items
              retriever: {requester: {url: API/changes}, record_selector: *selector}
        """);

    Result failed = bench.read();
    Result whole = bench.state(failed.lastState()).read().succeeded();
    bench.state(whole.lastState()).read().succeeded();

    assertThat(bench.api.targets()).containsExactly("/all", "/all", "/changes");
  }

  @Test
  void stateThatFitsNoFormatIsRefusedAtItsLine() {
    assertThat(bench.stream(CURSOR).state("{'at':'02/05/2026'}").read().errors())
        .containsExactly(
            "config_error: state.json:1:81: the state of items cannot be used: the cursor '02/05/2026' matches none of the formats [%Y-%m-%d]");
  }
}
