package dev.headwater.server.oauth;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent.FailureEvent;
import dev.headwater.server.api.RunEvent.RotationEvent;
import dev.headwater.server.api.RunEvent.StartedEvent;
import dev.headwater.server.api.SyncApi.SyncRequest;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.api.TestingApi.AuditReport;
import dev.headwater.server.api.TestingApi.AuditRequest;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs against a provider whose refresh tokens work only once. */
@Tag("full")
class RotationIT {
  private static final String UPDATER =
      "refresh_token_updater: {refresh_token_config_path: [refresh_token]}";

  @AutoClose final MockApi api = new MockApi();

  private final Ide ide = Ide.local();
  private final AtomicInteger issued = new AtomicInteger();
  private final AtomicInteger refused = new AtomicInteger();
  private final CompletableFuture<Void> spent = new CompletableFuture<>();
  private volatile CountDownLatch answer = new CountDownLatch(0);

  @BeforeEach
  void rotate() {
    api.on("/items", Reply.json("{'data': [{'id': 1}]}"));
    api.on(
        "/token",
        call -> {
          if (!("r3fresh-" + issued).equals(call.form("refresh_token"))) {
            refused.incrementAndGet();
            return Reply.status(400, "{\"error\": \"invalid_grant\"}");
          }
          int next = issued.incrementAndGet();
          spent.complete(null);
          return Reply.json(
                  "{'access_token': 'acc3ss', 'refresh_token': 'r3fresh-%s', 'expires_in': 0}"
                      .formatted(next))
              .after(answer);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"", UPDATER})
  void everyKindOfRunKeepsTheNewToken(String updater) throws Exception {
    Project project = project(updater);

    Run read = project.read().ended(RunOutcome.COMPLETE);
    assertThat(read.text()).doesNotContain("r3fresh");
    assertThat(read.all(RotationEvent.class).isEmpty()).isEqualTo(!updater.isEmpty());
    project.run("check").ended(RunOutcome.COMPLETE);
    ide.post(project.route("/audit"), new AuditRequest(project.text(), null, null, 50, null))
        .as(AuditReport.class);
    ide.post(project.route("/sync"), new SyncRequest(project.text(), null, null, null, null, null));
    while (ide.get(project.route("/sync")).as(SyncView.class).running() != null) {
      Thread.sleep(50);
    }
    project.read().ended(RunOutcome.COMPLETE);

    assertThat(issued).hasValueGreaterThanOrEqualTo(5);
    assertNewestIsStored(project);
  }

  @Test
  void aDiscoveryKeepsIt() throws IOException {
    Project project = project("");
    String loader =
        """
            schema_loader:
              type: DynamicSchemaLoader
              retriever: {$ref: '#/streams/0/retriever'}
              schema_type_identifier: {key_pointer: [name], schema_pointer: [fields]}
        """;
    api.on("/items", Reply.json("{'data': [{'fields': [{'name': 'id'}]}]}"));

    project
        .edited(project.text().replace("    retriever:\n", loader + "    retriever:\n"))
        .run("discover")
        .ended(RunOutcome.COMPLETE);

    assertThat(issued).hasPositiveValue();
    assertNewestIsStored(project);
  }

  @ParameterizedTest
  @CsvSource({"true,", "false,", "true," + UPDATER})
  void aRunThatIsStoppedDuringItsTokenCallFinishesItForTheNext(boolean hangUp, String updater)
      throws IOException {
    answer = new CountDownLatch(1);
    Project project = project(updater == null ? "" : updater);
    Run first = project.startRead(null, null);
    String id = first.await(StartedEvent.class).runId();
    spent.orTimeout(1, TimeUnit.MINUTES).join();

    if (hangUp) {
      first.close();
    } else {
      ide.send("DELETE", "/api/runs/" + id, null);
    }
    Run second = project.startRead(null, null);
    second.await(StartedEvent.class);
    answer.countDown();

    second.toEnd().ended(RunOutcome.COMPLETE);
    if (!hangUp) {
      first.toEnd().ended(RunOutcome.CANCELLED);
    }
    assertNewestIsStored(project);
  }

  @Test
  void runsAtOnceTakeTurns() throws IOException {
    Project project = project("");

    List<Run> runs = IntStream.range(0, 6).mapToObj(i -> project.startRead(null, null)).toList();

    runs.forEach(run -> run.toEnd().ended(RunOutcome.COMPLETE));
    assertNewestIsStored(project);
  }

  @Test
  void aTokenCallThatOutlastsTheRunsLimitIsFinished(@TempDir Path home) throws IOException {
    answer = new CountDownLatch(1);
    api.on("/stalled/items", call -> Reply.json("{}").after(new CountDownLatch(1)));
    try (Ide hasty = new Ide(home.resolve("connectors"), Map.of("HEADWATER_RUN_SECONDS", "2"))) {
      Project project = project(hasty, "");
      Project stalled =
          Project.create(hasty, Project.itemsManifest(api, "").replace("/items", "/stalled/items"));
      List<Run> runs = new ArrayList<>();
      // Once a later run has reached its limit, so has this one. A slow start takes another try.
      do {
        runs.add(project.startRead(null, null));
        stalled.read().ended(RunOutcome.FAILED);
      } while (!spent.isDone());
      answer.countDown();

      assertThat(runs)
          .allSatisfy(
              run ->
                  assertThat(run.toEnd().only(FailureEvent.class).message())
                      .contains("the server's limit of 2 s"));
      assertNewestIsStored(project);
    }
  }

  @Test
  void anotherAccountsTokenIsUsedAtOnce() {
    api.on(
        "/token",
        call ->
            Reply.json(
                "{'access_token': 'for-%s', 'expires_in': 3600}"
                    .formatted(call.form("refresh_token"))));
    Project project = project(UPDATER);

    project.read();
    project.set("page_size", "10");
    project.read();
    project.set("refresh_token", "another");
    project.read();
    project.set("refresh_token", "third", "credentials.access_token", "pasted");
    project.read();

    assertThat(api.calls())
        .map(call -> requireNonNullElse(call.headers().get("Authorization"), call.target()))
        .containsExactly(
            "/token",
            "Bearer for-r3fresh-0",
            "Bearer for-r3fresh-0",
            "/token",
            "Bearer for-another",
            "Bearer pasted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", UPDATER})
  void aTokenThatIsEnteredDuringTheCallIsNotOverwritten(String updater) throws IOException {
    answer = new CountDownLatch(1);
    Project project = project(updater);
    Run run = project.startRead(null, null);
    spent.orTimeout(1, TimeUnit.MINUTES).join();

    project.set("refresh_token", "of-another-account");
    answer.countDown();
    run.toEnd();

    assertThat(project.storedValues()).hasToString("{\"refresh_token\":\"of-another-account\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", UPDATER})
  void anOfflineReadAfterARotationLeavesTheTokenAlone(String updater) throws IOException {
    Project project = project(updater);
    project.read().ended(RunOutcome.COMPLETE);
    project.read().ended(RunOutcome.COMPLETE);
    api.takeCalls();

    TestReadRequest again = new TestReadRequest(project.text(), null, List.of(), null, null);
    new Run(ide.open("POST", project.route("/replay"), again)).toEnd().ended(RunOutcome.COMPLETE);

    assertThat(api.calls()).isEmpty();
    assertNewestIsStored(project);
  }

  private void assertNewestIsStored(Project project) throws IOException {
    assertThat(refused).hasValue(0);
    assertThat(project.storedValues().get("refresh_token").asText()).isEqualTo("r3fresh-" + issued);
  }

  private Project project(String updater) {
    return project(ide, updater);
  }

  private Project project(Ide server, String updater) {
    Project project =
        Project.create(
            server,
            Project.itemsManifest(
                api,
                """
                        authenticator:
                          type: OAuthAuthenticator
                          token_refresh_endpoint: %s/token
                          client_id: app
                          client_secret: s3cret
                          refresh_token: "{{ config['refresh_token'] }}"
                          %s
                check: {type: CheckStream, stream_names: [items]}
                """
                    .formatted(api.url(), updater)));
    project.set("refresh_token", "r3fresh-0");
    return project;
  }
}
