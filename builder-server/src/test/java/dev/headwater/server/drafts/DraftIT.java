package dev.headwater.server.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.DraftApi.Choice;
import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftChoices;
import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.DraftApi.PlaceholderValue;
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
import dev.headwater.tools.curl.Placeholder;
import dev.headwater.tools.curl.Placeholder.Source;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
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
        .extracting(question -> question.proposals().get(0))
        .allMatch(Proposal::proven)
        .extracting(Proposal::id)
        .containsExactly(
            "[\"data\"]", "token:next_cursor", "field:id", "updated_at:server", "bearer");
    assertThat(draft.toString()).doesNotContain(demo.token());
    Project project = adopt(draft);
    Run first = project.read().ended(RunOutcome.COMPLETE);
    assertThat(first.records()).isEqualTo(Project.open(ide, "demo-shop").read("orders").records());
    assertThat(
            project.startRead(null, first.only(SummaryEvent.class).resumeState()).toEnd().records())
        .hasSizeBetween(1, 30);
    assertThat(project.set()).contains(new TestValue(List.of("api_token"), null, true, true));
  }

  @Test
  void otherChoicesNeedNoNewRequest() {
    api.on(
        "/items",
        Reply.json("{'data': [{'id': 1}], 'included': [{'uuid': 'a', 'changed': '2024-03-01'}]}"));
    Draft draft =
        ide.post("/api/drafts", new DraftRequest(api.url() + "/items", 0, null, null, null))
            .as(Draft.class);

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

  @Test
  void probesAreOnByDefaultAndCanBeCapped() {
    api.on(
        "/items",
        call ->
            Reply.json(
                "{'items': [{'id': "
                    + call.query("page", "1")
                    + "}], 'page': 1, 'total_pages': 9}"));
    String command = "curl " + api.url() + "/items?shop=7f3a9c41e0b85d26";

    Draft capped =
        ide.post("/api/drafts", new DraftRequest(command, 1, null, null, null)).as(Draft.class);
    assertThat(api.calls()).hasSize(2);
    Draft probed = draft(command);

    assertThat(capped.probes()).hasSize(1);
    assertThat(probed.probes()).hasSize(api.calls().size() - 3).hasSizeGreaterThan(1);
    assertThat(probed.toString()).doesNotContain("7f3a9c41e0b85d26");
    assertThat(ide.post("/api/drafts", new DraftRequest(command, 26, null, null, null)).refusal())
        .isEqualTo("400 The number of probes must be from 0 to 25, not 26.");
  }

  @Test
  void aCommandGetsNeitherTheServersVariablesNorItsFiles() {
    api.on("/items", Reply.json("[{'id': 1}]"));
    String command = "curl " + api.url() + "/items?p=$PATH -d @pom.xml";
    List<PlaceholderValue> values =
        List.of(
            new PlaceholderValue(new Placeholder(Source.VARIABLE, "PATH"), "mine"),
            new PlaceholderValue(new Placeholder(Source.FILE, "pom.xml"), "a=1"));

    assertThat(
            ide.post("/api/drafts", new DraftRequest(command, 0, null, List.of(), null)).refusal())
        .isEqualTo(
            "400 The command needs a value for the variable $PATH, the file pom.xml, so nothing was sent.");
    ide.post("/api/drafts", new DraftRequest(command, 0, null, values, null)).as(Draft.class);

    assertThat(api.calls())
        .singleElement()
        .returns("mine", call -> call.query("p"))
        .returns("a=1", MockApi.Call::body);
  }

  @Test
  void withoutValuesWhatLooksLikeAVariableIsText() {
    api.on("/items", Reply.json("[{'id': 1}]"));

    Draft draft = draft("curl -G " + api.url() + "/items -d \"password=pa$PATH\"");
    assertThat(api.takeCalls().get(0).query("password")).isEqualTo("pa$PATH");
    assertThat(draft.notes()).singleElement().asString().endsWith("were sent as text.");

    draft("curl -G " + api.url() + "/items --data-urlencode \"q=name LIKE %ACME% x\"");
    assertThat(api.takeCalls().get(0).query("q")).isEqualTo("name LIKE %ACME% x");
  }

  @Test
  void anOrdinaryWordThatTheApiNeedsIsMaskedFromTheFirstRequestOn() {
    api.on(
        "/items",
        call ->
            call.query("club", "").equals("swordfish")
                ? Reply.json("[{'id': 1}]")
                : Reply.status(401, "{}"));

    Draft draft = draft(api.url() + "/items?club=swordfish");

    assertThat(draft.toString()).doesNotContain("swordfish");
    assertThat(adopt(draft).read().ended(RunOutcome.COMPLETE).records()).hasSize(1);
  }

  @Test
  void aCredentialThatTheApiRepeatsIsMaskedEverywhere() {
    api.on("/items", call -> Reply.json("[{'id': 1, 'caller': '" + call.query("shop") + "'}]"));

    assertThat(draft(api.url() + "/items?shop=7f3a9c41e0b85d26").toString())
        .doesNotContain("7f3a9c41e0b85d26");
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
