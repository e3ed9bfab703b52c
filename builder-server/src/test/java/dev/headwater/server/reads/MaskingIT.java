package dev.headwater.server.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.Purpose;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent.ExchangeEvent;
import dev.headwater.server.api.RunEvent.FailureEvent;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("full")
class MaskingIT {
  private static final String KEY = "k3y/with spaces&signs";
  private static final String SPEC =
      "spec: {connection_specification: {properties: {key: {airbyte_secret: true}}}}\n";

  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void aStoredSecretIsMaskedWhereverItIsSentOrEchoed() {
    api.on(
        "/items",
        call ->
            Reply.status(400, "{\"message\": \"bad key " + call.query("key", "") + "\"}")
                .header("X-Echo", call.url().toString()));

    Run run =
        read("""
                http_method: POST
                request_parameters: {key: "{{ config.key }}"}
                request_headers: {X-Key: "{{ config.key }}", X-Stray: "{{ config.stray }}"}
                request_body_json: {key: "{{ config.key }}"}
        """)
            .ended(RunOutcome.FAILED);

    assertThat(api.calls().get(0).query("key", "")).isEqualTo(KEY);
    assertThat(run.text()).doesNotContain("k3y", "signs", "undeclared");
    assertThat(run.only(FailureEvent.class).message()).contains("bad key ****");
    assertThat(run.only(ExchangeEvent.class).http().curl())
        .isEqualTo(
            """
        curl -X POST '%s/items?key=****' \\
          -H 'Content-Type: application/json' \\
          -H 'X-Key: ****' \\
          -H 'X-Stray: ****' \\
          --data-raw '{"key":"****"}'"""
                .formatted(api.url()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "authenticator: {type: BasicHttpAuthenticator, username: me, password: '{{ config.key }}'}",
        "authenticator: {type: JwtAuthenticator, secret_key: '{{ config.key }}', algorithm: HS256}",
        "request_headers: {X-Signed: \"{{ ('me:' ~ config.key) | base64encode }}\"}",
        "request_headers: {X-Signed: \"{{ 'items' | hmac(config.key) }}\"}"
      })
  void whatIsDerivedFromASecretIsMasked(String line) {
    api.on("/items", call -> Reply.json("{'data': [], 'seen': '" + credentialIn(call) + "'}"));

    Run run = read("        " + line + "\n").ended(RunOutcome.COMPLETE);

    assertThat(run.text()).doesNotContain(credentialIn(api.calls().get(0)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"session", "wrong_place"})
  void aSessionsTokenIsMaskedEvenIfTheManifestMissesIt(String path) {
    api.on(
        "/login",
        call ->
            Reply.status(200, "{\"session\": \"s3ssion-token\", \"expires_in\": 60}")
                .header("Set-Cookie", "sid=c00kie"));
    api.on("/items", Reply.json("{'data': [], 'seen': 's3ssion-token'}"));

    Run run =
        read(
            """
                authenticator:
                  type: SessionTokenAuthenticator
                  login_requester: {url: "%s/login", http_method: POST, request_body_json: {password: "{{ config.key }}"}}
                  session_token_path: [%s]
                  request_authentication: {type: ApiKey, inject_into: {inject_into: request_parameter, field_name: session}}
        """
                .formatted(api.url(), path));

    ExchangeEvent login = run.all(ExchangeEvent.class).get(0);
    assertThat(login.purpose()).isEqualTo(Purpose.AUTHENTICATION);
    assertThat(login.http().responseBody().text())
        .isEqualTo("{\"session\":\"****\",\"expires_in\":60}");
    assertThat(run.text()).doesNotContain("s3ssion", "k3y", "c00kie");
  }

  @Test
  void recordsAreLeftAsTheyAre() {
    api.on("/items", Reply.json("{'data': [{'id': '" + KEY + "'}]}"));

    Run run = read("");

    assertThat(run.records()).containsExactly("{'id':'" + KEY + "'}");
    assertThat(run.only(ExchangeEvent.class).http().responseBody().text())
        .isEqualTo("{\"data\": [{\"id\": \"****\"}]}");
  }

  private Run read(String requester) {
    Project project = Project.create(ide, Project.itemsManifest(api, requester + SPEC));
    project.set("key", KEY, "stray", "an undeclared value");
    return project.read();
  }

  private static String credentialIn(MockApi.Call call) {
    String authorization = call.headers().get("Authorization");
    return authorization == null
        ? call.headers().get("X-Signed")
        : authorization.substring(authorization.indexOf(' ') + 1);
  }
}
