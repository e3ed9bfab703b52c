package dev.headwater.doubts;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagingDoubtsTest {
  private static final String BY_OFFSET =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {inject_into: request_parameter, field_name: offset}
        pagination_strategy: {type: OffsetIncrement, page_size: 2}
      """;
  private static final String BY_TOKEN =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {inject_into: request_parameter, field_name: after}
        pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.after }}"}
      """;

  @AutoClose final Workbench bench = new Workbench();

  @Test
  void aLinkThatIsNotFollowedIsNamedWithTheLineAndTheCure() {
    bench.api.on(
        "/items",
        page("", 1)
            .header("Link", "</items?page=1>; rel=first, </items?page=2>; rel=\"next last\""));

    Result result = bench.retriever("").read().succeeded();

    assertThat(result.warnings())
        .containsExactly(
            "m.yaml:4:5: items is in doubt (more-pages): paging ended at GET /items, since the stream has no paginator, but the Link header names a next page; add a paginator");
    assertThat(result.ids()).containsExactly("1");
    assertThat(bench.api.calls()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'has_more':true                                  | "has_more" is true
          'isLast':false                                   | "isLast" is false
          'nextPageToken':'abc'                            | "nextPageToken" names a next page
          '@odata.nextLink':'/items?skip=1'                | "@odata.nextLink" names a next page
          'meta':{'pagination':{'next_page':2}}            | "meta.pagination.next_page" names a next page
          '_links':{'next':{'href':'/items?p=2'}}          | "_links.next" names a next page
          'link':[{'relation':'next','url':'/items?p=2'}]  | "link.next" names a next page
          'paging':{'next':{'after':'7'}}                  | "paging.next" names a next page
          'total_pages':3                                  | "total_pages" is 3
          """)
  void aBodyThatNamesMorePagesRaisesADoubt(String members, String evidence) {
    bench.api.on("/items", page(members, 1));

    assertThat(bench.retriever(BY_TOKEN).read().succeeded().warnings())
        .singleElement()
        .asString()
        .contains("(more-pages)", "since cursor_value gave no token, but " + evidence + ";");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'has_more':false,'next_cursor':'abc'",
        "'end_of_stream':true,'next_page':'/items?start=5'",
        "'next':null",
        "'next':''",
        "'next_page':0",
        "'links':{'next':'/items'}",
        "'links':{'next':{'href':null}}",
        "'_links':{'self':{'href':'/items?after=7'},'next':{'href':'/items?after=7'}}",
        "'nextSyncToken':'abc'",
        "'next':'/items?page=2','total_count':1",
        "'total_pages':1",
        "'total':450",
        "'author':{'next':'x','total_count':9}",
      })
  void aLastPageRaisesNone(String members) {
    bench.api.on("/items", page(members, 1));

    assertThat(bench.retriever(BY_TOKEN).read().succeeded().warnings()).isEmpty();
  }

  @Test
  void aLinkThatIsMarkedAsEmptyIsNoSign() {
    bench.api.on(
        "/items", page("", 1).header("Link", "</items?c=9>; rel=\"next\"; results=\"false\""));

    assertThat(codes(bench.retriever(BY_TOKEN).read())).isEmpty();
  }

  @Test
  void signsAreFoundOnTheWayToTheRecords() {
    bench.api.on(
        "/items",
        Reply.json(
            "{'data':{'shop':{'totalCount':9,'edges':[{'node':{'id':1}}],'pageInfo':{'hasNextPage':true}}}}"));
    bench.retriever("record_selector: {extractor: {field_path: [data, shop, edges, '*', node]}}");

    assertThat(bench.read().succeeded().warnings())
        .satisfiesExactly(
            first -> assertThat(first).contains("\"data.shop.pageInfo.hasNextPage\" is true"),
            second ->
                assertThat(second)
                    .contains("after 1 of the 9 records that \"data.shop.totalCount\""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "record_selector: {extractor: {type: JsonPathExtractor, path: '$.data[?(@.id > 0)]'}}",
        "record_selector: {extractor: {field_path: []}}\ndecoder: {type: JsonItemsDecoder, items_path: data}",
        "decoder: {type: GzipDecoder, decoder: {type: JsonDecoder}}",
      })
  void otherWaysToTheRecordsSeeTheSameSigns(String retriever) {
    bench.api.on("/items", page("'has_more':true,'total_count':5", 1));

    assertThat(codes(bench.retriever(retriever).read())).isEqualTo("more-pages count-mismatch");
  }

  @Test
  void aHugeMemberIsNotLookedIntoButItsNeighboursAre() {
    String metadata = "'metadata':{'total_count':9,'text':'" + "x".repeat(3 << 20) + "'}";
    bench.api.on("/items", page(metadata + ",'has_more':true", 1));

    assertThat(codes(bench.retriever("").read())).isEqualTo("more-pages");
  }

  @Test
  void aRecordsOwnFieldsAreNoSigns() {
    bench.api.on("/items", Reply.json("{'id':1,'next':'/posts/2','total_count':7,'errors':['x']}"));

    assertThat(codes(bench.retriever("record_selector: {extractor: {field_path: []}}").read()))
        .isEmpty();
  }

  @Test
  void aLinkOnTheEmptyPagePastTheEndIsNoSign() {
    bench.api.on("/items", page("'next':'?offset=2'", 1, 2), page("'next':'?offset=4'"));

    assertThat(codes(bench.retriever(BY_OFFSET).read())).isEmpty();
  }

  @Test
  void anEmptyPageThatSaysThereIsMoreIsOne() {
    bench.api.on("/items", page("'has_more':true"));

    assertThat(codes(bench.retriever(BY_OFFSET).read())).isEqualTo("more-pages");
  }

  @Test
  void aFeedThatReachedItsCursorStoppedOnPurpose() {
    bench.api.on(
        "/items",
        Reply.json(
            "{'data':[{'id':1,'at':'2019-01-01'}],'after':'b','has_more':true,'total_count':9}"));
    bench.stream(
        "",
        BY_TOKEN,
        "incremental_sync: {type: DatetimeBasedCursor, cursor_field: at, datetime_format: '%Y-%m-%d', start_datetime: '2020-01-01', is_data_feed: true}",
        "");

    assertThat(codes(bench.read())).isEmpty();
  }

  @Test
  void aLimitedReadIsNotDoubtedForWhatItLeftOut() {
    bench.api.on("/items", page("'has_more':true,'total_count':9", 1, 2));

    assertThat(codes(bench.retriever(BY_OFFSET).read("--limit", "2"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"X-Total-Count,12", "x-wp-total,12", "X-Total,12", "Content-Range,0-0/12"})
  void aPageThatTheServerCapsFallsShortOfTheTotal(String header, String value) {
    bench.api.on("/items", page("", 1).header(header, value));

    assertThat(bench.retriever(BY_OFFSET).read().succeeded().warnings())
        .singleElement()
        .asString()
        .startsWith(
            "m.yaml:8:7: items is in doubt (count-mismatch): paging ended after 1 of the 12 records that the header ")
        .contains("set page_size");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'total':12", "'meta':{'total':12}", "'numFound':12"})
  void aCappedPageFallsShortOfATotalInTheBody(String members) {
    bench.api.on("/items", page(members, 1));

    assertThat(codes(bench.retriever(BY_OFFSET).read())).isEqualTo("count-mismatch");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          2 | 'total_rows':9,'offset':0 | more-pages
          2 | 'count':9                 | more-pages
          2 | 'pending':1               | more-pages
          5 | 'total_rows':9,'offset':4 |
          2 | 'total_rows':2            |
          2 | 'pending':0               |
          """)
  void aVagueCountSpeaksOnlyOnAFullPage(int limit, String members, String code) {
    bench.api.on("/items", page(members, 1, 2));
    bench.stream("request_parameters: {limit: '" + limit + "'}", "", "", "");

    assertThat(codes(bench.read())).isEqualTo(code == null ? "" : code);
  }

  @Test
  void aTotalWithNoRecordsPointsAtTheRecordPath() {
    bench.api.on("/items", Reply.json("{'ids':[1,2],'total_count':2}"));

    assertThat(bench.retriever("").read().warnings())
        .singleElement()
        .asString()
        .endsWith("check the record path against the response");
  }

  @Test
  void anIgnoredPageIsNotWeighedByTheOneBefore() {
    bench.api.on(
        "/items",
        page("'total_count':6", 1, 2),
        page("'total_count':4", 3, 4),
        page("'note':'stale'", 5, 6),
        page(""));
    bench.stream(
        "error_handler: {type: DefaultErrorHandler, response_filters: [{predicate: \"{{ 'note' in response }}\", action: IGNORE}]}",
        BY_OFFSET,
        "",
        "");

    assertThat(codes(bench.read())).isEmpty();
  }

  @Test
  void aSecondPageThatRepeatsPointsAtTheFirstPagesNumber() {
    bench.api.on("/items", page("", 1, 2), page("", 2));

    assertThat(bench.stream("", BY_OFFSET, "primary_key: id", "").read().warnings())
        .singleElement()
        .asString()
        .contains("(pages-shifted)", "check the first page's number");
  }

  @Test
  void theManifestsOwnTotalIsCountedBeforeFilters() {
    bench.retriever(
        BY_OFFSET
            + """
            total_count: "{{ response.n }}"
            record_selector: {extractor: {field_path: [data]}, record_filter: {condition: "{{ record.id > 2 }}"}}
            """);
    bench.api.on("/items", page("'n':3", 1, 2), page("", 3));
    assertThat(codes(bench.read())).isEmpty();

    bench.api.on("/items", page("'n':4", 1, 2), page("", 3));
    assertThat(codes(bench.read())).isEqualTo("count-mismatch");
  }

  @Test
  void aTotalOfWhatIsLeftIsNoChange() {
    bench.retriever(BY_OFFSET);
    bench.api.on("/items", page("'total_count':3", 1, 2), page("'total_count':1", 3));
    assertThat(codes(bench.read())).isEmpty();

    bench.api.on("/items", page("'total_count':9", 1, 2), page("'total_count':7", 3));
    assertThat(codes(bench.read())).isEqualTo("count-mismatch");
  }

  @Test
  void aTotalThatChangesMattersOnlyToCountedPages() {
    Reply[] pages = {page("'total_count':4,'after':'b'", 1, 2), page("'total_count':3", 4)};
    bench.api.on("/items", pages);
    assertThat(codes(bench.retriever(BY_TOKEN).read())).isEmpty();

    bench.api.on("/items", pages);
    assertThat(bench.retriever(BY_OFFSET).read().warnings())
        .singleElement()
        .asString()
        .contains("(pages-shifted): \"total_count\" went from 4 to 3");
  }

  @Test
  void anIgnoredErrorThatEndsPagingStillFallsShort() {
    bench.api.on("/items", page("'total_count':9", 1, 2), Reply.status(400, "too deep"));
    bench.stream(
        "error_handler: {type: DefaultErrorHandler, response_filters: [{http_codes: [400], action: IGNORE}]}",
        BY_OFFSET,
        "",
        "");

    assertThat(codes(bench.read())).isEqualTo("count-mismatch");
  }

  @Test
  void aKeyThatComesAgainManyPagesLaterShowsAShift() {
    bench.stream("", BY_OFFSET.replace("page_size: 2", "page_size: 500"), "primary_key: id", "");
    for (int last : new int[] {20_000, 7}) {
      bench.api.on(
          "/items",
          call -> {
            int offset = call.query("offset") == null ? 0 : Integer.parseInt(call.query("offset"));
            return offset == 20_000
                ? page("", last)
                : page("", IntStream.range(offset, offset + 500).toArray());
          });
      assertThat(codes(bench.read())).isEqualTo(last == 7 ? "pages-shifted" : "");
    }
  }

  @Test
  void aKeyThatRepeatsWithinAPageProvesNothing() {
    bench.api.on("/items", page("", 1, 1), page("", 1));

    assertThat(codes(bench.stream("", BY_OFFSET, "primary_key: id", "").read())).isEmpty();
  }

  static Reply page(String members, int... ids) {
    String records = IntStream.of(ids).mapToObj(id -> "{'id':" + id + "}").collect(joining(","));
    return Reply.json("{'data':[" + records + "]" + (members.isEmpty() ? "" : "," + members) + "}");
  }

  /** The codes of a successful read's doubts, and any other warning whole. */
  static String codes(Result result) {
    return result.succeeded().warnings().stream()
        .map(warning -> warning.replaceFirst(".* is in doubt \\(([a-z-]+)\\).*", "$1"))
        .collect(joining(" "));
  }
}
