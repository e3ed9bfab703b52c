package dev.headwater.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How tokens are asked for, shared and replaced. */
class TokenRenewalTest {
  private static final String OAUTH =
      "type: OAuthAuthenticator, token_refresh_endpoint: API/token, client_id: app, client_secret: '007', grant_type: client_credentials";
  private static final String SESSION =
      "type: SessionTokenAuthenticator, login_requester: {url: API/token}, session_token_path: [access_token], expiration_duration: PT1H, request_authentication: {type: Bearer}";
  private static final String LEGACY =
      "type: LegacySessionTokenAuthenticator, header: Authorization, login_url: token, validate_session_url: valid, session_token_response_key: access_token, username: me, password: s3cret";
  private static final Reply OK = Reply.json("{'data':[{'id':1}]}");

  @AutoClose final Workbench bench = new Workbench();

  private final AtomicInteger issued = new AtomicInteger();

  @BeforeEach
  void issueTokens() {
    bench.api.on("/items", OK);
    bench.api.on(
        "/token",
        call -> Reply.json("{'access_token':'t-%s'}".formatted(issued.incrementAndGet())));
  }

  private static String requester(String authenticator) {
    return "url_base: API/, path: items, authenticator: {" + authenticator + "}";
  }

  private void read(String... requesters) {
    StringBuilder manifest = new StringBuilder("streams:\n");
    for (int i = 0; i < requesters.length; i++) {
      manifest.append(
          "- {name: s%s, $parameters: {name: s%s}, retriever: {requester: {%s}, record_selector: {extractor: {field_path: [data]}}}}\n"
              .formatted(i, i, requesters[i]));
    }
    bench.manifest(manifest.toString()).read().succeeded();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        OAUTH,
        SESSION,
        LEGACY,
        OAUTH + ", refresh_request_body: {at: '{{ now_utc() }}', nonce: '{{ generate_uuid() }}'}"
      })
  void streamsThatRepeatAnAuthenticatorShareItsToken(String authenticator) {
    read(requester(authenticator), requester(authenticator), requester(authenticator));

    assertThat(issued).hasValue(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        OAUTH + "|client_id: app|client_id: other",
        OAUTH + ", scopes: [a]|[a]|[b]",
        OAUTH + ", refresh_request_headers: {X-Shop: a}|Shop: a|Shop: b",
        OAUTH + ", refresh_request_body: {for: '{{ parameters.name }}'}|for|for",
        SESSION + "|API/token}|API/token, request_parameters: {user: b}}",
        SESSION
            + "|API/token}|API/token, authenticator: {type: BearerAuthenticator, api_token: b}}",
        LEGACY + "|username: me|username: you"
      })
  void authenticatorsThatDifferShareNothing(String authenticator, String part, String replacement) {
    read(requester(authenticator), requester(authenticator.replace(part, replacement)));

    assertThat(issued).hasValue(2);
  }

  @Test
  void parametersKeepLoginsApartAlsoInATemplateThatRendersOnlyInARequest() {
    String login = "'API/token?as={{ parameters.name }}{{ next_page_token or \"\" }}'}";
    String requester = requester(SESSION.replace("API/token}", login));

    read(requester, requester);

    assertThat(bench.api.targets()).contains("/token?as=s0", "/token?as=s1");
  }

  @Test
  void brokenTemplateThatIsNeverUsedDoesNoHarm() {
    read(
        requester(
            "type: OAuthAuthenticator, client_id: app, client_secret: '{{ config.a) }}', grant_type: client_credentials, access_token_value: given"));

    assertThat(bench.api.calls().get(0).headers().get("Authorization")).isEqualTo("Bearer given");
  }

  @ParameterizedTest
  @ValueSource(strings = {OAUTH, SESSION, LEGACY})
  void refreshThenRetryGetsOneNewTokenForAllStreams(String authenticator) {
    bench.api.on(
        "/items",
        call -> call.headers().get("Authorization").endsWith("t-2") ? OK : Reply.status(403, ""));
    String requester =
        requester(authenticator)
            + ", error_handler: {response_filters: [{action: REFRESH_TOKEN_THEN_RETRY, http_codes: [403]}]}";

    read(requester, requester, requester);

    assertThat(issued).hasValue(2);
  }

  @Test
  void sessionThatIsRefusedWithoutAFilterFails() {
    bench.api.on("/items", Reply.status(401, ""));

    assertThat(bench.requester("authenticator: {" + SESSION + "}").read().exit()).isEqualTo(1);
    assertThat(issued).hasValue(1);
  }

  @Test
  void tokenRequestsDeclaredAsJsonAreJson() {
    String json = "{content-type: 'Application/JSON; charset=utf-8'}";

    read(
        requester(
            OAUTH
                + ", scopes: [a], refresh_request_body: {ttl: 60, offline: true}, refresh_request_headers: "
                + json),
        requester(
            SESSION.replace(
                "API/token",
                "API/token, http_method: POST, request_body_data: {pin: '12'}, request_headers: "
                    + json)));

    List<String> bodies =
        bench.api.calls().stream().map(Call::body).map(body -> body.replace('"', '\'')).toList();
    assertThat(bodies)
        .contains(
            "{'grant_type':'client_credentials','client_id':'app','client_secret':'007','scopes':['a'],'ttl':60,'offline':true}",
            "{'pin':'12'}");
  }
}
