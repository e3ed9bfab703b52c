package dev.headwater.requests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestsTest {
  @AutoClose final Workbench bench = new Workbench();

  @BeforeEach
  void answerEverything() {
    bench.api.on("*", Reply.json("{'data':[]}"));
  }

  private Call send(String requester) {
    bench.requester(requester).read().succeeded();
    return bench.api.calls().get(0);
  }

  @ParameterizedTest
  @CsvSource({
    "API/v1,  items,        /v1/items",
    "API/v1/, /items,       /v1/items",
    "API/v1,  items:search, /v1/items:search",
    "API/v1,  ../v2/a//b,   /v2/a/b",
    "API/v1,  API/other,    /other",
    "API/v1,  a b/é?x=1,    /v1/a%20b/%C3%A9?x=1"
  })
  void pathResolvesAgainstTheBase(String base, String path, String target) {
    assertThat(send("url_base: " + base + "\npath: " + path).target()).isEqualTo(target);
  }

  @Test
  void baseThatRendersInQuotesLosesThem() {
    assertThat(send("url_base: '\"API/v{{ 1 + 1 }}/\"'\npath: items").target())
        .isEqualTo("/v2/items");
  }

  @Test
  void queryValuesKeepTheirTextRepeatForListsAndVanishWhenEmpty() {
    Call call =
        send(
            """
            request_parameters:
              price: "1.50"
              odd: a+b&c
              id: "{{ [1, 2] }}"
              gone: "{{ config.absent }}"
              filter: '[{"field":"a"}]'
            """);

    assertThat(call.url().encodedQuery())
        .isEqualTo("price=1.50&odd=a%2Bb%26c&id=1&id=2&filter=%5B%7B%22field%22%3A%22a%22%7D%5D");
  }

  @Test
  void jsonBodyIsTypedAndKeepsItsDigits() {
    bench.config("{'id': 9007199254740993, 'price': 1.10}");

    Call call =
        send(
            "http_method: POST\nrequest_body_json: {id: '{{ config.id }}', of: {price: '{{ config.price }}', code: '12e3', gone: '{{ none }}'}}");

    assertThat(call.body())
        .isEqualTo("{\"id\":9007199254740993,\"of\":{\"price\":1.10,\"code\":\"12e3\"}}");
    assertThat(call.headers().get("Content-Type")).isEqualTo("application/json");
  }

  @Test
  void getMayCarryABody() {
    Call call = send("request_body: {type: RequestBodyUrlEncodedForm, value: {q: a b}}");

    assertThat(List.of(call.method(), call.body())).containsExactly("GET", "q=a+b");
  }

  @Test
  void headersGoOutVerbatim() {
    assertThat(
            send("request_headers: {X-Version: '2.10', X-Scope: '{\"a\":1}'}")
                .headers()
                .toMultimap())
        .containsEntry("x-version", List.of("2.10"))
        .containsEntry("x-scope", List.of("{\"a\":1}"));
  }

  @Test
  void quotesThatTheManifestPutsAroundAHeaderComeOff() {
    assertThat(
            send("""
                request_headers: {X-Id: "'{{ 7 }}'", X-Own: "{{ \\"'a'\\" }}", If-Match: '"{{ 7 }}"'}""")
                .headers()
                .toMultimap())
        .containsEntry("x-id", List.of("7"))
        .containsEntry("x-own", List.of("'a'"))
        .containsEntry("if-match", List.of("\"7\""));
  }

  @Test
  void lineBreakCannotAddAHeader() {
    Result result =
        bench
            .requester("request_headers: {X-Name: '{{ config.name }}'}")
            .config("{'name': 'a\\r\\nX-Admin: 1'}")
            .read();

    assertThat(result.errors())
        .containsExactly(
            "config_error: m.yaml:5:7: the header X-Name holds a line break or a control character");
    assertThat(bench.api.calls()).isEmpty();
  }

  @Test
  void templateWithATypeErrorIsNeverSentAsItsSource() {
    Result result = bench.requester("request_parameters: {n: \"{{ 'ten' + 1 }}\"}").read();

    assertThat(result.errors())
        .singleElement()
        .asString()
        .startsWith("system_error: m.yaml:6:31: template error");
    assertThat(bench.api.calls()).isEmpty();
  }

  @Test
  void twoSourcesForOneParameterAreRefused() {
    bench.requester(
        "request_parameters: {key: a}\nauthenticator: {type: ApiKeyAuthenticator, api_token: zzz, inject_into: {inject_into: request_parameter, field_name: key}}");

    assertThat(bench.read().errors())
        .containsExactly(
            "system_error: m.yaml:5:7: two parts of the manifest set \"key\" in request_parameter; remove one");
  }

  @Test
  void cookiesComeBackAfterARedirect() {
    bench.api.on(
        "/items",
        Reply.status(302, "").header("Location", "/next").header("Set-Cookie", "node=n1; Path=/"));

    send("");

    assertThat(bench.api.calls().get(1).headers().get("Cookie")).isEqualTo("node=n1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "authenticator: {type: BearerAuthenticator, api_token: hunter2}",
        "authenticator: {type: ApiKeyAuthenticator, api_token: hunter2, header: X-Key}",
        "request_headers: {X-Key: 'Token {{ config.key }}'}"
      })
  void credentialsDoNotFollowARedirectToAnotherHost(String requester) {
    try (MockApi other = new MockApi()) {
      other.on("/file", Reply.json("{'data':[{'id':1}]}"));
      bench.api.on("/items", Reply.status(302, "").header("Location", "/here"));
      bench.api.on("/here", Reply.status(307, "").header("Location", other.url() + "/file"));
      bench.stream(
          requester,
          "",
          "",
          "spec: {connection_specification: {properties: {key: {airbyte_secret: true}}}}");

      assertThat(bench.config("{'key': 'hunter2'}").read().succeeded().ids()).containsExactly("1");
      assertThat(bench.api.calls().get(1).headers().toMultimap().toString()).contains("hunter2");
      assertThat(other.calls().get(0).headers().toMultimap().toString()).doesNotContain("hunter2");
    }
  }

  @Test
  void bodyWithACredentialIsNotSentOnToAnotherHost() {
    try (MockApi other = new MockApi()) {
      bench.api.on("/items", Reply.status(307, "").header("Location", other.url()));
      bench.requester(
          "http_method: POST\nauthenticator: {type: ApiKeyAuthenticator, api_token: hunter2, inject_into: {inject_into: body_json, field_name: key}}");

      assertThat(bench.read().errors())
          .singleElement()
          .asString()
          .contains("its body holds a secret");
      assertThat(other.calls()).isEmpty();
    }
  }

  @Test
  void propertyChunksMergeOnKeysThatOnlyLookAlike() {
    bench.api.on(
        "/items",
        call ->
            Reply.json(
                "{'data':[{'x':'a,b','y':'c','F':1},{'x':'a','y':'b,c','F':2},{'x':0,'y':7,'F':3}]}"
                    .replace("F", call.query("fields"))));
    bench.requester(
        """
        request_parameters:
          fields:
            type: QueryProperties
            property_list: [p, q]
            property_chunking: {property_limit_type: property_count, property_limit: 1, record_merge_strategy: {key: [x, y]}}
        """);

    assertThat(bench.read().succeeded().records())
        .containsExactly(
            "{'x':'a,b','y':'c','p':1,'q':1}",
            "{'x':'a','y':'b,c','p':2,'q':2}",
            "{'x':0,'y':7,'p':3,'q':3}");
  }
}
