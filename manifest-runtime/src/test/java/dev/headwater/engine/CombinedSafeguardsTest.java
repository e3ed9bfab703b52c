package dev.headwater.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ways to lose rows that take two components together. */
class CombinedSafeguardsTest {
  private static final String CSV =
      "decoder: {type: CsvDecoder}\nrecord_selector: {extractor: {field_path: []}}\n";

  @AutoClose final Workbench bench = new Workbench();

  private static Reply gzipped(String text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    }
    return new Reply(200, packed.toByteArray());
  }

  private static String cursorPaging(String strategy) {
    return """
        paginator:
          type: DefaultPaginator
          page_token_option: {inject_into: request_parameter, field_name: next}
          pagination_strategy: {type: CursorPagination, %s}
        """
        .formatted(strategy);
  }

  @Test
  void stateDoesNotPassAWindowWhoseBodyIsUnreadable() {
    bench.api.on(
        "/items",
        call ->
            call.query("from").equals("2026-02-11")
                ? Reply.status(200, "<html>Maintenance</html>")
                : Reply.json("{'data':[{'at':'" + call.query("from") + "'}]}"));
    Result result =
        bench.stream(
                """
                incremental_sync:
                  type: DatetimeBasedCursor
                  cursor_field: at
                  datetime_format: "%Y-%m-%d"
                  start_datetime: "2026-02-01"
                  step: P10D
                  cursor_granularity: P1D
                  start_time_option: {inject_into: request_parameter, field_name: from}
                """)
            .read();

    assertThat(result.exit()).isOne();
    assertThat(result.records()).contains("{'at':'2026-02-21'}");
    assertThat(result.lastState()).isEqualTo("{'at':'2026-02-01'}");
  }

  @Test
  void aLargeCsvCellSurvivesAFilterOnTheBody() {
    String cell = "x".repeat(140_000);
    bench.api.on("/items", Reply.status(200, "id\n" + cell + "\n"));
    bench.stream(
        "error_handler: {response_filters: [{action: FAIL, error_message_contains: quota, predicate: '{{ response.error == 1 }}'}]}",
        CSV,
        "",
        "");

    assertThat(bench.read().succeeded().ids()).containsExactly(cell);
  }

  @Test
  void gzipFilesArePagedByOffset() throws IOException {
    bench.api.on("/items", gzipped("id\n1\n2\n"), gzipped("id\n3\n"));
    bench.retriever(
        """
        decoder: {type: GzipDecoder, decoder: {type: CsvDecoder}}
        record_selector: {extractor: {field_path: []}}
        paginator:
          type: DefaultPaginator
          page_token_option: {inject_into: request_parameter, field_name: offset}
          pagination_strategy: {type: OffsetIncrement, page_size: 2}
        """);

    assertThat(bench.read().succeeded().ids()).containsExactly("1", "2", "3");
    assertThat(bench.api.targets()).containsExactly("/items", "/items?offset=2");
  }

  @Test
  void lastPageSizeCountsFilteredRecords() {
    bench.api.on(
        "/items", Reply.json("{'data':[{'id':1},{'id':2}]}"), Reply.json("{'data':[{'id':3}]}"));
    bench.retriever(
        "record_selector: {extractor: {field_path: [data]}, record_filter: {condition: '{{ record.id != 2 }}'}}\n"
            + cursorPaging("cursor_value: more, stop_condition: '{{ last_page_size < 2 }}'"));

    assertThat(bench.read().succeeded().ids()).containsExactly("1", "3");
  }

  @Test
  void aPageTokenIsFoundInAHeaderOfAnyCase() {
    bench.api.on(
        "/items",
        Reply.json("{'data':[{'id':1}]}").header("x-next", "b"),
        Reply.json("{'data':[{'id':2}]}"));
    bench.retriever(cursorPaging("cursor_value: \"{{ headers['X-NEXT'] }}\""));

    assertThat(bench.read().succeeded().ids()).containsExactly("1", "2");
  }

  @Test
  void aTypeErrorStopsPagingAndIsGivenAsTheReason() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}],'left':null}"));
    Result result =
        bench
            .retriever(
                cursorPaging("cursor_value: more, stop_condition: '{{ response.left < 1 }}'"))
            .read("--debug")
            .succeeded();

    assertThat(result.warnings()).singleElement().asString().startsWith("m.yaml:10:");
    assertThat(result.out())
        .contains("paging stopped: stop_condition counts as true because it failed");
  }

  @Test
  void theGlobalCursorComparesInstantsRatherThanText() {
    bench.api.on("/a", Reply.json("{'data':[{'at':'31/01/2026'}]}"));
    bench.api.on("/b", Reply.json("{'data':[{'at':'02/02/2026'}]}"));
    bench.stream(
        "url: 'API/{{ stream_partition.p }}'",
        "partition_router: {type: ListPartitionRouter, cursor_field: p, values: [a, b]}",
        """
        incremental_sync:
          type: DatetimeBasedCursor
          cursor_field: at
          datetime_format: "%d/%m/%Y"
          start_datetime: 01/01/2026
          global_substream_cursor: true
        """,
        "");

    assertThat(bench.read().succeeded().lastState()).contains("'state':{'at':'02/02/2026'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "KeysToSnakeCase | {'aB':1,'a_b':2}       | a_b",
        "FlattenFields   | {'a':{'x':1},'x':2,'a.x':3} | a.x"
      })
  void aKeyThatIsOverwrittenIsNamed(String transformation, String record, String key) {
    bench.api.on("/items", Reply.json("{'data':[" + record + "]}"));
    bench.stream("transformations: [{type: " + transformation + "}]");

    assertThat(bench.read().succeeded().warnings()).singleElement().asString().contains(key);
  }
}
