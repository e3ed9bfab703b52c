package dev.headwater.tools.draft.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftCommandTest {
  private static final String TOKEN = "the-t0ken-of-the-test";

  @AutoClose private final MockApi api = new MockApi();
  @TempDir private Path folder;

  @BeforeEach
  void serveOrders() {
    api.on(
        "/orders",
        call ->
            ("Bearer " + TOKEN).equals(call.headers().get("Authorization"))
                ? Reply.json("{'orders': [{'id': 1}, {'id': 2}]}")
                : Reply.status(401, "bad " + call.headers().get("Authorization")));
  }

  @Test
  void writesAFolderThatReadsAndKeepsItsSecretsPrivate() throws IOException {
    Invocation done = draft("--curl", command(TOKEN), "--stream", "Sales", "--format", "json");

    JsonNode report = new ObjectMapper().readTree(done.out());
    assertThat(report.get("streams")).hasToString("[\"sales\"]");
    assertThat(report.get("secretInputs")).hasToString("[\"api_token\"]");
    assertThat(report.get("requests")).hasSameSizeAs(api.calls());
    assertThat(report.get("decisions").findValuesAsText("topic"))
        .contains("record_path", "paginator");
    assertThat(done.out() + Files.readString(out("manifest.yaml"))).doesNotContain(TOKEN);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out("secrets"))))
        .isEqualTo("rwx------");
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(out("secrets/config.json"))))
        .isEqualTo("rw-------");
    assertThat(Files.readAllLines(out("secrets/.gitignore"))).contains("*");
    assertThat(read().out()).contains("{\"id\":2}");
  }

  @Test
  void takesAFileWhoseVariablesAreTheEnvironments() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("orders.sh"),
            "# Orders\r\n" + command("$SHOP_TOKEN") + " | jq .\r\n",
            UTF_16);

    Invocation unset = draft("--curl-file", file);
    Invocation done =
        Invocation.of(
            Map.of("SHOP_TOKEN", TOKEN),
            "draft",
            "--curl-file",
            file,
            "--out",
            out(""),
            "--max-probes",
            0);

    assertThat(unset)
        .isEqualTo(
            new Invocation(
                2,
                "",
                "error: The command needs a value for the variable $SHOP_TOKEN, so nothing was sent.\n"));
    assertThat(done.out())
        .startsWith(" 0  200  ")
        .contains("Wrote " + out("manifest.yaml"))
        .doesNotContain(TOKEN);
    assertThat(api.calls()).hasSize(1);
  }

  @Test
  void replacesAConnectorOnlyWhenForced() throws IOException {
    Files.createDirectories(out("secrets"));
    Files.writeString(out("secrets/config.json"), "mine");

    Invocation refused = draft("--curl", command(TOKEN));

    assertThat(refused.err())
        .endsWith("config.json exists; name another folder, or replace it with --force\n");
    assertThat(api.calls()).isEmpty();
    assertThat(out("secrets/config.json")).hasContent("mine");
    assertThat(draft("--curl", command(TOKEN), "--force").exit()).isZero();
    assertThat(out("secrets/config.json")).content().contains(TOKEN);
  }

  @Test
  void aRefusedCredentialWritesNothingAndIsNotRepeated() {
    Invocation refused = draft("--curl", command("wr0ng-t0ken"));

    assertThat(refused.exit()).isEqualTo(1);
    assertThat(refused.err())
        .isEqualTo(
            "error: the API refused the credential (401), so nothing was written: bad ****\n");
    assertThat(out("")).doesNotExist();
  }

  @Test
  void aPostThatMayWriteIsRepeatedOnlyWithConsent() {
    String post = command(TOKEN) + " --json '{\"customer\": \"Ada\"}'";

    assertThat(draft("--curl", post).out()).contains("--repeat-post");
    assertThat(api.calls()).hasSize(1);
    assertThat(draft("--curl", post, "--force", "--repeat-post").out())
        .doesNotContain("--repeat-post");
    assertThat(api.calls()).hasSizeGreaterThan(2);
  }

  @Test
  void draftsFromAnOpenApiFileOrUrl() throws IOException {
    String description =
        """
        {'openapi': '3.0.0', 'info': {'title': 'Shop'}, 'servers': [{'url': '%s'}], 'security': [{'key': []}],
         'components': {'securitySchemes': {'key': {'type': 'http', 'scheme': 'bearer'}}},
         'paths': {'/orders': {'get': {'responses': {'200': {'description': '', 'content': {'application/json': {'schema':
           {'type': 'object', 'properties': {'orders': {'type': 'array', 'items': {'type': 'object', 'properties': {'id': {'type': 'integer'}}}}}}
         }}}}}}}}
        """
            .formatted(api.url());
    api.on("/openapi.json", Reply.json(description));
    Path file = Files.writeString(folder.resolve("api.json"), description.replace('\'', '"'));
    Path values = Files.writeString(folder.resolve("values.yaml"), "api_token: " + TOKEN);

    assertThat(draft("--openapi", file).err()).endsWith("--endpoint, such as:\n  /orders\n");
    assertThat(draft("--openapi", file, "--endpoint", "/orders").out())
        .contains("add values for api_token");
    assertThat(
            draft(
                    "--openapi",
                    api.url() + "/openapi.json",
                    "--endpoint",
                    "/orders",
                    "--config",
                    values,
                    "--force")
                .exit())
        .isZero();
    assertThat(read().out()).contains("{\"id\":2}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --format json                          | give one of --curl, --curl-file and --openapi
      --curl URL --max-probes 26             | The number of probes must be from 0 to 25, not 26.
      --curl URL --endpoint /a               | --endpoint, --base-url and --config go with --openapi
      --curl curl URL -H Authorization:hidden | draft got more arguments than it takes; put the whole cURL command in one pair of quotes, or see headwater draft --help
      """)
  void aMisuseIsExplainedBeforeAnyRequest(String arguments, String message) {
    Object[] words = arguments.replace("URL", api.url()).split(" ", -1);

    assertThat(draft(words)).isEqualTo(new Invocation(2, "", "error: " + message + "\n"));
    assertThat(api.calls()).isEmpty();
  }

  private String command(String token) {
    return "curl " + api.url() + "/orders -H \"Authorization: Bearer " + token + "\"";
  }

  private Path out(String file) {
    return folder.resolve("connectors/orders").resolve(file);
  }

  private Invocation draft(Object... arguments) {
    List<Object> all = new ArrayList<>(List.of("draft", "--out", out("")));
    all.addAll(List.of(arguments));
    return Invocation.of(Map.of(), all.toArray());
  }

  private Invocation read() {
    return Invocation.of(
        Map.of(),
        "read",
        "--manifest",
        out("manifest.yaml"),
        "--config",
        out("secrets/config.json"));
  }
}
