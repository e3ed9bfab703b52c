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
import org.junit.jupiter.params.provider.ValueSource;

/** A state never names an instant past unread data. */
class StateBoundsTest {
  private static final String CURSOR =
      """
      incremental_sync:
        type: DatetimeBasedCursor
        cursor_field: at
        datetime_format: "%Y-%m-%d"
        start_datetime: "2026-02-01"
        start_time_option: {inject_into: request_parameter, field_name: from}
      """;
  private static final String END = "  end_datetime: '2026-02-10'\n";
  private static final String SPLIT =
      "pagination_reset: {action: SPLIT_USING_CURSOR, limits: {number_of_records: 3}}";

  @AutoClose final Workbench bench = new Workbench();

  private static Reply recordsAt(String... times) {
    return Reply.json(
        Arrays.stream(times)
            .map(time -> "{'id':1,'at':'" + time + "'}")
            .collect(Collectors.joining(",", "{'data':[", "]}")));
  }

  private static String cursorWriting(String offset) {
    return CURSOR
            .replace("%d\"", "%dT%H:%M" + offset + "\"")
            .replace("\"2026-02-01\"", "{datetime: '2026-02-01', datetime_format: '%Y-%m-%d'}")
        + "  cursor_datetime_formats: ['%Y-%m-%dT%H:%M%z', '%Y-%m-%d %H:%M']\n";
  }

  private static String startingInUtc(String offset) {
    return cursorWriting(offset)
        .replace("-01', datetime_format: '%Y-%m-%d'", "-01Z', datetime_format: '%Y-%m-%dZ'");
  }

  @Test
  void aRecordAfterTheEndIsEmittedButTheStateStopsAtTheEnd() {
    bench.api.on("/items", recordsAt("2026-02-05", "2026-02-20"));

    Result result = bench.stream(CURSOR + END).read().succeeded();

    assertThat(result.records()).hasSize(2);
    assertThat(result.lastState()).isEqualTo("{'at':'2026-02-10'}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void soDoThePartitionsAndTheirSharedCursor(boolean global) {
    bench.api.on("/items", recordsAt("2026-02-20"));
    String router = "partition_router: {type: ListPartitionRouter, cursor_field: p, values: [a]}";

    Result result =
        bench.stream("", router, CURSOR + END + "  global_substream_cursor: " + global, "")
            .read()
            .succeeded();

    assertThat(result.lastState())
        .contains("'state':{'at':'2026-02-10'}")
        .doesNotContain("2026-02-20");
  }

  @Test
  void aParentsStateStopsAtItsChildsEnd() {
    bench.api.on("/parents", recordsAt("2026-02-20")).on("/items", recordsAt("2026-02-05"));
    String router =
        """
        record_selector: {extractor: {field_path: [data]}}
        partition_router:
          type: SubstreamPartitionRouter
          parent_stream_configs:
            - parent_key: id
              partition_field: parent
              incremental_dependency: true
              stream:
                name: parents
                retriever: {requester: {url: API/parents}, record_selector: {extractor: {field_path: [data]}}}
        """
            + CURSOR.indent(8);

    Result result = bench.stream("", router, CURSOR + END, "").read().succeeded();

    assertThat(result.lastState()).contains("'parent_state':{'parents':{'at':'2026-02-10'}}");
  }

  @ParameterizedTest
  @CsvSource({
    "-12:00, 2026-02-20T06:00+0000,  2026-02-19T18:00-12:00",
    "+09:00, 2026-02-20T06:00+0000,  2026-02-20T15:00+09:00",
    "+00:00, 2026-02-20T06:00+0200,  2026-02-20T04:00+00:00",
    "-12:00, 2026-02-20T06:00-12:00, 2026-02-20T06:00-12:00",
    "-12:00, 2026-02-20 06:00,       2026-02-19T18:00-12:00",
    "+09:00, 2026-02-20 06:00,       2026-02-20T06:00+09:00"
  })
  void aRecordIsConvertedIntoTheWrittenOffsetOnce(String offset, String record, String saved) {
    bench.api.on("/items", recordsAt(record));
    bench.stream(cursorWriting(offset));

    Result first = bench.read().succeeded();
    Result second = bench.state(first.lastState()).read().succeeded();

    assertThat(first.lastState()).isEqualTo("{'at':'" + saved + "'}");
    assertThat(second.lastState()).isEqualTo(first.lastState());
    assertThat(bench.api.calls())
        .extracting(call -> call.query("from"))
        .containsExactly("2026-02-01T00:00" + offset, saved);
  }

  @ParameterizedTest
  @CsvSource({"+09:00, 2026-03-01T21:00+09:00", "-12:00, 2026-03-01T12:00-12:00"})
  void aReadUnderAWrittenOffsetReachesAtLeastNow(String offset, String end) {
    bench.api.on("/items", recordsAt());
    String option = "  end_time_option: {inject_into: request_parameter, field_name: to}";

    bench.stream(cursorWriting(offset) + option).read().succeeded();

    assertThat(bench.api.calls().get(0).query("to")).isEqualTo(end);
  }

  @ParameterizedTest
  @CsvSource({"-12:00, 2026-02-09T12:00-12:00", "+09:00, 2026-02-10T00:00+09:00"})
  void boundsInUtcAreSentWithTheirTimeOfDayAndTheStatePassesNeitherReading(
      String offset, String saved) {
    bench.api.on("/items", recordsAt("2026-02-20T06:00+0000"));
    String end =
        """
          end_datetime: {datetime: '2026-02-10Z', datetime_format: '%Y-%m-%dZ'}
          end_time_option: {inject_into: request_parameter, field_name: to}
        """;

    Result result = bench.stream(startingInUtc(offset) + end).read().succeeded();

    assertThat(bench.api.calls().get(0).query("from")).isEqualTo("2026-02-01T00:00" + offset);
    assertThat(bench.api.calls().get(0).query("to")).isEqualTo("2026-02-10T00:00" + offset);
    assertThat(result.lastState()).isEqualTo("{'at':'" + saved + "'}");
  }

  @Test
  void butRecordsAreFilteredByTheInstantOfABound() {
    bench.api.on("/items", recordsAt("2026-01-31T23:00+0000", "2026-02-01T01:00+0000"));

    Result result =
        bench.stream(startingInUtc("-12:00") + "  is_client_side_incremental: true").read();

    assertThat(result.succeeded().records()).hasSize(1);
  }

  @Test
  void aWindowSavedWithItsWrittenOffsetAsUtcKeepsItsTimeOfDay() {
    bench.api.on("/items", recordsAt());
    String page =
        "{'version':1,'token':2,'digest':'0','cursor':'2026-02-05T06:00+09:00','start':'2026-02-05T06:00Z',"
            + "'end':'2026-02-28T00:00Z','read_at':'2026-02-28T00:00Z','newest':'2026-02-07T06:00Z'}";

    Result result =
        bench.stream(cursorWriting("+09:00"))
            .state("{'at':'2026-02-05T06:00+09:00','__headwater_page':" + page + "}")
            .read()
            .succeeded();

    assertThat(bench.api.calls())
        .extracting(call -> call.query("from"))
        .containsExactlyInAnyOrder("2026-02-05T06:00+09:00", "2026-02-28T00:00+09:00");
    assertThat(result.lastState()).isEqualTo("{'at':'2026-02-07T06:00+09:00'}");
  }

  @Test
  void splittingFailsAfterOneRecordOutOfOrder() {
    bench.api.on("/items", recordsAt("2026-02-03", "2026-02-09", "2026-02-05"));

    Result result = bench.stream("", SPLIT, CURSOR, "").read();

    assertThat(result.errors())
        .singleElement()
        .asString()
        .contains("rising order of \"at\", but 2026-02-05 came after 2026-02-09");
    assertThat(result.lastState()).isEqualTo("{'at':'2026-02-01'}");
  }

  @Test
  void eachPassOfASplitHasItsOwnOrderAndTheLastNeedsNone() {
    bench.api.on(
        "/items",
        recordsAt("2026-02-03", "2026-02-03", "2026-02-09"),
        recordsAt("2026-02-08", "2026-02-09", "2026-02-12"),
        recordsAt("2026-02-14", "2026-02-12"));

    Result result = bench.stream("", SPLIT, CURSOR, "").read().succeeded();

    assertThat(result.lastState()).isEqualTo("{'at':'2026-02-14'}");
  }
}
