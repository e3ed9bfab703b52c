package dev.headwater.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TokenAuthenticationTest {
  private static final Reply OK = Reply.json("{'data':[{'id':1}]}");
  private static final String OAUTH =
      """
      authenticator:
        type: OAuthAuthenticator
        token_refresh_endpoint: API/token
        client_id: app
        client_secret: s3cret
        refresh_token: refresh-1
      """;
  private static final String SESSION =
      """
      authenticator:
        type: SelectiveAuthenticator
        authenticator_selection_path: [kind]
        authenticators:
          none: {type: NoAuth}
          login:
            type: SessionTokenAuthenticator
            login_requester: {url: API/login, http_method: POST}
            session_token_path: [session, id]
            expiration_duration: P1M
            request_authentication: {type: Bearer}
      """;
  private static final String TWO_PARTITIONS =
      "partition_router: {type: ListPartitionRouter, cursor_field: n, values: [a, b]}";

  @AutoClose final Workbench bench = new Workbench();

  private List<String> authorizations() {
    return bench.api.calls().stream()
        .map(call -> call.headers().get("Authorization"))
        .filter(Objects::nonNull)
        .toList();
  }

  private static Reply token(int number) {
    return Reply.json(
        "{'access_token':'access-N','refresh_token':'refresh-N0','expires_in':100}"
            .replace("N", "" + number));
  }

  @Test
  void oauthTakesAndSendsEmptyCredentials() {
    bench.api.on("/token", token(1)).on("/items", Reply.json("{'data':[]}"));

    bench.requester(OAUTH.replace("refresh-1", "''").replace("s3cret", "''")).read().succeeded();

    assertThat(bench.api.calls().get(0).body())
        .isEqualTo("grant_type=refresh_token&client_id=app&client_secret=&refresh_token=");
  }

  @Test
  void basicEncodesUtf8() {
    bench.api.on("/items", OK);

    bench
        .requester("authenticator: {type: BasicHttpAuthenticator, username: café, password: '007'}")
        .read()
        .succeeded();

    assertThat(authorizations()).containsExactly("Basic Y2Fmw6k6MDA3");
  }

  @Test
  void oauthTokenIsSharedByStreams() {
    bench.api.on("/token", token(1), token(2)).on("/items", OK);

    bench.stream(OAUTH, "", "", "- {$ref: '#/streams/0', name: again}").read().succeeded();

    assertThat(bench.api.calls().get(0).body())
        .isEqualTo(
            "grant_type=refresh_token&client_id=app&client_secret=s3cret&refresh_token=refresh-1");
    assertThat(authorizations()).containsExactly("Bearer access-1", "Bearer access-1");
  }

  @Test
  void tokenThatExpiresDuringAWaitIsRenewedBeforeTheRetry() {
    bench.api.on("/token", token(1), token(2)).on("/items", Reply.status(503, ""), OK);

    bench
        .requester(
            OAUTH
                + "error_handler: {backoff_strategies: [{type: ConstantBackoffStrategy, backoff_time_in_seconds: 101}]}")
        .read()
        .succeeded();

    assertThat(authorizations()).containsExactly("Bearer access-1", "Bearer access-2");
  }

  @Test
  void unauthorizedGetsOneNewTokenAndNoMore() {
    bench
        .api
        .on("/token", token(1), token(2), token(3))
        .on("/items", Reply.status(401, "access-2 is revoked"));

    Result result = bench.requester(OAUTH).read();

    assertThat(authorizations()).containsExactly("Bearer access-1", "Bearer access-2");
    assertThat(result.errors())
        .containsExactly(
            "config_error: m.yaml:5:7: GET API/items returned 401: **** is revoked; check the credentials in the config");
  }

  @Test
  void filterOnUnauthorizedDecidesInstead() {
    bench.api.on("/token", token(1), token(2)).on("/items", Reply.status(401, ""));

    bench
        .requester(
            OAUTH + "error_handler: {response_filters: [{action: IGNORE, http_codes: [401]}]}")
        .read()
        .succeeded();

    assertThat(authorizations()).containsExactly("Bearer access-1");
  }

  @Test
  void rotatedTokensAreAnnouncedWithTheWholeConfig() {
    bench.api.on("/token", token(1)).on("/items", OK);
    bench.config("{'region':'eu','credentials':{'refresh_token':'refresh-0'}}");

    Result result = bench.requester(OAUTH + "  refresh_token_updater: {}").read().succeeded();

    assertThat(bench.api.calls().get(0).body()).endsWith("refresh_token=refresh-0");
    assertThat(Result.show(result.all("control/connectorConfig/config")))
        .isEqualTo(
            "[{'region':'eu','credentials':{'refresh_token':'refresh-10','access_token':'access-1','token_expiry_date':'2026-03-01T12:01:40+00:00'}}]");
  }

  @Test
  void tokenResponseWithoutATokenSavesNothing() {
    bench.api.on("/token", Reply.json("{'ok':false}"));

    Result result = bench.requester(OAUTH + "  refresh_token_updater: {}").read();

    assertThat(result.errors())
        .containsExactly(
            "system_error: m.yaml:7:9: the token response lacks \"access_token\": it has only [ok]");
    assertThat(result.all("control")).isEmpty();
    assertThat(bench.api.targets()).containsExactly("/token");
  }

  @Test
  void spentRefreshTokenIsAConfigError() {
    bench.api.on("/token", Reply.status(400, "{\"error\":\"invalid_grant\"}"));

    assertThat(bench.requester(OAUTH).read().errors())
        .singleElement()
        .asString()
        .startsWith("config_error")
        .contains("authorize again");
  }

  @Test
  void sessionInsideASelectiveAuthenticatorLogsInOnceAMonth() {
    bench
        .api
        .on(
            "/login",
            Reply.json("{'session':{'id':'tok-1'}}"),
            Reply.json("{'session':{'id':'tok-2'}}"))
        .on("/items", OK);

    bench.stream(SESSION, TWO_PARTITIONS, "", "").config("{'kind':'login'}").read().succeeded();

    assertThat(authorizations()).containsExactly("Bearer tok-1", "Bearer tok-1");
  }

  @Test
  void unknownChoiceOfAuthenticatorNamesTheKnownOnes() {
    assertThat(bench.requester(SESSION).config("{'kind':'key'}").read().errors())
        .containsExactly(
            "config_error: m.yaml:7:9: the config's kind is \"key\"; it must be one of none, login");
  }

  @Test
  void secretsAreMaskedInEverySpellingButNotInRecords() {
    String secret = "p@ss w/\"ö+rd";
    bench.api.on(
        "/items",
        Reply.status(500, "bad key " + Json.print(secret).replace("ö", "\\u00f6")),
        Reply.status(200, Json.print(Map.of("data", List.of(Map.of("id", secret))))));
    bench.stream(
        "url: API/items?inline={{ config.auth.key }}\nrequest_parameters: {key: '{{ config.auth.key }}'}",
        "",
        "",
        "spec: {connection_specification: {properties: {auth: {oneOf: [{properties: {key: {airbyte_secret: true}}}]}}}}");

    Result result =
        bench
            .option("--config", "c.json", Json.print(Map.of("auth", Map.of("key", secret))))
            .read("--debug");

    assertThat(result.all("log/message"))
        .contains(
            "GET API/items?inline=****&key=**** returned 500: bad key \"****\"; trying again in 1.0 s");
    assertThat(result.all("log/message").toString()).doesNotContain("ss");
    assertThat(result.ids()).containsExactly(secret);
  }
}
