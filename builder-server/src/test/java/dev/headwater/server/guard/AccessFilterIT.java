package dev.headwater.server.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.ImportApi.OpenApiFile;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent.FailureEvent;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.server.testing.Project;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("full")
class AccessFilterIT {
  private final Ide local = Ide.local();
  private final Ide shared = Ide.shared();
  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/api/workspace", "/health/"})
  void aForeignHostIsRefused(String path) {
    assertThat(local.get(path, "Host", "other.test:8090").refusal())
        .isEqualTo(
            "403 This server does not answer to the host \"other.test:8090\". Use the address that it printed, or give it this server name when you start it.");
  }

  @Test
  void itsOwnNamesAreAnswered() {
    assertThat(local.get("/api/workspace", "Host", "localhost:1234").status()).isEqualTo(200);
    assertThat(
            shared.get("/api/workspace", "Host", "ide.test", "Origin", "https://ide.test").status())
        .isEqualTo(200);
    assertThat(shared.get("/api/workspace", "Host", "other.test").status()).isEqualTo(403);
  }

  @ParameterizedTest
  @CsvSource({
    "Origin, http://other.test",
    "Origin, null",
    "Origin, http://127.0.0.1:1",
    "Sec-Fetch-Site, cross-site",
    "Sec-Fetch-Site, same-site"
  })
  void aForeignPageIsRefused(String header, String value) {
    String name = Project.freshName();

    assertThat(
            local
                .post("/api/connectors", new NewConnector(name, "", null, null), header, value)
                .refusal())
        .isEqualTo("403 This server takes no requests from the pages of other sites.");
    assertThat(local.folder().resolve(name)).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/api/workspace", "/api/oauth/callback", "/nothing"})
  void everyAnswerCarriesThePolicy(String path) {
    IdeResponse reply = local.get(path, "Origin", local.url());

    assertThat(reply.headers().get("Content-Security-Policy"))
        .startsWith("default-src 'self';")
        .endsWith("frame-ancestors 'none'")
        .doesNotContain("script-src");
    assertThat(reply.headers().get("X-Content-Type-Options")).isEqualTo("nosniff");
    assertThat(reply.headers().get("Access-Control-Allow-Origin")).isNull();
  }

  @Test
  void aSharedServerNeedsItsToken() {
    assertThat(shared.get("/api/workspace", "Authorization", "Bearer wrong").refusal())
        .isEqualTo(
            "401 This server needs its token. Open /?token=TOKEN, or send Authorization: Bearer TOKEN.");
    assertThat(shared.get("/?token=wrong", "Authorization", "").status()).isEqualTo(401);
    assertThat(shared.get("/health/", "Authorization", "").status()).isEqualTo(200);
  }

  @Test
  void theTokenInTheAddressBecomesACookie() {
    IdeResponse signedIn = shared.get("/?token=" + Ide.TOKEN, "Authorization", "");
    String cookie = signedIn.headers().get("Set-Cookie");

    assertThat(signedIn.headers().get("Location")).isEqualTo("/");
    assertThat(cookie).containsIgnoringCase("HttpOnly").contains("SameSite=Lax");
    assertThat(
            shared
                .get("/api/workspace", "Authorization", "", "Cookie", cookie.split(";", 2)[0])
                .status())
        .isEqualTo(200);
  }

  @Test
  void aSharedServerReachesOnlyWhatIsAllowed() {
    api.on("/items", Reply.json("{'data': [{'id': 1}]}"));
    api.on("/moved", call -> Reply.status(302, "{}").header("Location", api.url() + "/items"));
    Project project = Project.create(shared, Project.itemsManifest(api, ""));
    Project byName = project.edited(project.text().replace("127.0.0.1", "localhost"));
    String refusal =
        "this shared server does not connect to 127.0.0.1, which is a loopback, private or link-local address; whoever starts it can allow that host";

    assertThat(project.read().only(FailureEvent.class).message()).endsWith(refusal);
    assertThat(shared.post("/api/drafts", new DraftRequest(api.url() + "/items")).refusal())
        .isEqualTo("400 " + refusal);
    assertThat(
            shared
                .post("/api/openapi/endpoints", new OpenApiFile(null, api.url() + "/items"))
                .refusal())
        .isEqualTo("400 " + refusal);
    assertThat(
            byName
                .edited(byName.text().replace("/items", "/moved"))
                .read()
                .only(FailureEvent.class)
                .message())
        .endsWith(refusal);
    assertThat(api.calls()).extracting(call -> call.url().encodedPath()).containsExactly("/moved");
    assertThat(byName.read().records()).containsExactly("{'id':1}");
    assertThat(Project.open(shared, "demo-shop").run("check").outcome())
        .isEqualTo(RunOutcome.COMPLETE);
  }

  @Test
  void aLargeBodyIsRefused() {
    assertThat(
            local
                .post(
                    "/api/connectors", new NewConnector("large", "a".repeat(17 << 20), null, null))
                .refusal())
        .isEqualTo("413 A request's body may have at most 16 MB.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /api/connectors | {}             | 400 The call lacks "name".
      /api/connectors | null           | 400 The call lacks the body.
      /api/connectors | {"name":       | 400 The body is not the JSON that this route takes. /api/openapi describes the API.
      /api/connectors | {"name": []}   | 400 The body is not the JSON that this route takes. /api/openapi describes the API.
      /api/connectors | ''             | 400 The call lacks the body.
      /api/workspace  | {}             | 405 This route does not take this method. /api/openapi describes the API.
      /api/nothing    | {}             | 404 There is no such route. /api/openapi describes the API.
      """)
  void aWrongCallIsExplained(String path, String body, String refusal) {
    assertThat(local.post(path, body).refusal()).isEqualTo(refusal);
  }
}
