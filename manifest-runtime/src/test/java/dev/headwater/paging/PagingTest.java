package dev.headwater.paging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest {
  private static final String BY_TOKEN =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {inject_into: request_parameter, field_name: after}
        pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.next }}"}
      """;
  private static final String BY_PAGE =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {inject_into: request_parameter, field_name: page}
        pagination_strategy: {type: PageIncrement, page_size: 2, start_from_page: 1}
      """;

  @AutoClose final Workbench bench = new Workbench();

  @Test
  void aPaginatorWithoutItsTypeReadsOnePageAndSaysSo() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1},{'id':2}]}"));

    Result result = bench.retriever(BY_PAGE.replace("  type: DefaultPaginator\n", "")).read();

    assertThat(result.succeeded().ids()).containsExactly("1", "2");
    assertThat(result.warnings())
        .containsExactly(
            "m.yaml:8:7: items is in doubt (no-effect): this paginator has no type, so only the first page is read; add \"type: DefaultPaginator\"");
  }

  @Test
  void aStopConditionGoesOnPastAShortPageAndEndsAtAFullOne() {
    bench.api.on(
        "/items",
        Reply.json("{'data':[{'id':1}],'more':true}"),
        Reply.json("{'data':[{'id':2},{'id':3}],'more':false}"));
    bench.retriever(
        BY_PAGE.replace("page: 1", "page: 1, stop_condition: '{{ not response.more }}'"));

    assertThat(bench.read().succeeded().ids()).containsExactly("1", "2", "3");
    assertThat(bench.api.targets()).containsExactly("/items", "/items?page=2");
  }

  @Test
  void aStopConditionThatCannotBeWorkedOutEndsNoCountedPaging() {
    bench.api.on(
        "/items",
        Reply.json("{'data':[{'id':1}]}"),
        Reply.json("{'data':[{'id':2}]}"),
        Reply.json("{'data':[]}"));
    Result result =
        bench
            .retriever(
                BY_PAGE.replace(
                    "page: 1", "page: 1, stop_condition: '{{ 1 >= response.get(\"pages\") }}'"))
            .read();

    assertThat(result.succeeded().ids()).containsExactly("1", "2");
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .endsWith("the condition counts as false");
  }

  @Test
  void anEmptyPageEndsOffsetsWhateverTheStopConditionSays() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"), Reply.json("{'data':[]}"));
    bench.retriever(
        """
        paginator:
          type: DefaultPaginator
          page_token_option: {inject_into: request_parameter, field_name: offset}
          pagination_strategy: {type: OffsetIncrement, page_size: 5, stop_condition: "{{ last_record.id > 9 }}"}
        """);

    assertThat(bench.read().succeeded().ids()).containsExactly("1");
    assertThat(bench.api.targets()).containsExactly("/items", "/items?offset=1");
  }

  @Test
  void aFlagThatThePageLacksDoesNotEndOffsets() {
    bench.api.on(
        "/items", Reply.json("{'data':[{'id':1}]}"), Reply.json("{'data':[{'id':2}],'last':true}"));
    bench.retriever(
        """
        paginator:
          type: DefaultPaginator
          page_token_option: {inject_into: request_parameter, field_name: offset}
          pagination_strategy: {type: OffsetIncrement, stop_condition: "{{ response.get('last') }}"}
        """);

    assertThat(bench.read().succeeded().ids()).containsExactly("1", "2");
  }

  @Test
  void offsetAdvancesByTheRecordsReceivedUntilAShortPage() {
    bench.api.on(
        "/items",
        Reply.json("{'data':[{'id':1},{'id':2},{'id':3}]}"),
        Reply.json("{'data':[{'id':4}]}"));
    bench.retriever(
        """
        paginator:
          type: DefaultPaginator
          page_token_option: {inject_into: request_parameter, field_name: offset}
          page_size_option: {inject_into: request_parameter, field_name: limit}
          pagination_strategy: {type: OffsetIncrement, page_size: 2, inject_on_first_request: true}
        """);

    assertThat(bench.read().succeeded().ids()).containsExactly("1", "2", "3", "4");
    assertThat(bench.api.targets())
        .containsExactly("/items?offset=0&limit=2", "/items?offset=3&limit=2");
  }

  @Test
  void filteredRecordsStillFillTheirPage() {
    bench.api.on(
        "/items", Reply.json("{'data':[{'id':1},{'id':2}]}"), Reply.json("{'data':[{'id':3}]}"));
    bench.retriever(
        BY_PAGE
            + "record_selector: {extractor: {field_path: [data]}, record_filter: {condition: '{{ record.id > 2 }}'}}");

    assertThat(bench.read().succeeded().ids()).containsExactly("3");
    assertThat(bench.api.targets()).containsExactly("/items", "/items?page=2");
  }

  @Test
  void recordsThatAJsonPathFiltersOutStillFillTheirPage() {
    bench.api.on(
        "/items",
        call ->
            Reply.json(
                "5".equals(call.query("page"))
                    ? "{'data':[{'id':9,'on':1}]}"
                    : "{'data':[{'id':1},{'id':'" + call.query("page") + "'}]}"));

    assertThat(
            bench
                .retriever(
                    BY_PAGE
                        + "record_selector: {extractor: {type: JsonPathExtractor, path: '$.data[?(@.on)]'}}")
                .read()
                .succeeded()
                .ids())
        .containsExactly("9");
    assertThat(
            bench
                .retriever(
                    BY_PAGE
                        + "record_selector: {extractor: {type: JsonPathExtractor, path: '$.data[?(@.on)].node'}}")
                .read()
                .errors())
        .singleElement()
        .asString()
        .endsWith("put the filter last, or use record_filter");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.50", "12e3", "0x1F", "1,2", "a+b/c="})
  void tokenGoesOutAsItCame(String token) {
    bench.api.on(
        "/items", Reply.json("{'data':[],'next':'" + token + "'}"), Reply.json("{'data':[]}"));

    bench.retriever(BY_TOKEN).read().succeeded();

    assertThat(bench.api.calls().get(1).query("after")).isEqualTo(token);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "123", "a<b+/=", "[\\\"1\\\", 2]"})
  void tojsonKeepsATokenAsTextWhereverItGoes(String token) {
    bench.api.on(
        "/items",
        call ->
            call.query("after") == null && !call.body().contains("after")
                ? Reply.json("{'data':[{'id':1}],'next':'" + token + "'}")
                : Reply.json("{'data':[],'next':null}"));
    String paginator = BY_TOKEN.replace("response.next", "response.next | tojson()");

    bench.retriever(paginator).read().succeeded();
    assertThat(bench.api.takeCalls())
        .extracting(call -> call.query("after"))
        .containsExactly(null, token.replace("\\", ""));

    bench.stream("http_method: POST", paginator.replace("request_parameter", "body_json"), "", "")
        .read()
        .succeeded();
    assertThat(bench.api.calls().get(1).body())
        .isEqualToIgnoringWhitespace("{\"after\":\"" + token + "\"}");
  }

  @Test
  void tokenIsFoundBehindAPageTooLargeForMemory() {
    String filler = "{'id':1,'text':'" + "é".repeat(500) + "'},";
    bench.api.on(
        "/items",
        Reply.json(
            "{'data':[" + filler.repeat(5000) + "{'id':2}],'meta':{'links':[{'next':'b'}]}}"),
        Reply.json("{'data':[{'id':3}],'meta':{'links':[{}]}}"));

    Result result =
        bench
            .retriever(BY_TOKEN.replace("response.next", "response.meta.links[0].next"))
            .read()
            .succeeded();

    assertThat(result.ids()).hasSize(5002).endsWith("2", "3");
    assertThat(bench.api.targets()).containsExactly("/items", "/items?after=b");
  }

  @Test
  void linkHeaderGivesTheNextUrlWithoutRepeatingParameters() {
    bench.api.on(
        "/items",
        Reply.json("{'data':[{'id':1}]}")
            .header(
                "Link", "</items?page=1>; rel=\"prev\", </items?kind=a,b&page=2>; rel=\"next\""),
        Reply.json("{'data':[{'id':2}]}"));
    bench.stream(
        "request_parameters: {kind: 'a,b'}",
        """
        paginator:
          type: DefaultPaginator
          page_token_option: {type: RequestPath}
          pagination_strategy:
            type: CursorPagination
            cursor_value: "{{ headers['link']['next']['url'] }}"
            stop_condition: "{{ 'next' not in headers['link'] }}"
        """,
        "",
        "");

    assertThat(bench.read().succeeded().ids()).containsExactly("1", "2");
    assertThat(bench.api.targets()).containsExactly("/items?kind=a,b", "/items?kind=a,b&page=2");
  }

  @Test
  void tokensThatGoInACircleFailTheStream() {
    bench.api.on(
        "/items",
        call ->
            Reply.json(
                "a".equals(call.query("after"))
                    ? "{'data':[{'id':2}],'next':'b'}"
                    : "{'data':[{'id':1}],'next':'a'}"));

    Result result = bench.retriever(BY_TOKEN).read();

    assertThat(result.errors())
        .singleElement()
        .asString()
        .contains(
            "paging makes no progress: GET API/items?after=a was sent again and got the same answer");
    assertThat(bench.api.calls()).hasSize(4);
  }

  @Test
  void aTokenThatOutlastsItsListEndsPagingOnlyIfAsked() {
    bench.api.on(
        "/items",
        Reply.json("{'data':[{'id':1}],'next':'a'}"),
        Reply.json("{'data':[],'next':'b'}"),
        Reply.json("{'data':[{'id':2}],'next':'c'}"),
        Reply.json("{'data':[],'next':'c'}"));

    bench.retriever(
        BY_TOKEN.replace("CursorPagination,", "CursorPagination, stop_at_repeated_token: true,"));

    assertThat(bench.read().succeeded().ids()).containsExactly("1", "2");
    assertThat(bench.api.calls()).hasSize(4);
    assertThat(bench.retriever(BY_TOKEN).read().errors().get(0))
        .contains("paging makes no progress");
  }

  @Test
  void scrollMayReuseOneToken() {
    bench.api.on(
        "/items",
        Reply.json("{'data':[{'id':1}],'next':'s'}"),
        Reply.json("{'data':[{'id':2}],'next':'s'}"),
        Reply.json("{'data':[],'next':'s'}"),
        Reply.json("{'data':[{'id':3}],'next':'s'}"),
        Reply.json("{'data':[]}"));

    assertThat(bench.stream("use_cache: true", BY_TOKEN, "", "").read().succeeded().ids())
        .containsExactly("1", "2", "3");
  }

  @Test
  void ignoredPageNumberFailsEvenIfTheBodyEchoesIt() {
    bench.api.on(
        "/items",
        call -> Reply.json("{'page':'" + call.query("page") + "','data':[{'id':1},{'id':2}]}"));

    Result result = bench.retriever(BY_PAGE).read();

    assertThat(result.errors())
        .singleElement()
        .asString()
        .contains("3 pages in a row had the same records");
    assertThat(result.exit()).isEqualTo(1);
  }

  @Test
  void debugSaysWhyPagingStopped() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));

    assertThat(bench.retriever(BY_PAGE).read("--debug").all("log/message"))
        .contains("items: paging stopped: the page had 1 records, fewer than the page size of 2");
  }
}
