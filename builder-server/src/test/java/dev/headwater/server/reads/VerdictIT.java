package dev.headwater.server.reads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunApi.RunRequest;
import dev.headwater.server.api.RunApi.RunWarningKind;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent.FailureEvent;
import dev.headwater.server.api.RunEvent.ReplayEvent;
import dev.headwater.server.api.RunEvent.StartedEvent;
import dev.headwater.server.api.RunEvent.SummaryEvent;
import dev.headwater.server.api.RunEvent.WaitEvent;
import dev.headwater.server.api.RunEvent.WarningEvent;
import dev.headwater.server.api.TestingApi.NewTest;
import dev.headwater.server.api.TestingApi.SavedTest;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("full")
class VerdictIT {
  private static final String BY_DAY =
      "    incremental_sync: {type: DatetimeBasedCursor, cursor_field: at, datetime_format: '%Y-%m-%d', start_datetime: '2020-01-01'}\n";
  private static final Reply ONE = Reply.json("{'data': [{'id': 1, 'at': '2021-01-01'}]}");

  private final Ide ide = Ide.local();
  @AutoClose final MockApi api = new MockApi();

  @Test
  void aWaitIsToldAndOneThatOutlastsTheRunEndsIt() {
    api.on(
        "/items",
        Reply.status(500, "oops"),
        Reply.status(429, "slow").header("Retry-After", "900"));
    Run run = project("").read().ended(RunOutcome.FAILED);
    assertThat(run.only(WaitEvent.class))
        .isEqualTo(new WaitEvent("GET " + api.url() + "/items returned 500: oops", 1000));
    assertThat(run.only(FailureEvent.class).message())
        .contains("returned 429: slow; the wait of 15 minutes 1 second would outlast")
        .doesNotContain("lower its limits");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"at": "2020-06-01"}             |
          {"items": {"at": "2020-06-01"}}  |
          {"when": "2020-06-01"}           | the state has no "at"
          {"orders": {"at": "2020-06-01"}} | the state is for orders
          []                               | the state names no stream
          """)
  void aStateThatHasNoEffectIsSaidToHaveNone(String state, String warning) {
    api.on("/items", ONE);
    Project project = project(BY_DAY);
    TestReadRequest all =
        new TestReadRequest(project.text(), null, null, null, null, Map.of("items", state), null);
    for (Run run :
        List.of(project.startRead(null, state, "items").toEnd(), post(project, "/read", all))) {
      assertThat(run.only(SummaryEvent.class).resumed()).isEqualTo(warning == null);
      assertThat(run.all(WarningEvent.class))
          .hasSize(warning == null ? 0 : 1)
          .allMatch(found -> found.message().startsWith(warning));
    }
  }

  @Test
  void whatTheEngineWarnsOfHasItsStreamAndPlace() {
    api.on("/items", Reply.json("{'data': [{'id': 1, 'A': 1, 'a': 2}]}"));
    WarningEvent warning =
        project("    transformations: [{type: KeysToLower}]\n").read().only(WarningEvent.class);
    assertThat(warning.stream()).isEqualTo("items");
    assertThat(warning.message()).startsWith("two fields become");
    assertThat(warning.position().line()).isEqualTo(8);
  }

  @Test
  void aReadThatAsksForNothingSaysSo() {
    Run run = project(BY_DAY.replace("2020", "2999")).read();
    assertThat(run.only(WarningEvent.class).kind()).isEqualTo(RunWarningKind.NOTHING_REQUESTED);
  }

  @Test
  void theChildOfAnEmptyParentIsRightlyEmpty() {
    api.on("/shops", Reply.json("{'data': []}"), ONE);
    Project project =
        project(
            """
                  partition_router:
                    type: SubstreamPartitionRouter
                    parent_stream_configs:
                      - parent_key: misspelled
                        partition_field: shop
                        stream:
                          name: shops
                          retriever:
                            record_selector: {extractor: {field_path: [data]}}
                            requester: {url: %s/shops}
            """
                .formatted(api.url()));
    assertThat(project.read().ended(RunOutcome.COMPLETE).all(WarningEvent.class)).isEmpty();
    assertThat(project.read().all(WarningEvent.class))
        .map(WarningEvent::kind)
        .contains(RunWarningKind.NOTHING_REQUESTED);
  }

  @Test
  void aStoppedApiIsWaitedForInOnlyTheFirstWindow() {
    api.on("/items", Reply.status(503, ""));
    Run run =
        project(
                """
                        error_handler: {max_retries: 1}
                      partition_router: {type: ListPartitionRouter, cursor_field: n, values: [a, b, c]}
                """)
            .read();
    assertThat(run.all(WaitEvent.class)).hasSize(1);
    assertThat(run.all(FailureEvent.class)).last().asString().contains("the server is still down");
  }

  @Test
  void offlineOutlastsAFailedReadAndAnswersACheck() {
    api.on("/items", ONE, Reply.status(404, "gone"));
    Project project = project("");
    project.read("items");
    project.read("items").ended(RunOutcome.FAILED);
    assertThat(replay(project).ended(RunOutcome.COMPLETE).records()).hasSize(1);
    post(project, "/check", new RunRequest(project.text(), null, true, null))
        .ended(RunOutcome.COMPLETE);
    assertThat(api.calls()).hasSize(2);
  }

  @Test
  void offlineOutlastsAnErrorInAnAnswerAndAReadFromAState() {
    api.on("/items", ONE, Reply.json("{'error': 'quota'}"), Reply.json("{'data': []}"));
    Project project =
        project(
            "        request_parameters: {since: '{{ stream_interval.start_time }}'}\n" + BY_DAY);
    project.read("items");
    project.read("items").ended(RunOutcome.COMPLETE);
    project.startRead(null, "{\"at\": \"2021-01-02\"}", "items").toEnd().ended(RunOutcome.COMPLETE);
    assertThat(replay(project).ended(RunOutcome.COMPLETE).records()).hasSize(1);
  }

  @Test
  void offlineFallsBackOnASavedTestThatHasTheRequests() {
    api.on("/items", ONE).on("/other", Reply.json("{'data': []}"));
    Project project = project("");
    String run = project.read("items").only(StartedEvent.class).runId();
    ide.post(project.route("/tests"), new NewTest("first", run)).as(SavedTest.class);
    project.edited(project.text().replace("/items", "/other")).read("items");
    Run replayed = replay(project).ended(RunOutcome.COMPLETE);
    assertThat(replayed.only(ReplayEvent.class).source()).isEqualTo("the saved test first");
  }

  @Test
  void offlineJoinsTheReadsOfSingleStreams() {
    api.on("/items", ONE).on("/other", ONE);
    String other =
        Project.itemsManifest(api, "").replace("streams:\n", "").replace("items", "other");
    Project project = project(other);
    project.read("items");
    project.read("other");
    assertThat(replay(project).ended(RunOutcome.COMPLETE).records()).hasSize(2);
  }

  private static Run replay(Project project) {
    return post(project, "/replay", new TestReadRequest(project.text(), null, null, null, null));
  }

  private static Run post(Project project, String route, Object body) {
    return new Run(project.ide().open("POST", project.route(route), body)).toEnd();
  }

  private Project project(String rest) {
    return Project.create(ide, Project.itemsManifest(api, rest));
  }
}
