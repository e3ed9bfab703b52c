package dev.headwater.server.syncs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.SyncApi.SyncRequest;
import dev.headwater.server.api.SyncApi.SyncRun;
import dev.headwater.server.api.SyncApi.SyncStatus;
import dev.headwater.server.api.SyncApi.SyncTable;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.DeletedConnector;
import dev.headwater.server.api.WorkspaceApi.EnvironmentNames;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.api.WorkspaceApi.NewEnvironment;
import dev.headwater.server.api.WorkspaceApi.NewName;
import dev.headwater.server.api.WorkspaceApi.Restoration;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows, cursors and messages belong to an environment, whatever becomes of its name. */
@Timeout(300)
@Tag("full")
class SyncOwnershipIT {
  private static final String SCHEMA =
      "    schema_loader: {type: InlineSchemaLoader, schema: {properties: {id: {type: integer}}}}\n";
  private static final String ONE_ROW = "{'data': [{'id': 1}]}";

  private final MockApi api = new MockApi();
  private final CountDownLatch asked = new CountDownLatch(1);
  private final CountDownLatch answer = new CountDownLatch(1);

  @AfterEach
  void closeApi() {
    api.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aNewEnvironmentHasNothingOfADeletedOne(boolean byHand) throws Exception {
    api.on("/items", Reply.json(ONE_ROW), Reply.status(400, "{}"));
    Project project = create();
    createEnvironment(project, "staging");
    sync(project, "staging");
    assertThat(sync(project, "staging").messages()).isNotEmpty();

    if (byHand) {
      Files.delete(project.file("secrets/staging.json"));
    } else {
      project.ide().send("DELETE", project.route("/environments/staging"), null);
    }
    createEnvironment(project, "staging");

    assertBlank(view(project, "staging"));
    try (Stream<Path> files = Files.walk(project.file(".sync"))) {
      assertThat(files.filter(file -> file.endsWith("staging.duckdb")))
          .singleElement()
          .matches(file -> file.startsWith(project.file(".sync/orphaned")));
    }
  }

  @Test
  void anErrorGoesToTheTrashWithItsConnectorAndComesBackWithIt() throws Exception {
    api.on("/items", Reply.status(400, "{}"));
    Project project = create();
    Ide ide = project.ide();
    SyncView failed = sync(project, "config");

    String trashed = ide.send("DELETE", project.route(""), null).as(DeletedConnector.class).id();
    Project.create(ide, new NewConnector(project.name(), project.text(), null, null));
    String name = Project.freshName();
    ide.post("/api/trash/" + trashed + "/restore", new Restoration(name));

    assertBlank(view(project, "config"));
    assertThat(view(Project.open(ide, name), "config").messages())
        .isNotEmpty()
        .isEqualTo(failed.messages());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRunningSyncFollowsARename(boolean byHand) throws Exception {
    Project project = startWaitingSync();
    Project renamed = new Project(project.ide(), Project.freshName(), project.text());

    if (byHand) {
      Files.move(project.file(""), renamed.file(""));
    } else {
      project.ide().post(project.route("/rename"), new NewName(renamed.name()));
    }
    assertThat(view(renamed, "config").running()).isNotNull();
    answer.countDown();

    SyncView done = awaitEnd(renamed, "config");
    assertThat(done.runs()).extracting(SyncRun::status).endsWith(SyncStatus.SUCCEEDED);
    assertThat(done.tables()).contains(new SyncTable("items", 1));
    assertThat(project.file("")).doesNotExist();
  }

  @Test
  void aRefusedRenameLeavesARunningSyncAlone() throws Exception {
    Project project = startWaitingSync();
    String running = view(project, "config").running();

    project.ide().post(project.route("/rename"), new NewName(create().name()));

    assertThat(view(project, "config").running()).isNotNull().isEqualTo(running);
    answer.countDown();
    awaitEnd(project, "config");
  }

  @Test
  void aRunningSyncStopsWhenItsConnectorIsTrashed() throws Exception {
    Project project = startWaitingSync();
    Ide ide = project.ide();

    String trashed = ide.send("DELETE", project.route(""), null).as(DeletedConnector.class).id();
    ide.post("/api/trash/" + trashed + "/restore", new Restoration(null));

    assertThat(view(project, "config").runs())
        .extracting(SyncRun::status)
        .containsExactly(SyncStatus.INTERRUPTED);
  }

  /**
   * Release 0.1.0 wrote this workspace. Its connector shop synced 2 rows as config, 3 as staging
   * and 1 as old, which was then deleted. Another connector went to the trash with 2 rows.
   */
  @Test
  void aWorkspaceWithoutIdsOpensWhole(@TempDir Path temporary) throws Exception {
    Path folder = temporary.toRealPath().resolve("workspace");
    unpack(Path.of("src/test/resources/workspace-0.1.0.zip"), folder);
    api.on("/items", Reply.json("{'data': []}"));

    try (Ide ide = new Ide(folder, Map.of())) {
      Project stored = Project.open(ide, "shop");
      Project shop = stored.edited(stored.text().replaceAll("http://[0-9.:]+", api.url()));
      assertThat(sync(shop, "config").tables()).contains(new SyncTable("items", 2));
      assertThat(sync(shop, "staging").tables()).contains(new SyncTable("items", 3));
      assertThat(api.calls())
          .extracting(call -> call.headers().get("X-Key") + " " + call.query("since"))
          .containsExactly("config-key 2024-01-02T00:00:00Z", "staging-key 2024-01-13T00:00:00Z");

      createEnvironment(shop, "old");
      assertBlank(view(shop, "old"));

      String route = "/api/trash/" + ide.workspace().trash().get(0).id() + "/restore";
      String restored = ide.post(route, new Restoration(null)).as(ConnectorSummary.class).name();
      assertThat(view(Project.open(ide, restored), "config").tables())
          .contains(new SyncTable("items", 2));
      assertThat(folder.resolve(".headwater/format")).hasContent("1");
    }
  }

  private Project create() {
    return Project.create(Ide.local(), Project.itemsManifest(api, SCHEMA));
  }

  private Project startWaitingSync() throws InterruptedException {
    api.on(
        "/items",
        call -> {
          asked.countDown();
          return Reply.json(ONE_ROW).after(answer);
        });
    Project project = create();
    start(project, "config");
    asked.await();
    return project;
  }

  private static void unpack(Path archive, Path folder) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(archive)) {
      PathUtils.copyDirectory(zip.getPath("/"), folder);
    }
  }

  private static void assertBlank(SyncView view) {
    assertThat(view.messages()).isEmpty();
    assertThat(view.tables()).isEmpty();
    assertThat(view.runs()).isEmpty();
  }

  private static void createEnvironment(Project project, String name) {
    project
        .ide()
        .post(project.route("/environments"), new NewEnvironment(name, null))
        .as(EnvironmentNames.class);
  }

  private static SyncView sync(Project project, String environment) throws InterruptedException {
    start(project, environment);
    return awaitEnd(project, environment);
  }

  private static void start(Project project, String environment) {
    SyncRequest request = new SyncRequest(project.text(), environment, null, null, null, null);
    project.ide().post(project.route("/sync"), request).as(SyncView.class);
  }

  private static SyncView view(Project project, String environment) {
    return project.ide().get(project.route("/sync?environment=" + environment)).as(SyncView.class);
  }

  private static SyncView awaitEnd(Project project, String environment)
      throws InterruptedException {
    while (true) {
      SyncView view = view(project, environment);
      if (view.running() == null) {
        return view;
      }
      Thread.sleep(50);
    }
  }
}
