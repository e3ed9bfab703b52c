package dev.headwater.server.recorded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent.StartedEvent;
import dev.headwater.server.api.TestingApi.AuditReport;
import dev.headwater.server.api.TestingApi.AuditRequest;
import dev.headwater.server.api.TestingApi.NewTest;
import dev.headwater.server.api.TestingApi.SavedTest;
import dev.headwater.server.api.TestingApi.TestOutcome;
import dev.headwater.server.api.TestingApi.TestStatus;
import dev.headwater.server.api.TestingApi.TestsRequest;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class RecordedTestRoutesIT {
  private static final String SIGNED =
      """
              request_parameters: {proof: "{{ config.key | base64encode }}"}
      spec:
        connection_specification: {type: object, properties: {key: {type: string, airbyte_secret: true}}}
      """;
  private static final String PROOF = "dG9wLXNlY3JldC1rZXk";

  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();
  private final Project project = Project.create(ide, Project.itemsManifest(api, SIGNED));

  @BeforeEach
  void serve() {
    api.on(
        "/items",
        Reply.json(
            "{'data':[{'id':1,'n':1},{'id':1,'n':2}],'other':[{'id':9}]}".replace('\'', '"')));
    project.set("key", "top-secret-key");
  }

  @AfterEach
  void closeApi() {
    api.close();
  }

  private IdeResponse save(String name, Run run) {
    return ide.post(
        project.route("/tests"), new NewTest(name, run.only(StartedEvent.class).runId()));
  }

  private static Run replay(Project project) {
    TestReadRequest request =
        new TestReadRequest(project.text(), null, List.of("items"), null, null);
    return new Run(project.ide().open("POST", project.route("/replay"), request)).toEnd();
  }

  private TestStatus test(String text, String accept) {
    return ide.post(project.route("/test"), new TestsRequest(text, accept, null))
        .as(TestOutcome[].class)[0]
        .status();
  }

  @Test
  void aSavedTestHasNoSecretAndIsNeverReplaced() throws IOException {
    Run run = project.read("items");

    assertThat(save("first", run).as(SavedTest.class).warning()).isNull();
    assertThat(Files.readString(project.file("tests/first/recording.json")))
        .contains("\"manifest\": \"../../manifest.yaml\"")
        .doesNotContain("top-secret", PROOF);
    assertThat(test(project.text(), null)).isEqualTo(TestStatus.PASSED);
    assertThat(save("first", run).refusal())
        .isEqualTo("409 There already is a test \"first\". Choose another name.");
    assertThat(save("../first", run).status()).isEqualTo(400);
  }

  @Test
  void aReplayOfAnEditedManifestCanBeSavedToo() {
    project.read();
    Project edited = project.edited(project.text().replace("[data]", "[other]"));
    Run replayed = replay(edited).ended(RunOutcome.COMPLETE);
    save("other", replayed).as(SavedTest.class);

    assertThat(replayed.records()).containsExactly("{'id':9}");
    assertThat(test(edited.text(), null)).isEqualTo(TestStatus.PASSED);
    assertThat(test(project.text(), null)).isEqualTo(TestStatus.FAILED);
    assertThat(test(project.text(), "other")).isEqualTo(TestStatus.UPDATED);
    assertThat(api.calls()).hasSize(1);
  }

  @Test
  void withNoReadYetAReplayTakesASavedTestOrIsRefused() throws IOException {
    Project fresh = Project.create(ide, project.text());
    assertThat(
            ide.post(
                    fresh.route("/replay"),
                    new TestReadRequest(fresh.text(), null, null, null, null))
                .refusal())
        .isEqualTo("404 Nothing is recorded yet. Switch Offline off and read once.");

    save("first", project.read()).as(SavedTest.class);
    Files.move(project.file("tests"), fresh.file("tests"));
    assertThat(replay(fresh).ended(RunOutcome.COMPLETE).records()).hasSize(2);
  }

  @Test
  void anAuditNamesTheLineAndShowsNothingOfASecret() {
    IdeResponse reply =
        ide.post(project.route("/audit"), new AuditRequest(project.text(), null, null, 10, null));
    AuditReport report = reply.as(AuditReport.class);

    assertThat(report.checks().get(0).finding().position().line()).isEqualTo(3);
    assertThat(report.checks().get(0).finding().requests())
        .containsExactly("GET " + api.url() + "/items?proof=****");
    assertThat(report.requests()).isEqualTo(api.calls().size());
    assertThat(
            ide.post(
                    project.route("/audit"),
                    new AuditRequest(project.text(), null, List.of("item"), 10, null))
                .refusal())
        .isEqualTo("400 the manifest has no stream \"item\"; did you mean items?");
  }
}
