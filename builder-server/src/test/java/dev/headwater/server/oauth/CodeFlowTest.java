package dev.headwater.server.oauth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.headwater.document.Documents;
import dev.headwater.engine.PluginSet;
import dev.headwater.http.Request;
import dev.headwater.inspect.Inspection;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.value.Values;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.HttpUrl;
import okhttp3.tls.HeldCertificate;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a flow would send, and store. Nothing here sends it. */
class CodeFlowTest {
  private static final String BACK = "http://localhost/api/oauth/callback";
  private static final String OAUTH =
      "type: OAuthAuthenticator, client_id: '{{ config.client_id }}', client_secret: '{{ config.client_secret }}', token_refresh_endpoint: 'http://localhost/token', consent_url: 'http://localhost/consent', refresh_token: '{{ config.refresh_token }}'";
  private static final String URLS =
      "consent_url: 'http://localhost/declared', access_token_url: 'http://localhost/exchange'";
  private static final String REFRESH_OUTPUT =
      "complete_oauth_output_specification: {properties: {refresh_token: {path_in_connector_config: [refresh_token]}}}";
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

  private final Map<String, Object> config =
      new LinkedHashMap<>(
          Map.of("client_id", "app", "client_secret", "s3cret", "api_key", "hidden-key"));

  @Test
  void eachStreamHasItsOwnAuthenticatorAndParameters() {
    String manifest =
        """
        definitions:
          retriever:
            requester:
              authenticator: {%s, scopes: [], consent_url: 'http://localhost/{{ parameters.name }}'}
        streams:
          - {$parameters: {name: a}, retriever: {$ref: '#/definitions/retriever'}}
          - {$parameters: {name: b}, retriever: {$ref: '#/definitions/retriever'}}
          - name: c
            retriever:
              requester:
                authenticator:
                  $ref: '#/definitions/retriever/requester/authenticator'
                  consent_url: http://localhost/other
                  refresh_token: "{{ config.get('other', {}).get('token') }}"
        """
            .formatted(OAUTH.replace(" consent_url: 'http://localhost/consent',", ""));

    assertThat(flow(manifest, 1).consentUrl()).startsWith("http://localhost/b?");
    assertThat(flow(manifest, 2).consentUrl()).startsWith("http://localhost/other?");
    assertThat(stored(flow(manifest, 2), "{refresh_token: r}"))
        .containsExactly(entry("other.token", "r"));
    assertThatThrownBy(() -> flow(manifest, 3))
        .hasMessage(
            "The manifest has no authenticator at streams/3/retriever/requester/authenticator.");
  }

  @Test
  void theConfigChoosesAmongASelectiveAuthenticators() {
    String selective =
        "type: SelectiveAuthenticator, authenticator_selection_path: [region], authenticators: {us: {%s}, eu: {%s}}"
            .formatted(OAUTH, OAUTH.replace("/consent", "/eu"));
    config.put("region", "eu");

    assertThat(flow(stream(selective), 0).consentUrl()).startsWith("http://localhost/eu?");
  }

  @Test
  void theTemplateOfDynamicStreamsCanBeAuthorized() {
    String manifest =
        "dynamic_streams: [{stream_template: {retriever: {requester: {authenticator: {%s}}}}}]"
            .formatted(OAUTH);

    assertThat(flow(manifest, "dynamic_streams/0/stream_template").consentUrl())
        .startsWith("http://localhost/consent?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{requester: {authenticator: {type: CustomAuthenticator, class_name: a.B, oauth: {%s}}}}",
        "{requester: {type: CustomRequester, class_name: a.B, authenticator: {%s}}}",
        "{type: CustomRetriever, class_name: a.B, requester: {authenticator: {%s}}}"
      })
  void oneInsideACustomComponentIsFound(String retriever) {
    String manifest = "streams: [{name: a, retriever: %s}]".formatted(retriever.formatted(OAUTH));

    assertThat(List.of(flow(manifest, 0), flow(manifest, List.of())))
        .allSatisfy(
            flow -> {
              assertThat(flow.consentUrl()).startsWith("http://localhost/consent?");
              assertThat(stored(flow, "{refresh_token: r}")).containsOnlyKeys("refresh_token");
            });
  }

  @Test
  void aRequestThatNamesNoAuthenticatorTakesWhatTheManifestHas() {
    String other = OAUTH.replace("config.refresh_token", "config.other_token");

    assertThat(flow("definitions: {unused: {%s}}".formatted(OAUTH), List.of()).consentUrl())
        .startsWith("http://localhost/consent?");
    String secondIsUsedFirst =
        """
        definitions:
          a: {authenticator: {%s}}
          b: {authenticator: {%s}}
        streams: [{retriever: {requester: '#/definitions/b'}}, {retriever: {requester: '#/definitions/a'}}]
        """
            .formatted(OAUTH, other);
    assertThat(stored(flow(secondIsUsedFirst, List.of()), "{refresh_token: r}"))
        .containsOnlyKeys("refresh_token");
    assertThat(List.of("", stream(other)))
        .allSatisfy(
            streams ->
                assertThat(flow(streams + spec(URLS, REFRESH_OUTPUT), List.of()).consentUrl())
                    .isEqualTo("http://localhost/declared"));
  }

  @Test
  void whatTheSpecLeavesOutComesFromTheAuthenticator() {
    CodeFlow onlyConsent = declared("consent_url: 'http://localhost/declared'", REFRESH_OUTPUT);
    CodeFlow onlyToken = declared("access_token_url: 'http://localhost/t'", REFRESH_OUTPUT);

    assertThat(onlyConsent.consentUrl()).isEqualTo("http://localhost/declared");
    assertThat(onlyConsent.tokenRequest("c").url()).hasToString("http://localhost/token");
    assertThat(onlyConsent.tokenRequest("c").body()).contains("code=c&", "client_secret=s3cret");
    assertThat(onlyToken.consentUrl()).startsWith("http://localhost/consent?");
    assertThat(onlyToken.tokenRequest("c").url()).hasToString("http://localhost/t");
  }

  @Test
  void aSpecWithoutStepsSaysWhereTheClientIs() {
    String client =
        "complete_oauth_server_output_specification: {properties: {client_id: {path_in_connector_config: [app, id]}}}";
    config.remove("client_id");
    config.put("app", Map.of("id", "nested"));

    assertThat(declared("", client).consentUrl()).contains("client_id=nested");
  }

  @Test
  void aDeclaredFlowNeedsNoTemplateForAClientThatTheSpecPlaces() {
    String broken = OAUTH.replace("config.client_secret", "config.client_secret)");
    String client =
        "complete_oauth_server_output_specification: {properties: {client_secret: {path_in_connector_config: [client_secret]}}}";

    assertThat(flow(stream(broken) + spec(URLS, client), 0).tokenRequest("c").body())
        .contains("client_secret=s3cret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scopes: a b", "scopes: [a, b]", "scope: a b", "scope: [a, b]"})
  void scopesAreATextOrAList(String scopes) {
    String steps = URLS.replace("declared", "c?{{ scope_param }}") + ", " + scopes;

    assertThat(declared(steps, REFRESH_OUTPUT).consentUrl()).endsWith("?scope=a+b");
  }

  @Test
  void aSecretInputReachesTheTokenRequestAndASecretOutputIsHidden() {
    CodeFlow flow =
        declared(
            URLS + ", access_token_headers: {X-Key: '{{ api_key }}'}",
            REFRESH_OUTPUT.replace("properties: {", "properties: {apiKey: {}, realm: {}, "));

    assertThat(flow.tokenRequest("c").headers().get("X-Key")).isEqualTo("hidden-key");
    assertThat(flow.grantIn(Map.of("refresh_token", "r", "apiKey", "k", "realm", 1), NOW).secret())
        .containsOnly(List.of("refresh_token"), List.of("apiKey"));
  }

  @Test
  void theTokenRequestShowsTheRequestersCertificate() {
    HeldCertificate client = new HeldCertificate.Builder().build();
    String manifest =
        stream(OAUTH)
            .replace(
                "requester: {",
                "requester: {client_certificate: {certificate: '{{ config.cert }}', private_key: '{{ config.key }}'}, ");
    config.putAll(Map.of("cert", client.certificatePem(), "key", client.privateKeyPkcs8Pem()));

    assertThat(flow(manifest, 0).tokenRequest("c").identity().get().chain())
        .containsExactly(client.certificate());
    config.remove("cert");
    assertThatThrownBy(() -> flow(manifest, 0)).hasMessageContaining("is not a certificate");
  }

  @Test
  void anUpdatersPlacesGetTheTokensTooAndTheNextReadRefreshes() {
    CodeFlow flow = flow(stream(OAUTH + ", refresh_token_updater: {}"), 0);

    assertThat(stored(flow, "{refresh_token: r, access_token: a, expires_in: 60}"))
        .containsExactly(
            entry("credentials.access_token", "a"),
            entry("credentials.refresh_token", "r"),
            entry("credentials.token_expiry_date", NOW.toString()),
            entry("refresh_token", "r"));
  }

  @Test
  void theStandardRequestIsWrittenAsARefreshIs() {
    String own = ", client_id_name: app_id, send_refresh_request_as_query_params: true";
    Request request = flow(stream(OAUTH + own), 0).tokenRequest("a+b");

    assertThat(request.url().queryParameter("app_id")).isEqualTo("app");
    assertThat(request.url().queryParameter("code")).isEqualTo("a+b");
    assertThat(request.body()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          {{ scopes_param }}&{{scope_param}} => rights=read%2Cwrite+all&rights=read%2Cwrite+all
          {{ optional_scopes_param }} => optional_scopes=extra
          {{ client_id_key }}={{ app_id }}&{{ client_id_param }} => app_id=app&app_id=app
          u={{ redirect_uri_value | urlencode }} => u=http%3A%2F%2Flocalhost%2Fapi%2Foauth%2Fcallback
          u={{ (client_id_value ~ ':x') | b64encode }} => u=YXBwOng=
          u={{ 'abc' | codechallengeS256 }} => u=ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=
          u={{ {{client_id_value}}/x | urlEncoder }} => u=app%2Fx
          u={{{{ 'abc' }} | codeChallengeS256}}&{{ {{shop}} }} => u=ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0&main
          {% if shop == 'main' %}u={{ shop | upper }}{% endif %} => u=MAIN
          u={{ nothing }}{{ nothing | default('d') }} => u=d
          u={{ client_secret_value }}{{ client_secret }}{{ api_key }} => u=
          """)
  void aConsentUrlIsAFullTemplate(String query, String rendered) {
    String steps =
        """
        consent_url: "http://localhost/c?%s", access_token_url: 'http://localhost/t', client_id_key: app_id, \
        scope_key: rights, scopes: [{scope: read}, {scope: write all}], optional_scopes: [{scope: extra}], \
        scopes_join_strategy: comma\
        """
            .formatted(query);
    String inputs =
        "oauth_user_input_from_connector_config_specification: {properties: {shop: {path_in_connector_config: [account, shop]}}}";
    config.put("account", Map.of("shop", "main"));

    assertThat(declared(steps, inputs).consentUrl()).isEqualTo("http://localhost/c?" + rendered);
  }

  @Test
  void declaredParametersGoAsJsonUnlessAHeaderSaysForm() {
    String steps =
        URLS
            + """
            , access_token_params: {'{{ auth_code_key }}': '{{ auth_code_value }}', n: 1}, \
            access_token_headers: {Authorization: "Basic {{ (client_id_value ~ ':' ~ client_secret_value) | b64encode }}"%s}\
            """;
    Request json = declared(steps.formatted(""), REFRESH_OUTPUT).tokenRequest("a\"{{ b }}");
    Request form =
        declared(
                steps.formatted(", content-type: application/x-www-form-urlencoded"),
                REFRESH_OUTPUT)
            .tokenRequest("a&b");

    assertThat(json.body()).isEqualTo("{\"code\":\"a\\\"{{ b }}\",\"n\":\"1\"}");
    assertThat(json.headers().get("Content-Type")).isEqualTo("application/json");
    assertThat(json.headers().get("Authorization"))
        .isEqualTo("Basic " + ByteString.encodeUtf8("app:s3cret").base64());
    assertThat(form.body()).isEqualTo("code=a%26b&n=1");
  }

  @Test
  void aCodeInTheUrlLeavesTheBodyEmptyAndOneThatIsNowhereGetsTheUsualFields() {
    Request inUrl =
        declared(URLS.replace("exchange", "exchange?{{ auth_code_param }}"), REFRESH_OUTPUT)
            .tokenRequest("c");

    assertThat(inUrl.url().query()).isEqualTo("code=c");
    assertThat(inUrl.body()).isEmpty();
    assertThat(declared(URLS, REFRESH_OUTPUT).tokenRequest("c").body())
        .startsWith("grant_type=authorization_code&code=c&");
  }

  @Test
  void theStateHasTheDeclaredNameAndLength() {
    CodeFlow flow =
        declared(
            URLS.replace("declared", "declared?{{ state_param }}")
                + ", state_key: nonce, state: {min: 10, max: 12}",
            REFRESH_OUTPUT);

    assertThat(HttpUrl.get(flow.consentUrl()).queryParameter("nonce"))
        .isEqualTo(flow.state())
        .hasSizeBetween(10, 12);
  }

  @Test
  void outputsAreTakenByTheirPathsAndTheFlowIsChosen() {
    String outputs =
        """
        complete_oauth_output_specification: {properties: {\
        access_token: {path_in_connector_config: [auth, token]}, \
        token_expiry_date: {path_in_connector_config: [auth, until]}}}\
        """;
    String steps = URLS + ", extract_output: [user.access_token, ttl], token_expiry_key: ttl";
    CodeFlow flow =
        flow(
            stream("type: BearerAuthenticator, api_token: '{{ config.auth.token }}'")
                + spec(steps, outputs)
                + "    predicate_key: [auth, kind]\n    predicate_value: oauth\n",
            0);

    assertThat(stored(flow, "{access_token: bot, user: {access_token: mine}, ttl: 60}"))
        .containsExactly(
            entry("auth.kind", "oauth"),
            entry("auth.token", "mine"),
            entry("auth.until", "2026-01-01T00:01:00Z"));
    assertThatThrownBy(() -> stored(flow, "{access_token: bot, ttl: 60}"))
        .hasMessage("The provider's answer has no user.access_token, only [access_token, ttl].");
  }

  @Test
  void aDeclaredFlowIsNotUsedForAnotherAuthenticatorsToken() {
    String other = OAUTH.replace("config.refresh_token", "config.other_token");
    CodeFlow flow = flow(stream(other) + spec(URLS, REFRESH_OUTPUT), 0);

    assertThat(flow.consentUrl()).startsWith("http://localhost/consent?");
    assertThat(stored(flow, "{refresh_token: r}")).containsExactly(entry("other_token", "r"));
  }

  @Test
  void mistakesShowBeforeTheUserSignsIn() {
    String needsShop =
        "oauth_user_input_from_connector_config_specification: {required: [shop], properties: {shop: {}}}";

    assertThatThrownBy(() -> declared(URLS, needsShop))
        .hasMessage("The consent flow needs the test value shop. Enter it first.");
    assertThatThrownBy(
            () -> declared(URLS + ", access_token_params: {a: '{{ 1 | b64 }}'}", REFRESH_OUTPUT))
        .hasMessageContainingAll("manifest.yaml:6:", "unknown filter \"b64\"");
    assertThatThrownBy(() -> flow(stream(OAUTH.replace("http://localhost/token", "")), 0))
        .hasMessage("The token URL must be an http:// or https:// URL.");
  }

  private CodeFlow declared(String steps, String more) {
    return flow(stream(OAUTH) + spec(steps, more), 0);
  }

  private static String stream(String authenticator) {
    return "streams:\n  - {name: a, retriever: {requester: {authenticator: {%s}}}}\n"
        .formatted(authenticator);
  }

  private static String spec(String steps, String more) {
    return """
        spec:
          advanced_auth:
            oauth_config_specification:
              oauth_connector_input_specification: {%s}
              %s
        """
        .formatted(steps, more);
  }

  private CodeFlow flow(String manifest, int stream) {
    return flow(manifest, "streams/" + stream);
  }

  private CodeFlow flow(String manifest, String stream) {
    return flow(manifest, List.of((stream + "/retriever/requester/authenticator").split("/")));
  }

  private CodeFlow flow(String manifest, List<String> path) {
    Secrets secrets = new Secrets();
    secrets.add("hidden-key");
    return new CodeFlow(
        new Inspection(Documents.parse(manifest, "manifest.yaml"), PluginSet.NONE, broken -> {}),
        config,
        secrets,
        new AuthorizationRequest(manifest, null, null, null, path),
        BACK);
  }

  /** What the flow stores of an answer in YAML, by dotted paths. */
  private static Map<String, Object> stored(CodeFlow flow, String answer) {
    Map<String, Object> stored = new TreeMap<>();
    flow.grantIn(Values.objectOrEmpty(Documents.parse(answer, "answer.yaml").value()), NOW)
        .values()
        .forEach((path, value) -> stored.put(String.join(".", path), value));
    return stored;
  }
}
