package dev.headwater.requests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NextLinksTest {
  private static final String LINKS =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {type: RequestPath}
        pagination_strategy: {type: CursorPagination, cursor_value: '{{ response.next }}'}
      """;
  private static final String BEARER =
      "authenticator: {type: BearerAuthenticator, api_token: hunter2}\n";
  private static final String SPEC =
      "spec: {connection_specification: {properties: {key: {airbyte_secret: true}}}}\n";

  @AutoClose final Workbench bench = new Workbench();
  @AutoClose final MockApi other = new MockApi();

  private static Reply page(int id, String next) {
    return Reply.json("{'data':[{'id':%s}],'next':'%s'}".formatted(id, next));
  }

  private static boolean hasKey(Call call) {
    return (call.url() + " " + call.headers().toMultimap() + call.body()).contains("hunter2");
  }

  private List<Boolean> keysAtOther() {
    return other.calls().stream().map(NextLinksTest::hasKey).toList();
  }

  private Result readLinkingToOther(String requester, String root) {
    bench.api.on("/items", page(1, other.url() + "/2"));
    return bench.stream(requester, LINKS, "", SPEC + root).config("{'key':'hunter2'}").read();
  }

  @Test
  void linkThatIsOnlyAQueryKeepsThePathThatGaveIt() {
    bench.api.on("/v1/teams/items", page(1, "?page=2"), page(2, "/moved?page=3"));
    bench.api.on("/moved", page(3, "?page=4"), page(4, ""));

    bench.stream("url_base: API/v1\npath: teams/items", LINKS, "", "").read().succeeded();

    assertThat(bench.api.targets())
        .containsExactly(
            "/v1/teams/items", "/v1/teams/items?page=2", "/moved?page=3", "/moved?page=4");
  }

  @ParameterizedTest
  @CsvSource({
    "/2?s=a&s=b#top,/2?s=a&s=b&n=5",
    "/2?n=5&s=b&s=a,/2?n=5&s=b&s=a",
    "/2?s=c&n=5,/2?s=c&n=5&s=a&s=b"
  })
  void parameterThatALinkHoldsIsNotAddedAgain(String link, String target) {
    bench.api.on("/items", page(1, link)).on("/2", page(2, ""));

    bench.stream("request_parameters: {s: [a, b], n: 5}", LINKS, "", "").read().succeeded();

    assertThat(bench.api.targets()).containsExactly("/items?s=a&s=b&n=5", target);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        BEARER,
        "authenticator: {type: ApiKeyAuthenticator, api_token: hunter2, inject_into: {inject_into: request_parameter, field_name: k}}",
        "authenticator: {type: ApiKeyAuthenticator, api_token: hunter2, inject_into: {inject_into: body_json, field_name: k}}",
        "request_headers: {X-Key: 'Token {{ config.key }}'}",
        "request_headers: {Cookie: session=hunter2}",
        "request_parameters: {k: '{{ config.key }}'}",
        "request_body_json: {login: {k: '{{ config.key }}'}}",
        "request_body_data: '<k>{{ config.key }}</k>'"
      })
  void credentialsStayBehind(String requester) {
    other.on("/2", page(2, bench.api.url() + "/3"));
    bench.api.on("/3", page(3, ""));

    Result result = readLinkingToOther(requester, "").succeeded();

    assertThat(result.ids()).containsExactly("1", "2", "3");
    assertThat(keysAtOther()).containsExactly(false);
    assertThat(bench.api.calls()).allMatch(NextLinksTest::hasKey);
    assertThat(result.warnings())
        .containsExactly(
            "m.yaml:5:7: items is in doubt (credentials-withheld): a next link leads to OTHER, which the manifest does not name, so it was requested without credentials and may have left out rows; add \"OTHER\" to trusted_hosts, or dismiss this doubt if that server needs none"
                .replace("OTHER", other.url()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"X-Amz-Signature=abc", "sig=abc", "key=hunter2"})
  void linkThatAuthorizesItselfRaisesNoDoubt(String query) {
    bench.api.on("/items", page(1, other.url() + "/2?" + query));
    other.on("/2", page(2, ""));

    Result result = bench.stream(BEARER, LINKS, "", "").read("--strict").succeeded();

    assertThat(result.warnings()).singleElement().asString().contains("without credentials");
  }

  @ParameterizedTest
  @CsvSource({"200,2,2", "401,3,0"})
  void childrenThatShareAParentsPagesShareItsDoubt(int forStrangers, int calls, int doubts) {
    bench.api.on("/items", page(1, other.url() + "/2")).on("/parts", page(9, ""));
    Reply second = page(2, other.url() + "/3");
    other.on("/2", call -> hasKey(call) || forStrangers == 200 ? second : Reply.status(401, ""));
    other.on("/3", page(3, ""));
    String manifest =
        """
        definitions:
          selector: {extractor: {field_path: [data]}}
          parts:
            requester: {url: API/parts}
            record_selector: '#/definitions/selector'
            partition_router:
              type: SubstreamPartitionRouter
              parent_stream_configs:
              - parent_key: id
                partition_field: item
                stream:
                  name: items
                  retriever:
                    record_selector: '#/definitions/selector'
                    requester:
                      url: API/items
        %s%s
        streams:
        - {name: a, retriever: '#/definitions/parts'}
        - {name: b, retriever: '#/definitions/parts'}
        """
            .formatted(BEARER.indent(14), LINKS.indent(12));

    Result result = bench.manifest(manifest).read().succeeded();

    assertThat(other.calls()).hasSize(calls);
    assertThat(result.warnings())
        .filteredOn(warning -> warning.contains("credentials-withheld"))
        .hasSize(doubts);
  }

  @Test
  void cookiesStayBehindOnAnotherPort() {
    bench.api.on("/items", page(1, other.url() + "/2").header("Set-Cookie", "session=hunter2"));
    other.on("/2", page(2, ""));

    bench.stream("", LINKS, "", "").read().succeeded();

    assertThat(keysAtOther()).containsExactly(false);
  }

  @Test
  void credentialsStayBehindWhenATemplateFollowsTheLink() {
    bench.api.on("/items", page(1, other.url() + "/2"));
    other.on("/2", page(2, ""));
    String url = "url: \"{{ next_page_token.next_page_token or 'API/items' }}\"";

    bench.stream(BEARER + url, LINKS.replaceAll(".*RequestPath.*\n", ""), "", "")
        .read()
        .succeeded();

    assertThat(keysAtOther()).containsExactly(false);
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 401, 403, 404, 302})
  void hostThatGivesNoPageWithoutCredentialsGetsThemWithAWarning(int status) {
    Reply refusal = Reply.status(status, "").header("Location", "/login");
    other.on("/login", Reply.status(200, "<form>").header("Content-Type", "text/html"));
    other.on("/2", call -> hasKey(call) ? page(2, other.url() + "/3") : refusal);
    other.on("/3", page(3, ""));
    String forgiving = "error_handler: {response_filters: [{action: IGNORE, http_codes: [404]}]}";

    Result result = readLinkingToOther(BEARER + forgiving, "").succeeded();

    assertThat(result.ids()).containsExactly("1", "2", "3");
    assertThat(keysAtOther()).startsWith(false).endsWith(true, true);
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains("they are sent there unencrypted");
  }

  @Test
  void passingTroubleIsNoReasonToSendCredentials() {
    other.on("/2", Reply.status(503, ""), page(2, ""));

    readLinkingToOther(BEARER, "").succeeded();

    assertThat(keysAtOther()).containsExactly(false, false);
  }

  @ParameterizedTest
  @CsvSource({
    "'trusted_hosts: [127.0.0.1]',''",
    "'trusted_hosts: [\"127.0.0.1:PORT\"]',''",
    "'trusted_hosts: [\"http://127.0.0.1:PORT\"]',''",
    "'','definitions: {files: {url_base: \"http://127.0.0.1:PORT/{{ stream_slice.id }}\"}}'"
  })
  void hostThatTheManifestNamesGetsCredentialsAtOnce(String requester, String root) {
    other.on("/2", page(2, ""));
    String port = String.valueOf(HttpUrl.get(other.url()).port());

    Result result =
        readLinkingToOther(BEARER + requester.replace("PORT", port), root.replace("PORT", port));

    assertThat(result.succeeded().warnings()).isEmpty();
    assertThat(keysAtOther()).containsExactly(true);
  }

  /** With trusted hosts, the recording is one that an earlier release would have made. */
  @ParameterizedTest
  @CsvSource({"'',200", "'',401", "'trusted_hosts: [127.0.0.1]',401"})
  void recordingReplaysWhetherOrNotCredentialsWentAlong(String recordedWith, int forStrangers) {
    Reply anonymous = forStrangers == 200 ? page(2, "") : Reply.status(forStrangers, "");
    bench.api.on("/items", page(1, other.url() + "/2"));
    other.on("/2", call -> hasKey(call) ? page(2, "") : anonymous);
    String keyed = "request_headers: {X-Key: '{{ config.key }}'}\n";
    String recording = bench.folder.resolve("recording").toString();
    bench.stream(keyed + recordedWith, LINKS, "", SPEC).config("{'key':'hunter2'}");
    bench.read("--record", recording).succeeded();
    bench.stream(keyed, LINKS, "", SPEC);

    assertThat(bench.replay(recording).succeeded().ids()).containsExactly("1", "2");
  }

  @Test
  void listOfTrustedHostsIsFinal() {
    other.on("/2", Reply.status(401, ""));

    Result result = readLinkingToOther(BEARER + "trusted_hosts: ['*.example.com']", "");

    assertThat(result.errors()).singleElement().asString().contains("returned 401");
    assertThat(keysAtOther()).containsExactly(false);
  }

  @Test
  void requestWithoutCredentialsIsSentOnceAndDrawsNoWarning() {
    other.on("/2", Reply.status(404, ""));

    assertThat(readLinkingToOther("", "").warnings()).isEmpty();
    assertThat(other.calls()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "http://api.example.com/2,https://api.example.com/2",
    "http://api.example.com:8080/2,http://api.example.com:8080/2",
    "http://cdn.example.com/2,http://cdn.example.com/2"
  })
  void plainLinkToTheSameHostStaysOnTls(String link, String followed) {
    assertThat(NextLinks.keepingTls(HttpUrl.get(link), HttpUrl.get("https://api.example.com")))
        .hasToString(followed);
  }
}
