package dev.headwater.server.syncs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.LogLevel;
import dev.headwater.server.api.SyncApi.SyncMessage;
import dev.headwater.server.api.SyncApi.SyncRequest;
import dev.headwater.server.api.SyncApi.SyncRun;
import dev.headwater.server.api.SyncApi.SyncStatus;
import dev.headwater.server.api.SyncApi.SyncTable;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
@Tag("full")
class SyncIT {
  private static final String SCHEMA =
      """
          schema_loader:
            type: InlineSchemaLoader
            schema: {properties: {id: {type: integer}, note: {type: string}}}
      """;

  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void rowsLandInAnIgnoredFileWithoutTheirSecrets() throws InterruptedException {
    api.on(
        "/items",
        Reply.json("{'data': [{'id': 7310000000000000001, 'note': 'key a-secret-value'}]}"));
    Project project = Project.create(Ide.local(), Project.itemsManifest(api, SCHEMA));
    project.set("api_key", "a-secret-value");

    start(project);
    SyncView view = awaitEnd(project);

    assertThat(view.messages()).isEmpty();
    assertThat(view.tables())
        .containsExactly(new SyncTable("items", 1), new SyncTable("_airbyte_raw_items", 1));
    assertThat(view.file()).isEqualTo(project.name() + "/.sync/config.duckdb");
    assertThat(project.file(".sync/.gitignore")).content().endsWith("*\n");
    for (SyncTable table : view.tables()) {
      assertThat(project.ide().get(project.route("/sync/rows?table=" + table.name())).text())
          .contains("7310000000000000001", "key ****")
          .doesNotContain("a-secret-value");
    }
    assertThat(project.ide().get(project.route("/sync/rows?table=_headwater_streams")).refusal())
        .isEqualTo("404 No sync has made a table \"_headwater_streams\".");
  }

  @Test
  void aBreakingChangeHasACodeAndCanBeAccepted() throws InterruptedException {
    api.on("/items", Reply.json("{'data': [{'id': 1, 'note': 'a'}]}"));
    Project project = Project.create(Ide.local(), Project.itemsManifest(api, SCHEMA));
    start(project);
    awaitEnd(project);
    Project changed = project.edited(project.text().replace(", note: {type: string}", ""));

    start(changed);
    assertThat(awaitEnd(changed).messages())
        .extracting(SyncMessage::code)
        .contains("SCHEMA_CHANGED");

    changed
        .ide()
        .post(
            changed.route("/sync"), new SyncRequest(changed.text(), null, null, true, null, null));
    assertThat(awaitEnd(changed).runs())
        .extracting(SyncRun::status)
        .containsExactly(SyncStatus.SUCCEEDED, SyncStatus.FAILED, SyncStatus.SUCCEEDED);
  }

  @Test
  void anErrorIsShownAfterMoreNoticesThanAreKept() throws InterruptedException {
    api.on("/items", Reply.json("{'data': [{'id': 1, 'note': 'a'}]}"), Reply.status(400, "{}"));
    Project project = Project.create(Ide.local(), Project.itemsManifest(api, SCHEMA));
    start(project);
    awaitEnd(project);
    String added =
        IntStream.range(0, 60).mapToObj(i -> "f" + i + ": {type: string}, ").collect(joining());
    Project changed =
        project.edited(project.text().replace("{id: {type", "{" + added + "id: {type"));

    start(changed);

    assertThat(awaitEnd(changed).messages())
        .hasSizeGreaterThan(50)
        .last()
        .extracting(SyncMessage::level)
        .isEqualTo(LogLevel.ERROR);
  }

  @Test
  void aRunningSyncRefusesASecondAndCanBeStopped() throws InterruptedException {
    api.on("/items", call -> Reply.json("{}").after(new CountDownLatch(1)));
    Project project = Project.create(Ide.local(), Project.itemsManifest(api, SCHEMA));
    String id = start(project).running();
    while (api.calls().isEmpty()) {
      Thread.sleep(50);
    }

    assertThat(
            project
                .ide()
                .post(
                    project.route("/sync"),
                    new SyncRequest(project.text(), null, null, null, null, null))
                .refusal())
        .isEqualTo("429 A sync of this environment is running. Wait for it, or stop it.");
    project.ide().send("DELETE", "/api/runs/" + id, null);
    assertThat(awaitEnd(project).runs())
        .extracting(SyncRun::status)
        .containsExactly(SyncStatus.INTERRUPTED);
  }

  @Test
  void aWaitThatOutlastsASyncEndsIt() throws InterruptedException {
    api.on("/items", Reply.status(429, "slow").header("Retry-After", "900"));
    Project project = Project.create(Ide.local(), Project.itemsManifest(api, SCHEMA));
    start(project);

    assertThat(awaitEnd(project).messages())
        .extracting(SyncMessage::text)
        .anyMatch(text -> text.contains("would outlast"));
  }

  @Test
  void aSharedServersSyncKeepsToItsAddressRule() throws InterruptedException {
    api.on("/items", Reply.json("{'data': []}"));
    Project project = Project.create(Ide.shared(), Project.itemsManifest(api, SCHEMA));
    start(project);

    assertThat(awaitEnd(project).messages())
        .extracting(SyncMessage::text)
        .singleElement()
        .asString()
        .contains("this shared server does not connect to");
    assertThat(api.calls()).isEmpty();
  }

  private static SyncView start(Project project) {
    return project
        .ide()
        .post(project.route("/sync"), new SyncRequest(project.text(), null, null, null, null, null))
        .as(SyncView.class);
  }

  private static SyncView awaitEnd(Project project) throws InterruptedException {
    while (true) {
      SyncView view = project.ide().get(project.route("/sync")).as(SyncView.class);
      if (view.running() == null) {
        return view;
      }
      Thread.sleep(50);
    }
  }
}
