package dev.headwater.server.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.Authorization;
import dev.headwater.server.api.RunApi.AuthorizationOutcome;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.server.api.RunApi.AuthorizationStatus;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent.StartedEvent;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class OAuthIT {
  private static final String SPEC =
      """
      spec:
        connection_specification:
          properties:
            client_id: {type: string}
            client_secret: {type: string, airbyte_secret: true}
      """;

  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void theCodeFlowStoresARefreshTokenAndEachRotatedOneIsSaved() throws IOException {
    AtomicInteger issued = new AtomicInteger();
    api.on(
        "/token",
        call ->
            "the-code".equals(call.form("code"))
                    || ("r3fresh-" + issued).equals(call.form("refresh_token"))
                ? Reply.json(
                    "{'access_token': 'acc3ss-%1$d', 'refresh_token': 'r3fresh-%1$d', 'expires_in': 0}"
                        .formatted(issued.incrementAndGet()))
                : Reply.status(400, "{\"error\": \"invalid_grant\"}"));
    api.on("/items", Reply.json("{'data': [{'id': 1}]}"));
    Project project = project("");

    HttpUrl consent = authorize(project, api.url() + "/consent?prompt=1");
    IdeResponse callback = callback(consent, "code=the-code");

    assertThat(consent.toString()).doesNotContain("s3cret");
    assertThat(
            Stream.of("prompt", "response_type", "client_id", "scope", "redirect_uri")
                .map(consent::queryParameter))
        .containsExactly("1", "code", "app", "read offline", ide.url() + "/api/oauth/callback");
    assertThat(callback.text()).startsWith("Authorized.");
    MockApi.Call exchange = api.calls().get(0);
    assertThat(Stream.of("grant_type", "client_secret", "redirect_uri").map(exchange::form))
        .containsExactly("authorization_code", "s3cret", consent.queryParameter("redirect_uri"));
    assertThat(ByteString.encodeUtf8(exchange.form("code_verifier")).sha256().base64Url())
        .isEqualTo(consent.queryParameter("code_challenge") + "=");
    assertThat(project.storedValues().at("/credentials/refresh_token").asText())
        .isEqualTo("r3fresh-1");

    for (int read = 0; read < 2; read++) {
      assertThat(project.read().ended(RunOutcome.COMPLETE).text())
          .contains("\"CONTROL\"")
          .doesNotContain("r3fresh", "acc3ss", "s3cret");
      assertThat(project.storedValues().at("/credentials/refresh_token").asText())
          .isEqualTo("r3fresh-" + issued);
    }
    assertThat(issued.get()).isGreaterThanOrEqualTo(3);
    assertThat(project.set().toString()).doesNotContain("r3fresh", "acc3ss");
  }

  @Test
  void aRotatedTokenIsSavedThoughTheReadIsCancelled() throws IOException {
    api.on(
        "/token",
        Reply.json(
            "{'access_token': 'acc3ss', 'refresh_token': 'r3fresh-new', 'expires_in': 3600}"));
    CompletableFuture<Void> asked = new CompletableFuture<>();
    api.on(
        "/items",
        call -> {
          asked.complete(null);
          return Reply.json("{}").after(new CountDownLatch(1));
        });
    Project project = project("");
    project.set("credentials.refresh_token", "r3fresh-old");

    Run run = project.startRead(null, null);
    asked.orTimeout(1, TimeUnit.MINUTES).join();
    ide.send("DELETE", "/api/runs/" + run.await(StartedEvent.class).runId(), null);

    run.toEnd().ended(RunOutcome.CANCELLED);
    assertThat(project.storedValues().at("/credentials/refresh_token").asText())
        .isEqualTo("r3fresh-new");
  }

  @Test
  void theSpecCanSpellTheFlowOut() throws IOException {
    api.on("/exchange", Reply.json("{'data': {'refresh_token': 'r3fresh'}}"));
    Project project =
        project(
            """
          advanced_auth:
            oauth_config_specification:
              oauth_connector_input_specification:
                consent_url: "%1$s/consent?{{client_id_param}}&{{state_param}}&back={{ {{redirect_uri_value}} | urlEncoder }}"
                access_token_url: "%1$s/exchange?{{auth_code_param}}"
                access_token_headers: {Authorization: "Basic {{ {{client_id_value}}:{{client_secret_value}} | base64Encoder }}"}
        """
                .formatted(api.url()));

    HttpUrl consent = authorize(project, null);
    callback(consent, "code=the-code");

    assertThat(consent.queryParameter("back")).isEqualTo(ide.url() + "/api/oauth/callback");
    assertThat(api.calls().get(0).query("code", "")).isEqualTo("the-code");
    assertThat(api.calls().get(0).headers().get("Authorization"))
        .isEqualTo("Basic " + ByteString.encodeUtf8("app:s3cret").base64());
    assertThat(project.storedValues().at("/credentials/refresh_token").asText())
        .isEqualTo("r3fresh");
  }

  @Test
  void theIdeLearnsHowAFlowEndedWhateverItsStateIsCalled() {
    Project project =
        project(
            """
          advanced_auth:
            oauth_config_specification:
              oauth_connector_input_specification:
                consent_url: "%1$s/consent?{{ state_param }}"
                access_token_url: "%1$s/token"
                state_key: nonce
                auth_code_key: grant
        """
                .formatted(api.url()));
    api.on(
        "/token",
        Reply.json("{'error': 'bad_code', 'error_description': 'The code is spent.'}"),
        Reply.json("{'refresh_token': 'r3fresh'}"));

    for (AuthorizationStatus expected :
        List.of(
            new AuthorizationStatus(
                AuthorizationOutcome.FAILED, "The token endpoint refused: The code is spent."),
            new AuthorizationStatus(
                AuthorizationOutcome.AUTHORIZED, "The tokens are stored with the test values."))) {
      Authorization started = start(project, null);
      assertThat(statusOf(started).outcome()).isEqualTo(AuthorizationOutcome.WAITING);
      ide.get("/api/oauth/callback?grant=the-code&" + HttpUrl.get(started.url()).query());
      assertThat(statusOf(started)).isEqualTo(expected);
    }
  }

  @Test
  void aFlowThatFailsSaysWhyAndStoresNothing() throws IOException {
    Project project = project("");
    HttpUrl consent = authorize(project, api.url());

    IdeResponse denied = callback(consent, "error=<b>denied</b>");
    assertThat(denied.text())
        .isEqualTo("Authorization failed. The provider gave no code: <b>denied</b>.");
    assertThat(denied.headers().get("Content-Type")).startsWith("text/plain");
    assertThat(callback(consent, "code=late").text())
        .isEqualTo(
            "Authorization failed. This authorization was not started here, is already done or has expired.");
    assertThat(api.calls()).isEmpty();

    api.on("/token", call -> Reply.status(401, "wrong " + call.form("client_secret")));
    assertThat(callback(authorize(project, api.url()), "code=the-code").text())
        .isEqualTo("Authorization failed. The token endpoint answered 401: wrong ****");

    api.on("/token", Reply.json("{'access_token': 'acc3ss'}"));
    assertThat(callback(authorize(project, api.url()), "code=the-code").text())
        .isEqualTo(
            "Authorization failed. The provider's answer has no refresh_token, only [access_token]. Many providers give one only for a scope such as offline_access.");
    assertThat(project.storedValues().has("credentials")).isFalse();
  }

  @Test
  void aSecretThatNoHeaderCanHoldIsRefusedAndNotLogged() throws IOException {
    Project plain = project("");
    Project project =
        plain.edited(
            plain
                .text()
                .replace(
                    "scopes: [read, offline]",
                    "refresh_request_headers: {X-Secret: '{{ config.client_secret }}'}"));
    project.set("client_secret", "br0ken\nin two");

    IdeResponse refused =
        ide.post(
            project.route("/authorize"),
            new AuthorizationRequest(project.text(), null, api.url(), null));

    assertThat(ide.errorOutput()).doesNotContain("br0ken");
    assertThat(refused.refusal())
        .isEqualTo("400 The header \"X-Secret\" holds a character that HTTP does not allow.");
  }

  @Test
  void aFlowThatCannotStartSaysWhy() {
    Project project = project("");
    String route = project.route("/authorize");

    assertThat(
            ide.post(
                    route,
                    new AuthorizationRequest(Project.itemsManifest(api, ""), null, api.url(), null))
                .refusal())
        .isEqualTo("400 The manifest does not use OAuth. Choose it as the authentication first.");
    assertThat(
            ide.post(
                    route,
                    new AuthorizationRequest(project.text(), null, "javascript:void(0)", null))
                .refusal())
        .isEqualTo("400 The consent page must be an http:// or https:// URL.");
  }

  private Project project(String moreSpec) {
    Project project =
        Project.create(
            ide,
            Project.itemsManifest(
                api,
                """
                authenticator:
                  type: OAuthAuthenticator
                  token_refresh_endpoint: %s/token
                  client_id: "{{ config['client_id'] }}"
                  client_secret: "{{ config['client_secret'] }}"
                  refresh_token: "{{ config['credentials']['refresh_token'] }}"
                  scopes: [read, offline]
                  refresh_token_updater: {refresh_token_name: refresh_token}
        """
                        .formatted(api.url())
                    + SPEC
                    + moreSpec));
    project.set("client_id", "app", "client_secret", "s3cret");
    return project;
  }

  private Authorization start(Project project, String consentUrl) {
    return ide.post(
            project.route("/authorize"),
            new AuthorizationRequest(project.text(), null, consentUrl, null))
        .as(Authorization.class);
  }

  private HttpUrl authorize(Project project, String consentUrl) {
    return HttpUrl.get(start(project, consentUrl).url());
  }

  private AuthorizationStatus statusOf(Authorization started) {
    return ide.get("/api/authorizations/" + started.id()).as(AuthorizationStatus.class);
  }

  /** Arrives as a browser does that the provider sends back. */
  private IdeResponse callback(HttpUrl consent, String query) {
    return ide.get(
        "/api/oauth/callback?state=" + consent.queryParameter("state") + "&" + query,
        "Sec-Fetch-Site",
        "cross-site",
        "Sec-Fetch-Mode",
        "navigate");
  }
}
