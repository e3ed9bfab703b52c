package dev.headwater.tools.draft.openapi;

import static dev.headwater.tools.draft.openapi.Descriptions.draft;
import static dev.headwater.tools.draft.openapi.Descriptions.get;
import static dev.headwater.tools.draft.openapi.Descriptions.inputsOf;
import static dev.headwater.tools.draft.openapi.Descriptions.lintAndRead;
import static dev.headwater.tools.draft.openapi.Descriptions.listOf;
import static dev.headwater.tools.draft.openapi.Descriptions.picking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.openapi.OpenApiDraft.RequiredInput;
import dev.headwater.tools.draft.openapi.OpenApiImport.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecurityTest {
  private static final String SCHEMES =
      """
      components:
        securitySchemes:
          sudo: {type: apiKey, in: header, name: Sudo}
          key: {type: apiKey, in: header, name: X-Api-Key}
          app: {type: apiKey, in: query, name: app_id}
          session: {type: apiKey, in: cookie, name: sid}
          bearer: {type: http, scheme: bearer}
          basic: {type: http, scheme: basic}
          word: {type: apiKey, in: header, name: Authorization, description: 'Must be prepended with "token".'}
      """;
  private static final String LIST = listOf("id:integer");

  @AutoClose private final MockApi api = new MockApi().on("/a", Reply.json("[{'id': 1}]"));
  @TempDir private Path folder;

  @Test
  void allSchemesOfARequirementAreSent() {
    OpenApiDraft draft = draft(describe("[{key: [], app: [], session: [], bearer: []}]"), "/a");

    assertThat(draft.inputs()).hasSize(4).allMatch(RequiredInput::secret);
    lintAndRead(
        folder, draft, Map.of("api_token", "t-1", "api_key", "k-1", "app_id", "a-1", "sid", "s-1"));
    Call call = api.calls().get(0);
    assertThat(call.headers().get("Authorization")).isEqualTo("Bearer t-1");
    assertThat(call.headers().get("X-Api-Key")).isEqualTo("k-1");
    assertThat(call.headers().get("Cookie")).isEqualTo("sid=s-1");
    assertThat(call.query("app_id")).isEqualTo("a-1");
  }

  @Test
  void eachOperationSendsItsOwnCredentialsAndNoOthers() {
    api.on("/b", Reply.json("[]")).on("/c", Reply.json("[]"));
    String file =
        Descriptions.of(
            api.url(),
            SCHEMES + "security: [{key: []}]",
            get("/a", "", LIST),
            get("/b", "security: [{app: []}],", LIST),
            get("/c", "security: [],", LIST));

    lintAndRead(folder, draft(file, "/a", "/b", "/c"), Map.of("api_key", "k-1", "app_id", "a-1"));

    assertThat(api.calls())
        .extracting(call -> call.target() + " " + call.headers().get("X-Api-Key"))
        .containsExactlyInAnyOrder("/a k-1", "/b?app_id=a-1 null", "/c null");
  }

  @Test
  void theAlternativeIsTheUsersOrFitsTheValuesOrIsTheLikeliest() {
    OpenApiImport file =
        OpenApiImport.parse(describe("[{}, {sudo: []}, {basic: []}, {word: []}]"), "api.yaml");

    assertThat(file.draft(picking(Map.of(), "/a"), null).authentication()).isEqualTo("word");
    assertThat(
            file.draft(picking(Map.of("username", "ann", "password", ""), "/a"), null)
                .authentication())
        .isEqualTo("basic");
    assertThat(file.draft(new Selection(List.of("/a"), null, "none", Map.of()), null).inputs())
        .isEmpty();
    assertThatThrownBy(() -> file.draft(new Selection(List.of("/a"), null, "key", Map.of()), null))
        .hasMessage(
            "The picked endpoints have no authentication \"key\". They have word, basic, sudo, none.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"k-1", "token k-1"})
  void theWordBeforeAKeyIsSentOnce(String key) {
    Map<String, String> values = Map.of("api_key", key);

    lintAndRead(
        folder,
        OpenApiImport.parse(describe("[{word: []}]"), "api.yaml")
            .draft(picking(values, "/a"), null),
        values);

    assertThat(api.calls().get(0).headers().get("Authorization")).isEqualTo("token k-1");
  }

  @Test
  void aDescriptionWithoutSchemesSaysSoAndTakesABearerToken() {
    String file = Descriptions.of(api.url(), "", get("/a", "", LIST));

    assertThat(draft(file, "/a").notes()).singleElement().asString().contains("no security scheme");
    assertThat(
            inputsOf(
                OpenApiImport.parse(file, "api.yaml")
                    .draft(picking(Map.of("api_token", "t"), "/a"), null)))
        .containsExactly("api_token");
  }

  private String describe(String security) {
    return Descriptions.of(api.url(), SCHEMES + "security: " + security, get("/a", "", LIST));
  }
}
