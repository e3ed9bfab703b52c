package dev.headwater.server.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.DraftApi.Choice;
import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftChoices;
import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunEvent.SummaryEvent;
import dev.headwater.server.api.WorkspaceApi.DemoInfo;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.api.WorkspaceApi.TestValue;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class DraftIT {
  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void theDemosCommandBecomesAnIncrementalConnector() {
    DemoInfo demo = ide.workspace().demo();
    Draft draft = draft(demo.curl());

    assertThat(draft.questions())
        .extracting(
            question ->
                question.proposals().get(0).label() + ": " + question.proposals().get(0).evidence())
        .containsExactly(
            "The list at data: It is a list of 50 objects.",
            "Send next_cursor back as cursor: The response has next_cursor and has_more. The parameter's name is a guess from that.",
            "id: All 50 records have a different id.",
            "Ask for records by updated_at with updated_since: updated_at is a time like %Y-%m-%dT%H:%M:%SZ, and its name says that it marks changes. The request takes a time in updated_since.",
            "Bearer token: The request has Authorization: Bearer.");
    assertThat(draft.toString()).doesNotContain(demo.token());
    Project project = adopt(draft);
    Run first = project.read().ended(RunOutcome.COMPLETE);
    assertThat(first.records()).isEqualTo(Project.open(ide, "demo-shop").read("orders").records());
    assertThat(
            project.startRead(null, first.only(SummaryEvent.class).resumeState()).toEnd().records())
        .hasSizeBetween(1, 3);
    assertThat(project.set()).contains(new TestValue(List.of("api_token"), null, true, true));
  }

  @Test
  void otherChoicesNeedNoNewRequest() {
    api.on(
        "/items",
        Reply.json("{'data': [{'id': 1}], 'included': [{'uuid': 'a', 'changed': '2024-03-01'}]}"));
    Draft draft = draft(api.url() + "/items");

    Draft revised =
        ide.post(
                "/api/drafts/" + draft.id(),
                new DraftChoices(
                    List.of(new Choice(Topic.RECORD_PATH, "[\"included\"]")),
                    "Side Loads",
                    "newer_than"))
            .as(Draft.class);

    assertThat(api.calls()).hasSize(1);
    assertThat(chosen(revised, Topic.PRIMARY_KEY)).isEqualTo("field:uuid");
    assertThat(adopt(revised).read("side_loads").records())
        .containsExactly("{'uuid':'a','changed':'2024-03-01'}");
    assertThat(api.calls().get(1).url().query()).isEqualTo("newer_than=2000-01-01");
  }

  @Test
  void credentialsAreMaskedInTheDraftAndStoredWithTheConnector() {
    api.on("/items", Reply.json("[{'id': 1}]"));

    Draft draft =
        draft(
            "curl "
                + api.url()
                + "/items?api_key=s3cret -u someone:s3cret2 -b sid=s3cret3 -d password=s3cret4");
    adopt(draft).read().ended(RunOutcome.COMPLETE);

    assertThat(draft.secretInputs())
        .containsExactly("cookie", "api_key", "password", "username", "password_2");
    assertThat(draft.toString()).doesNotContain("s3cret");
    assertThat(api.calls().get(1).query("api_key")).isEqualTo("s3cret");
  }

  @Test
  void aRequestWithoutAResponseIsExplained() {
    api.on("/broken", Reply.json("{}").with(MockApi.Fault.RESET));

    assertThat(
            ide.post("/api/drafts", new DraftRequest(api.url() + "/broken?token=s3cret")).refusal())
        .startsWith(
            "502 GET "
                + api.url()
                + "/broken?token=**** got no response: unexpected end of stream");
  }

  private Draft draft(String command) {
    return ide.post("/api/drafts", new DraftRequest(command)).as(Draft.class);
  }

  private Project adopt(Draft draft) {
    Project project =
        Project.create(ide, new NewConnector(Project.freshName(), draft.text(), draft.id(), null));
    assertThat(project.mistakes()).isEmpty();
    return project;
  }

  private static String chosen(Draft draft, Topic topic) {
    return draft.questions().stream()
        .filter(question -> question.topic() == topic)
        .findFirst()
        .orElseThrow()
        .chosen();
  }
}
