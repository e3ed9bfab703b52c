package dev.headwater.state;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenCursorTest {
  private static final String CURSOR =
      """
      incremental_sync:
        type: TokenCursor
        token: "{{ response.seq }}"
        token_option: {inject_into: request_parameter, field_name: since}
      """;
  private static final String FEED =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {inject_into: request_parameter, field_name: since}
        pagination_strategy:
          {type: CursorPagination, cursor_value: "{{ response.seq }}", stop_condition: "{{ not response.data }}"}
      """;
  private static final String PAGES =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {inject_into: request_parameter, field_name: page}
        pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.next }}"}
      """;
  private static final Reply REFUSAL = Reply.status(400, "{}");

  @AutoClose final Workbench bench = new Workbench();

  private static Reply page(int id, String rest) {
    return Reply.json("{'data':[{'id':" + id + "}]," + rest + "}");
  }

  /** The retriever of a child whose parent has these fields. */
  private static String under(String parent) {
    return """
        record_selector: {extractor: {field_path: [data]}}
        partition_router:
          type: SubstreamPartitionRouter
          parent_stream_configs:
            - parent_key: id
              partition_field: p
              incremental_dependency: true
              stream:
                name: parents
                retriever: {requester: {url: API/parents}, record_selector: {extractor: {field_path: [data]}}}
        """
        + parent.indent(8);
  }

  @Test
  void aFeedResumesFromItsTokenAndCheckpointsAtEachPage() {
    bench.api.on(
        "/items",
        page(1, "'seq':'007'"),
        page(2, "'seq':'1e5'"),
        Reply.json("{'data':[],'seq':'c'}"));
    Result result =
        bench.stream("", FEED, CURSOR, "")
            .state("{'version':1,'token':'a'}")
            .read("--checkpoint-every", "1");

    assertThat(result.succeeded().ids()).containsExactly("1", "2");
    assertThat(result.warnings()).isEmpty();
    assertThat(bench.api.targets())
        .containsExactly("/items?since=a", "/items?since=007", "/items?since=1e5");
    assertThat(result.states())
        .containsExactly(
            "{'version':1,'token':'007'}",
            "{'version':1,'token':'1e5'}",
            "{'version':1,'token':'c'}");
  }

  @Test
  void aFeedThatFailsKeepsThePagesThatItFinished() {
    bench.api.on("/items", page(1, "'seq':0"), Reply.json("{'seq':9,'data':[{'id':2},3]}"));
    Result result =
        bench.stream(
                "",
                FEED.replace("response.seq }}", "response.seq or 'x' }}"),
                CURSOR.replace("response.seq", "response.seq or 'x'"),
                "")
            .read();

    assertThat(result.exit()).isNotZero();
    assertThat(result.states()).containsExactly("{'version':1,'token':'x'}");
  }

  @Test
  void aSyncTokenGoesWithEveryPageAndCountsOnlyAtTheLast() {
    bench.api.on(
        "/items",
        page(1, "'next':'p2','seq':'b'"),
        REFUSAL,
        page(1, "'next':'p2','seq':'b'"),
        page(2, "'n':0"));
    bench.stream("", PAGES, CURSOR, "").state("{'version':1,'token':'a'}");

    assertThat(bench.read("--checkpoint-every", "1").states())
        .containsExactly("{'version':1,'token':'a'}");
    assertThat(bench.api.targets()).containsExactly("/items?since=a", "/items?page=p2&since=a");
    assertThat(bench.read().succeeded().states()).containsExactly("{'version':1,'token':'b'}");
  }

  @Test
  void anIgnoredErrorOrAnEmptyResponseLeavesTheToken() {
    bench.api.on("/items", page(1, "'next':'p2','seq':'b'"), REFUSAL, Reply.status(204, ""));
    String ignoring = "error_handler: {response_filters: [{http_codes: [400], action: IGNORE}]}";
    bench.stream(ignoring, PAGES, CURSOR, "").state("{'version':1,'token':'a'}");

    assertThat(bench.read().succeeded().lastState()).isEqualTo("{'version':1,'token':'a'}");
    Result empty = bench.read().succeeded();
    assertThat(empty.lastState()).isEqualTo("{'version':1,'token':'a'}");
    assertThat(empty.warnings()).isEmpty();
  }

  @Test
  void aTokenInTheLastRecordSurvivesAnEmptyLastPage() {
    bench.api.on("/items", page(0, "'next':'p2'"), Reply.json("{'data':[]}"));
    String cursor = CURSOR.replace("response.seq", "response.data[-1].id") + "  start_token: now\n";

    assertThat(bench.stream("", PAGES, cursor, "").read().succeeded().lastState())
        .isEqualTo("{'version':1,'token':0}");
    assertThat(bench.api.targets().get(0)).isEqualTo("/items?since=now");
  }

  @Test
  void aDeltaLinkTakesThePlaceOfTheUrlUntilANextLinkDoes() {
    bench.api.on("/delta", page(1, "'next':'/more?p=2'")).on("/more", page(2, "'seq':'?d=2'"));
    String byLink = "{type: RequestPath}";
    String option = "\\{inject_into.*}";
    bench.stream("", PAGES.replaceFirst(option, byLink), CURSOR.replaceFirst(option, byLink), "");

    Result result = bench.state("{'token':'" + bench.api.url() + "/delta?d=1'}").read().succeeded();

    assertThat(bench.api.targets()).containsExactly("/delta?d=1", "/more?p=2");
    assertThat(result.lastState()).isEqualTo("{'version':1,'token':'API/more?d=2'}");
  }

  @Test
  void anExpiredTokenStartsFromScratchWhereTheManifestSaysSo() {
    bench.api.on(
        "/items",
        call -> call.query("since") == null ? page(1, "'seq':'b'") : Reply.status(410, "{}"));
    String resetting =
        "error_handler: {response_filters: [{http_codes: [410], action: RESET_PAGINATION}]}";

    Result result =
        bench.stream(resetting, "", CURSOR, "").state("{'token':'a'}").read().succeeded();

    assertThat(result.ids()).containsExactly("1");
    assertThat(result.lastState()).isEqualTo("{'version':1,'token':'b'}");
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains("the API refused the saved token of items");
  }

  @Test
  void eachPartitionHasItsOwnTokenAndOneThatFailsKeepsIt() {
    bench.api.on("/a", page(1, "'seq':'a2'")).on("/b", REFUSAL).on("/c", page(3, "'seq':'c1'"));
    bench.stream(
        "url: API/{{ stream_partition.p }}",
        "partition_router: {type: ListPartitionRouter, cursor_field: p, values: [a, b, c]}",
        CURSOR,
        "");
    String state =
        "{'version':1,'states':[{'partition':{'p':'a'},'token':'%s'},{'partition':{'p':'b'},'token':'b1'}%s]}";

    Result result = bench.state(state.formatted("a1", "")).read();

    assertThat(bench.api.targets()).containsExactlyInAnyOrder("/a?since=a1", "/b?since=b1", "/c");
    assertThat(result.lastState())
        .isEqualTo(state.formatted("a2", ",{'partition':{'p':'c'},'token':'c1'}"));
  }

  @Test
  void aTokenThatIsMissingOrHoldsASecretRaisesADoubt() {
    bench.api.on("/items", page(1, "'n':0"), page(1, "'seq':'/x?key=s3cret-k3y'"));
    bench.stream(
        "authenticator: {type: BearerAuthenticator, api_token: s3cret-k3y}", "", CURSOR, "");

    assertThat(bench.read().warnings())
        .singleElement()
        .asString()
        .contains("(cursor-unreadable): no response gave a token");
    Result result = bench.read();
    assertThat(result.warnings()).singleElement().asString().contains("the token holds a secret");
    assertThat(result.lastState()).isEqualTo("{'version':1}");
  }

  @Test
  void aLastPageThatNamesTheSavedTokenAsNextRaisesNoDoubt() {
    bench.api.on("/items", Reply.json("{'data':[],'next_cursor':'b'}"));
    bench.stream("", FEED.replace("seq", "next_cursor"), CURSOR.replace("seq", "next_cursor"), "");

    Result result = bench.state("{'token':'a'}").read().succeeded();

    assertThat(result.warnings()).isEmpty();
    assertThat(result.lastState()).isEqualTo("{'version':1,'token':'b'}");
  }

  @Test
  void aChildVisitsOnlyTheParentsThatAFeedNamesSinceItsToken() {
    bench.api.on("/parents", page(7, "'seq':'b'")).on("/items", page(1, "'n':0"));
    String cursor =
        "incremental_sync: {type: DatetimeBasedCursor, cursor_field: at, datetime_format: '%s', start_datetime: '0'}";

    Result result =
        bench.stream("", under(CURSOR), cursor, "")
            .state("{'states':[],'parent_state':{'parents':{'token':'a'}}}")
            .read();

    assertThat(result.succeeded().warnings()).isEmpty();
    assertThat(bench.api.targets()).containsExactly("/parents?since=a", "/items");
    assertThat(result.lastState()).contains("'parent_state':{'parents':{'version':1,'token':'b'}}");
  }

  @Test
  void aChildWithATokenSavesItsParentsStateOnceItsPartitionsAreRead() {
    bench.api.on("/parents", Reply.json("{'seq':'b','data':[{'id':7},{'id':8}]}"));
    bench.api.on("/7", page(1, "'seq':'x2'")).on("/8", REFUSAL, page(2, "'seq':'y1'"));
    bench.stream("url: API/{{ stream_partition.p }}", under(CURSOR), CURSOR, "")
        .state(
            "{'states':[{'partition':{'p':7,'parent_slice':{}},'token':'x1'}],'parent_state':{'parents':{'token':'a'}}}");

    Result failed = bench.read();
    assertThat(bench.api.targets())
        .containsExactlyInAnyOrder("/parents?since=a", "/7?since=x1", "/8");
    assertThat(failed.lastState()).contains("'x2'", "'token':'a'");
    Result whole = bench.read().succeeded();
    assertThat(whole.warnings()).isEmpty();
    assertThat(whole.lastState())
        .contains("'y1'", "'parent_state':{'parents':{'version':1,'token':'b'}}");
  }

  @Test
  void aChildWithoutAnyTokenVisitsEveryParent() {
    bench.api.on("/parents", page(7, "'seq':'b'")).on("/items", page(1, "'seq':'x'"));
    bench.stream("", under(CURSOR), CURSOR, "")
        .state("{'states':[],'state':{'at':'5'},'parent_state':{'parents':{'token':'a'}}}");

    bench.read().succeeded();

    assertThat(bench.api.targets()).containsExactly("/parents", "/items");
  }

  @Test
  void aParentThatIsMarkedAsDeletedMakesNoPartition() {
    bench.api.on("/parents", Reply.json("{'seq':'b','data':[{'id':7,'gone':true},{'id':8}]}"));
    bench.api.on("/7", REFUSAL).on("/8", page(1, "'seq':'x'"));
    String marking = "transformations: [{type: MarkDeleted, condition: '{{ record.gone }}'}]";
    bench.stream("url: API/{{ stream_partition.p }}", under(CURSOR + marking), CURSOR, "");

    assertThat(bench.read().succeeded().ids()).containsExactly("1");
    assertThat(bench.api.targets()).containsExactly("/parents", "/8");
  }

  @Test
  void aParentThatOnlyHasAFieldOfTheMarksNameMakesAPartition() {
    bench.api.on("/parents", Reply.json("{'seq':'b','data':[{'id':7,'_ab_cdc_deleted_at':'x'}]}"));
    bench.api.on("/items", page(1, "'seq':'x'"));

    assertThat(bench.stream("", under(CURSOR), CURSOR, "").read().ids()).containsExactly("1");
  }

  @Test
  void theMarkOutlastsATransformationThatReplacesTheRecord() {
    bench.api.on("/items", Reply.json("{'data':[{'gone':true,'doc':{'id':1}}]}"));
    bench.stream(
        """
        transformations:
          - {type: MarkDeleted, condition: "{{ record.gone }}"}
          - {type: DpathFlattenFields, field_path: [doc], replace_record: true}
        """);

    assertThat(bench.read().succeeded().records())
        .containsExactly("{'id':1,'_ab_cdc_deleted_at':'2026-03-01T12:00:00Z'}");
  }

  @Test
  void aStateOfALaterVersionIsRefused() {
    assertThat(bench.stream(CURSOR).state("{'version':2,'token':'a'}").read().errors().get(0))
        .contains("its version, 2, is unknown");
  }

  @Test
  void theStreamIsIncrementalAndDeclaresTheMarkOfItsDeletions() {
    bench.api.on("/items", Reply.json("{'seq':'b','data':[{'id':1,'gone':true},{'id':2}]}"));
    bench.stream(
        CURSOR
            + """
            transformations: [{type: MarkDeleted, condition: "{{ record.gone }}"}, {type: KeysToSnakeCase}]
            schema_loader: {type: InlineSchemaLoader, schema: {properties: {id: {}}}}
            """);
    String recording = bench.folder.resolve("recording").toString();

    assertThat(Result.show(bench.run("discover").all("catalog/streams/0").get(0)))
        .contains(
            "'_ab_cdc_deleted_at':{",
            "'incremental'],'source_defined_cursor':true,'is_resumable':true");
    Result read = bench.state("{'token':'a'}").read("--record", recording).succeeded();
    assertThat(read.records())
        .containsExactly(
            "{'id':1,'gone':true,'_ab_cdc_deleted_at':'2026-03-01T12:00:00Z'}", "{'id':2}");
    Result replay = bench.replay(recording).succeeded();
    assertThat(replay.records()).isEqualTo(read.records());
    assertThat(replay.lastState()).isEqualTo(read.lastState());
  }

  @Test
  void aRecordWhoseFlagIsMissingOrNullIsNotDeleted() {
    bench.api.on(
        "/items",
        Reply.json(
            "{'data':[{'id':1},{'id':2,'gone':null},{'id':3,'gone':'false'},{'id':4,'gone':'2026-01-01'}]}"));
    bench.stream("transformations: [{type: MarkDeleted, condition: \"{{ record.get('gone') }}\"}]");

    assertThat(bench.read().succeeded().records())
        .map(record -> record.contains("_ab_cdc_deleted_at"))
        .containsExactly(false, false, false, true);
  }

  @Test
  void aFlagThatSpellsNoInAnyWayIsNotDeleted() {
    String flags =
        Stream.of("FALSE", "no", "N", "f", "null", "0000-00-00 00:00:00", " ", "TRUE", "Y")
            .map("{'gone':'%s'}"::formatted)
            .collect(joining(","));
    bench.api.on("/items", Reply.json("{'data':[" + flags + "]}"));
    bench.stream("transformations: [{type: MarkDeleted, condition: '{{ record.gone }}'}]");

    assertThat(bench.read().succeeded().records())
        .filteredOn(record -> record.contains("_ab_cdc_deleted_at"))
        .map(record -> record.replaceFirst(",.*", "}"))
        .containsExactly("{'gone':'TRUE'}", "{'gone':'Y'}");
  }

  @ParameterizedTest
  @CsvSource({
    "record.gone == true, must be a template",
    "{{ record.gone }} == true, put all of it inside one {{ }}"
  })
  void aComparisonOutsideTheBracesDeletesNothing(String condition, String error) {
    bench.api.on("/items", page(1, "'n':0"));
    Result result =
        bench.stream("transformations: [{type: MarkDeleted, condition: '" + condition + "'}]")
            .read();

    assertThat(result.records()).isEmpty();
    assertThat(result.errors().get(0)).contains(error);
  }

  @Test
  void deletionsThatHoldOnlyAKeyRaiseNoDoubtAboutTheCursorField() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1,'gone':true}]}"));
    bench.stream(
        """
        transformations: [{type: MarkDeleted, condition: "{% if record.gone %} true {% endif %}"}]
        incremental_sync: {type: DatetimeBasedCursor, cursor_field: at, datetime_format: "%s", start_datetime: "0"}
        """);

    assertThat(bench.read().succeeded().warnings()).isEmpty();
  }

  @Test
  void aTokenWithoutBracesIsRefused() {
    assertThat(bench.stream(CURSOR.replace("{{ response.seq }}", "seq")).read().errors().get(0))
        .contains("\"token\" must be a template");
  }

  @Test
  void aTemplatePrintsNothingForTheTokenOfAFirstRead() {
    bench.api.on("/items", page(1, "'seq':'b'"));
    String cursor = "incremental_sync: {type: TokenCursor, token: '{{ response.seq }}'}";

    bench.stream("url: API/items?since={{ stream_slice.token }}", "", cursor, "")
        .read()
        .succeeded();

    assertThat(bench.api.targets()).containsExactly("/items?since=");
  }

  @Test
  void aConditionThatCannotBeWorkedOutDeletesNothing() {
    bench.api.on("/items", page(1, "'n':0"));
    Result result =
        bench.stream("transformations: [{type: MarkDeleted, condition: \"{{ record.id > 'a' }}\"}]")
            .read();

    assertThat(result.records()).isEmpty();
    assertThat(result.exit()).isNotZero();
  }
}
