package dev.headwater.server.workspace;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Failure;
import dev.headwater.server.api.Position;
import dev.headwater.server.api.PythonApi.ComponentsEdit;
import dev.headwater.server.api.PythonApi.ComponentsText;
import dev.headwater.server.api.PythonApi.Consent;
import dev.headwater.server.api.PythonApi.EditedComponents;
import dev.headwater.server.api.PythonApi.TrustedVersion;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent.ExchangeEvent;
import dev.headwater.server.api.RunEvent.FailureEvent;
import dev.headwater.server.api.RunEvent.LogEvent;
import dev.headwater.server.api.RunEvent.StartedEvent;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.api.TestingApi.NewTest;
import dev.headwater.server.api.TestingApi.SavedTest;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import okio.ByteString;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class PythonIT {
  private static final String USES_PYTHON =
      """
          transformations:
            - {type: CustomTransformation, class_name: source_declarative_manifest.components.Rate}
      check: {stream_names: [items]}
      """;
  private static final String CODE =
      """
      from dataclasses import dataclass
      import requests
      from airbyte_cdk.sources.declarative.transformations import RecordTransformation

      @dataclass
      class Rate(RecordTransformation):
          def transform(self, record, config=None, stream_state=None, stream_slice=None):
              print("rating", record["id"])
              record["rate"] = requests.get("%s/rate").json()["rate"]
      """;
  private static final String UNTRUSTED = "trust it to let it run";

  @TempDir static Path home;
  private static Ide ide;
  private static MockApi api;
  private static String manifest;
  private static String code;

  @BeforeAll
  static void start() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.put("XDG_STATE_HOME", home.resolve("state").toString());
    ide =
        new Ide(home.resolve("connectors"), variables, "--allow-python", "--python", interpreter());
    api = new MockApi();
    api.on("/items", Reply.json("{'data': [{'id': 1}]}"));
    api.on("/rate", Reply.json("{'rate': 7}"));
    manifest = Project.itemsManifest(api, USES_PYTHON);
    code = CODE.formatted(api.url());
  }

  @AfterAll
  static void stop() {
    if (ide != null) {
      ide.close();
      api.close();
    }
  }

  /** Skips the tests if there is none, except in CI, which must have one. */
  private static String interpreter() {
    try {
      return PythonCode.of(PythonCode.FILE, null, System.getenv())
          .interpreter(System.err::println)
          .toString();
    } catch (Failure missing) {
      Assumptions.assumeTrue(System.getenv("CI") != null, missing.getMessage());
      throw missing;
    }
  }

  @Test
  void aRunUsesTheEditorsTextAndNoRouteRunsAChangeFromOutside() throws Exception {
    Project project = imported(ide);
    assertThat(project.mistakes()).isEmpty();
    assertThat(project.read().ended(RunOutcome.FAILED).text()).contains(UNTRUSTED);

    String version =
        ide.post(project.route("/trust"), new Consent(code)).as(TrustedVersion.class).version();
    Run read = project.read().ended(RunOutcome.COMPLETE);
    assertThat(read.records()).containsExactly("{'id':1,'rate':7}");
    assertThat(read.all(LogEvent.class)).anyMatch(log -> log.message().contains("rating 1"));
    assertThat(read.all(ExchangeEvent.class)).anyMatch(sent -> sent.http().url().endsWith("/rate"));
    NewTest test = new NewTest("rated", read.only(StartedEvent.class).runId());
    assertThat(ide.post(project.route("/tests"), test).as(SavedTest.class).warning()).isNull();

    EditedComponents edited = new EditedComponents(code + "        record['nope']\n", version);
    TestReadRequest request = new TestReadRequest(manifest, null, null, null, null, null, edited);
    FailureEvent failure =
        new Run(ide.open("POST", project.route("/read"), request)).toEnd().only(FailureEvent.class);
    assertThat(failure.message()).contains("KeyError");
    assertThat(failure.position().file() + ":" + failure.position().line())
        .isEqualTo("components.py:10");

    Path trace = home.resolve("ran");
    Files.writeString(project.file("components.py"), "open(r'" + trace + "', 'w')\n" + code);
    Map<String, Object> body = Map.of("text", manifest, "maxRequests", 5);
    for (String route : new String[] {"read", "replay", "check", "discover", "test", "audit"}) {
      assertThat(ide.post(project.route("/" + route), body).text()).as(route).contains(UNTRUSTED);
    }
    ide.post(project.route("/sync"), body);
    while (ide.get(project.route("/sync")).as(SyncView.class).running() != null) {
      Thread.sleep(50);
    }
    assertThat(ide.get(project.route("/sync")).text()).contains(UNTRUSTED);
    assertThat(trace).doesNotExist();
  }

  @Test
  void theStartingExampleWorksAsItsCommentSaysAndASyntaxErrorHasItsLine() {
    api.on("/people/items", Reply.json("{'data': [{'id': 1, 'email': 'Ada@Example.com'}]}"));
    Project project = Project.create(ide, manifest);
    ComponentsText added = ide.post(project.route("/components"), "").as(ComponentsText.class);
    String usage =
        added
            .text()
            .lines()
            .filter(line -> line.startsWith("#   "))
            .map(line -> " " + line.substring(1) + "\n")
            .collect(joining());
    project = project.edited(Project.itemsManifest(api, usage).replace("/items", "/people/items"));
    assertThat(project.read().records()).containsExactly("{'id':1,'email':'ada@example.com'}");

    ComponentsEdit edit =
        new ComponentsEdit("\ndef (\n" + added.text(), added.version(), added.version());
    ide.send("PUT", project.route("/components"), edit);
    Position place = project.read().only(FailureEvent.class).position();
    assertThat(place.file() + ":" + place.line()).isEqualTo("components.py:2");
  }

  @Test
  void aSharedServerRunsNoneUnasked() throws IOException {
    Project project = imported(Ide.shared());

    assertThat(Ide.shared().post(project.route("/trust"), new Consent(code)).status())
        .isEqualTo(403);
    assertThat(project.read().text()).contains("this shared server runs no Python");
  }

  @Test
  void theManifestServerRunsTheCodeOfACallOnlyIfItIsAllowed() throws IOException {
    ObjectNode call = call().put("custom_components_code", code);

    assertThat(Ide.local().post("/v1/manifest/test_read", call).text())
        .contains("this server runs no custom code");
    assertThat(ide.get("/capabilities").text()).isEqualTo("{\"custom_code_execution\":true}");
    JsonNode read = ide.post("/v1/manifest/test_read", call).as(JsonNode.class);
    assertThat(read.at("/slices/0/pages/0/records")).hasToString("[{\"id\":1,\"rate\":7}]");
  }

  @Test
  void codeInAConfigNeedsItsChecksum() throws IOException {
    ObjectNode call = call();
    ObjectNode config = call.putObject("config").put("__injected_components_py", code);
    assertThat(ide.post("/v1/manifest/check", call).text()).contains("Add its md5 or sha256");

    ObjectNode checksums = config.putObject("__injected_components_py_checksums").put("md5", "0");
    assertThat(ide.post("/v1/manifest/check", call).text()).contains("md5 checksum does not match");

    checksums.put("md5", ByteString.encodeUtf8(code).md5().hex());
    assertThat(ide.post("/v1/manifest/check", call).text()).contains("\"success\":true");
  }

  /** A connector that has come through an export and an import, with its Python. */
  private static Project imported(Ide server) throws IOException {
    Project original = Project.create(server, manifest);
    Files.writeString(original.file("components.py"), code);
    Files.writeString(original.file("metadata.yaml"), "data: {}\n");
    byte[] archive = server.get(original.route("/export")).body().toByteArray();
    String route = "/api/connectors/" + Project.freshName() + "/import";
    Project project =
        Project.open(server, server.post(route, archive).as(ConnectorSummary.class).name());
    assertThat(project.file("components.py")).hasContent(code);
    assertThat(project.file("metadata.yaml")).hasContent("data: {}");
    return project;
  }

  private static ObjectNode call() throws IOException {
    ObjectNode call = Ide.JSON.createObjectNode().put("stream_name", "items");
    call.putObject("config");
    return call.set("manifest", new YAMLMapper().readTree(manifest));
  }
}
