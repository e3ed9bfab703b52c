package dev.headwater.doubts;

import static dev.headwater.doubts.PagingDoubtsTest.codes;
import static dev.headwater.doubts.PagingDoubtsTest.page;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.run.Doubt;
import dev.headwater.run.Listener;
import dev.headwater.run.Remedy;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HintsAndRemediesTest {
  private static final String TWO_PARTITIONS =
      "partition_router: {type: ListPartitionRouter, cursor_field: shop, values: [a, b]}\n";

  @AutoClose final Workbench bench = new Workbench();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'kind':'list'}                    | nothing-at-path |
          {'rows':[]}                        | nothing-at-path | [rows]
          []                                 | nothing-at-path | []
          {'data':{'n':1,'rows':[{'id':1}]}} | records-wrapped | [data, rows]
          {'data':{'{{x}}':[{'id':1}]}}      | records-wrapped |
          {'data':{'id':1,'rows':[{'a':1}]}} |                 |
          {'data':[{'rows':[{'a':1}]}]}      |                 |
          {'data':[]}                        |                 |
          {'data':[],'rows':[{'id':1}]}      | nothing-at-path | [rows]
          {'data':{},'a':{'b':[{'id':1}]}}   | nothing-at-path | [a, b]
          {'data':[],'included':[{'id':1}]}  |                 |
          {'data':[],'count':0,'a':[{'b':1}]} |                |
          {'id':1,'data':[],'lines':[{'id':1}]} |              |
          {'data':{'id':'r','ok':true,'rows':[{'id':1}]}} | records-wrapped | [data, rows]
          {'data':{'id':'r','a':1,'has_more':false,'rows':[{'id':1}]}} | records-wrapped | [data, rows]
          {'data':{'id':'r','a':1,'items':[{'id':1}]}} | records-wrapped | [data, items]
          {'data':{'id':1,'buyer':'Ada','lines':[{'id':1}]}} | |
          {'resultSizeEstimate':0}           |                 |
          {'total':3}                        | nothing-at-path |
          {'data':null}                      |                 |
          {}                                 |                 |
          """)
  void aPathThatMayBeWrongIsHintedAtButNeverLogged(String body, String code, String path) {
    bench.api.on("/items", Reply.json(body));
    assertThat(codes(bench.retriever("").read())).isEmpty();
    List<Doubt> hints = heard();
    assertThat(hints)
        .map(hint -> hint.code().toString())
        .isEqualTo(code == null ? List.of() : List.of(code));
    for (Doubt hint : hints) {
      assertThat(hint.remedy() == null ? null : hint.remedy().value().toString()).isEqualTo(path);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ScalarExtractor | {'ids':[1,2]}            | nothing-at-path
          MapExtractor    | {'byId':{'a':{'n':1}}}   | nothing-at-path
          TableExtractor  | {'rows':[['n'],[1],[2]]} | nothing-at-path
          ScalarExtractor | {'data':[]}              |
          MapExtractor    | {'data':{}}              |
          ScalarExtractor | {'total':0}              |
          """)
  void ourOwnExtractorsDoubtAPathThatIsAbsent(String type, String body, String code) {
    bench.api.on("/items", Reply.json(body));
    bench.retriever("record_selector: {extractor: {type: " + type + ", field_path: [data]}}");
    assertThat(codes(bench.read())).isEqualTo(code == null ? "" : code);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [meta]         | {'meta':{'took':1},'rows':[{'a':1}]}     | [rows]
          [about]        | {'about':{'per_page':9},'rows':[{'a':1}]} | [rows]
          [errors]       | {'errors':[],'rows':[{'a':1}]}           | [rows]
          [a, b]         | {'a':{},'rows':[{'a':1}]}                | [rows]
          [settings]     | {'settings':{'a':1},'rows':[{'a':1}]}    |
          [items]        | {'items':[],'users':[{'a':1}]}           |
          [rows, '*', a, '*'] | {'rows':[{'a':[]}]}                 |
          """)
  void aPathToSomethingBesideTheRecordsIsHintedAt(String path, String body, String cured) {
    bench.api.on("/items", Reply.json(body));
    bench.retriever("record_selector: {extractor: {field_path: " + path + "}}");
    assertThat(bench.read("--strict").exit()).isZero();
    assertThat(heard())
        .map(hint -> hint.remedy().value().toString())
        .isEqualTo(cured == null ? List.of() : List.of(cured));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %ms | []      | 1700000000    | datetime_format %s
          %ms | []      | 1700000000.5  | datetime_format %s
          %s  | ['%ms'] | '1700000000'  | cursor_datetime_formats [%s]
          %s  | []      | 1700000000000 | cursor_datetime_formats [%s, %ms]
          %ms | []      | 1700000000000 |
          %ms | ['%s']  | 1700000000    |
          %s  | []      | 0             |
          """)
  void anEpochInAnotherUnitProposesItsFormat(String format, String others, String at, String cure) {
    bench.api.on("/items", Reply.json("{'data':[{'at':" + at + "}]}"));
    bench.stream(
        "incremental_sync: {type: DatetimeBasedCursor, datetime_format: '%s', cursor_datetime_formats: %s, start_datetime: '0', cursor_field: at}"
            .formatted(format, others));
    assertThat(heard())
        .map(hint -> hint.remedy().field().get(1) + " " + hint.remedy().value())
        .isEqualTo(cure == null ? List.of() : List.of(cure));
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {"\"123\"", "123", "\"a=\""})
  void theProposedTokenKeepsItsTypeInAJsonBody(String token) {
    String next = "'next_cursor':" + token;
    bench.api.on("/items", call -> call.body().contains("cursor") ? page(next) : page(next, 1));
    String post = "http_method: POST\nrequest_body_json: {a: b}";
    bench.requester(post);
    bench.stream(post, "paginator: " + Json.print(heard().get(0).remedy().value()), "", "");
    assertThat(heard()).isEmpty();
    assertThat(bench.api.calls().get(2).body().replace(" ", "")).contains("\"cursor\":" + token);
  }

  @Test
  void aFilterThatLeavesNoLastRecordIsNamedAsTheCause() {
    bench.api.on("/items", page("", 1));
    bench.retriever(
        """
        record_selector: {extractor: {field_path: [data]}, record_filter: {condition: '{{ false }}'}}
        paginator: {type: DefaultPaginator, pagination_strategy: {type: CursorPagination, cursor_value: "{{ last_record.get('id') }}"}}
        """);
    assertThat(bench.read().errors().toString())
        .contains("were filtered out", "take it from response");
  }

  @Test
  void oneAnswerWithThePathClearsIt() {
    bench.api.on("/items", Reply.json("{'kind':'list'}"), page(""));
    bench.retriever(TWO_PARTITIONS);
    assertThat(heard()).isEmpty();
  }

  @Test
  void anEmptyFirstPageThatNamesANextIsHintedAt() {
    bench.api.on("/items", page("'next':'/items?p=2'"));
    assertThat(codes(bench.retriever("").read())).isEmpty();
    assertThat(heard()).map(Doubt::code).containsExactly(Doubt.Code.MORE_PAGES);
  }

  @Test
  void thePaginatorForAnEmptyFirstPageGoesPastIt() {
    Reply empty = page("'next':'/items?p=2'");
    bench.api.on("/items", call -> call.url().querySize() == 0 ? empty : page("", 1));
    bench.retriever("");
    Result cured =
        bench.retriever("paginator: " + Json.print(heard().get(0).remedy().value())).read();
    assertThat(cured.ids()).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'kind':'list'} | 0",
        "{'rows':[]} | 1",
        "{'id':1} | 1",
        "{'fields':[{'id':1}]} | 1"
      })
  void fromAStateAListThatIsLeftOutIsNoHint(String body, int hints) {
    bench.api.on("/items", Reply.json(body));
    bench.stream(
        "incremental_sync: {type: DatetimeBasedCursor, datetime_format: '%Y-%m-%d', start_datetime: '2020-01-01', cursor_field: at}");
    Node state = Documents.parse("at: '2024-01-01'", "state.yaml");
    assertThat(
            heard(connector -> connector.read(ReadRequest.ALL.withStates(Map.of("items", state)))))
        .hasSize(hints);
  }

  @Test
  void anIgnoredAnswerThatSaysNothingHasChangedIsNoHint() {
    bench.api.on("/items", Reply.status(304, ""));
    bench.requester("error_handler: {response_filters: [{http_codes: [304], action: IGNORE}]}");
    assertThat(heard()).isEmpty();
  }

  @Test
  void aCheckHintsAtAWrongPath() {
    bench.api.on("/items", Reply.json("{'rows':[{'id':1}]}"));
    assertThat(bench.retriever("").run("check").warnings()).isEmpty();
    assertThat(heard(Connector::check))
        .map(Doubt::code)
        .containsExactly(Doubt.Code.NOTHING_AT_PATH);
  }

  @Test
  void aFilterThatKeepsNothingIsHintedAt() {
    bench.api.on("/items", page("", 1, 2));
    String selector =
        "record_selector: {extractor: {field_path: [data]}, record_filter: {condition: '{{ record.id > %s }}'}}";
    bench.retriever(selector.formatted(2));
    assertThat(heard()).map(Doubt::code).containsExactly(Doubt.Code.ALL_FILTERED);
    bench.retriever(selector.formatted(1));
    assertThat(heard()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"403", "200"})
  void anIgnoredErrorIsHintedAtUntilThatIsDismissed(int status) {
    bench.api.on("/items", Reply.status(status, "{\"error\": \"no\"}"));
    String handler =
        "error_handler: {response_filters: [{http_codes: [200, 403], action: IGNORE}]}";
    bench.requester(handler);
    assertThat(heard())
        .singleElement()
        .extracting(Doubt::evidence)
        .asString()
        .startsWith("GET /items returned " + status);
    bench.stream(handler, "", "dismiss_doubts: [error-ignored]", "");
    assertThat(heard()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          </items?p=2>; rel=next |                                         |                              | Follow the Link header
                                 | 'links':{'next':{'href':'/items?p=2'}}  | 'links':null                 | Follow links.next
                                 | 'next_p':null,'nextPage':2              |                              | Page by nextPage
                                 | 'has_more':true,'next_cursor':'c'       | 'has_more':false,'next_cursor':'d' | Page by next_cursor
          """)
  void theProposedPaginatorReadsTheRest(String link, String first, String last, String title) {
    Reply start = page(first == null ? "" : first, 1);
    Reply linked = link == null ? start : start.header("Link", link);
    bench.api.on(
        "/items", call -> call.url().querySize() == 0 ? linked : page(last == null ? "" : last, 2));
    bench.retriever("");
    Remedy remedy = heard().get(0).remedy();
    assertThat(remedy.title()).isEqualTo(title);
    Result cured = bench.retriever("paginator: " + Json.print(remedy.value())).read();
    assertThat(cured.ids()).containsExactly("1", "2");
    assertThat(codes(cured)).isEmpty();
  }

  @Test
  void aCappedPageProposesItsSize() {
    bench.api.on("/items", page("'total_count':9", 1, 2));
    bench.retriever(
        "paginator: {type: DefaultPaginator, pagination_strategy: {type: OffsetIncrement, page_size: 5}}");
    assertThat(heard().get(0).remedy().value()).isEqualTo(2L);
  }

  @ParameterizedTest
  @CsvSource({"at,cursor_datetime_formats,[%Y-%m-%d %H:%M:%S]", "att,cursor_field,at"})
  void aCursorThatCannotBeReadProposesItsFormatOrField(String field, String changed, String value) {
    bench.api.on("/items", Reply.json("{'data':[{'at':'2026-01-02 03:04:05'}]}"));
    bench.stream(
        "incremental_sync: {type: DatetimeBasedCursor, datetime_format: '%Y-%m-%d', start_datetime: '2020-01-01', cursor_field: "
            + field
            + "}");
    Remedy remedy = heard().get(0).remedy();
    assertThat(remedy.field()).containsExactly("incremental_sync", changed);
    assertThat(remedy.value()).hasToString(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {query: '{ data(first: 6) { id } }'} | 6  |                 | more-pages
          {query: '{ data(first: 7) { id } }'} | 6  |                 |
          {query: '{ data(first: 1) { id } }'} | 1  |                 |
          {limit: 6}                           | 6  | 'next':null     |
          {limit: 6}                           | 6  | 'bookmark':'g1' | more-pages
          {limit: 50}                          | 25 | 'bookmark':'g1' |
          {selector: all}                      | 25 | 'bookmark':'g1' | more-pages
          {selector: all}                      | 17 | 'bookmark':'g1' |
          {selector: all}                      | 25 |                 |
          """)
  void aFullPageWithNoPaginatorIsOnlyHintedAt(String body, int size, String members, String code) {
    bench.api.on(
        "/items", page(members == null ? "" : members, IntStream.range(0, size).toArray()));
    bench.requester("http_method: POST\nrequest_body_json: " + body);
    assertOnlyHinted(code);
  }

  @ParameterizedTest
  @CsvSource({"true,more-pages", "false,"})
  void aConnectionInsideARecordMayHaveMorePages(boolean more, String code) {
    bench.api.on(
        "/items",
        Reply.json(
            "{'data':[{'id':1,'notes':{'nodes':[],'pageInfo':{'hasNextPage':" + more + "}}}]}"));
    bench.requester(
        "http_method: POST\nrequest_body_json: {query: '{ data { id notes { pageInfo { hasNextPage } } } }'}");
    assertOnlyHinted(code);
    assertThat(heard())
        .allMatch(hint -> hint.evidence().contains("data.*.notes.pageInfo.hasNextPage"));
  }

  private void assertOnlyHinted(String code) {
    assertThat(bench.read("--strict").exit()).isZero();
    assertThat(heard())
        .map(hint -> hint.code().toString())
        .isEqualTo(code == null ? List.of() : List.of(code));
  }

  private List<Doubt> heard() {
    return heard(connector -> connector.read(ReadRequest.ALL));
  }

  /** The doubts and the hints of a run. */
  private List<Doubt> heard(Consumer<Connector> action) {
    List<Doubt> heard = new ArrayList<>();
    Listener listener =
        new Listener() {
          @Override
          public void doubted(Doubt doubt) {
            heard.add(doubt);
          }

          @Override
          public void hinted(Doubt hint) {
            heard.add(hint);
          }
        };
    Manifest manifest = bench.load();
    try (Connector connector = Connector.builder(manifest).listener(listener).build()) {
      action.accept(connector);
    }
    return heard;
  }
}
