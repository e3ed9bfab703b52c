package dev.headwater.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.RunApi.Authorization;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.WorkspaceApi.DeletedConnector;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.api.WorkspaceApi.NewEnvironment;
import dev.headwater.server.api.WorkspaceApi.NewName;
import dev.headwater.server.api.WorkspaceApi.Restoration;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.server.testing.Run;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A token that arrives after its environment has lost its name goes to no other. */
@Timeout(120)
@Tag("full")
class LateTokenIT {
  private static final String AUTHENTICATOR =
      """
              authenticator:
                type: OAuthAuthenticator
                token_refresh_endpoint: %s/token
                client_id: app
                client_secret: s3cret
                refresh_token: "{{ config['credentials']['refresh_token'] }}"
                refresh_token_updater: {refresh_token_name: refresh_token}
      """;

  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();
  private final CountDownLatch answer = new CountDownLatch(1);
  private final Project project =
      Project.create(ide, Project.itemsManifest(api, AUTHENTICATOR.formatted(api.url())));
  private final Project moved = new Project(ide, Project.freshName(), project.text());

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void itFollowsARename() throws Exception {
    Run run = awaitTokenCall();
    ide.post(project.route("/rename"), new NewName(moved.name()));
    createNamesake();
    finish(run);

    assertThat(moved.file("secrets/staging.json")).content().contains("r3fresh-new");
    assertThat(project.file("secrets/staging.json")).content().doesNotContain("r3fresh");
  }

  @Test
  void itFollowsItsConnectorIntoTheTrash() throws Exception {
    Run run = awaitTokenCall();
    String trashed = ide.send("DELETE", project.route(""), null).as(DeletedConnector.class).id();
    createNamesake();
    finish(run);
    ide.post("/api/trash/" + trashed + "/restore", new Restoration(moved.name()));

    assertThat(moved.file("secrets/staging.json")).content().contains("r3fresh-new");
    assertThat(project.file("secrets/staging.json")).content().doesNotContain("r3fresh");
  }

  @Test
  void itEndsWithItsEnvironment() throws Exception {
    Run run = awaitTokenCall();
    ide.send("DELETE", project.route("/environments/staging"), null);
    ide.post(project.route("/environments"), new NewEnvironment("staging", "config"));
    finish(run);

    assertThat(project.file("secrets/staging.json")).content().contains("r3fresh-old");
    assertThat(run.text())
        .contains("the new token could not be saved")
        .doesNotContain("unexpectedly");
  }

  @Test
  void aPendingAuthorizationFollowsARename() {
    api.on("/token", Reply.json("{'access_token': 'acc3ss', 'refresh_token': 'r3fresh-new'}"));
    ide.post(project.route("/environments"), new NewEnvironment("staging", null));
    var request = new AuthorizationRequest(project.text(), "staging", api.url(), null);
    String consent = ide.post(project.route("/authorize"), request).as(Authorization.class).url();

    ide.post(project.route("/rename"), new NewName(moved.name()));
    createNamesake();
    ide.get("/api/oauth/callback?code=c0de&state=" + HttpUrl.get(consent).queryParameter("state"));

    assertThat(moved.file("secrets/staging.json")).content().contains("r3fresh-new");
    assertThat(project.file("secrets/staging.json")).content().doesNotContain("r3fresh");
  }

  private Run awaitTokenCall() throws InterruptedException {
    CountDownLatch asked = new CountDownLatch(1);
    api.on("/items", Reply.json("{'data': [{'id': 1}]}"));
    api.on(
        "/token",
        call -> {
          asked.countDown();
          return Reply.json(
                  "{'access_token': 'acc3ss', 'refresh_token': 'r3fresh-new', 'expires_in': 3600}")
              .after(answer);
        });
    project.set("credentials.refresh_token", "r3fresh-old");
    ide.post(project.route("/environments"), new NewEnvironment("staging", "config"));
    TestReadRequest request = new TestReadRequest(project.text(), "staging", List.of(), null, null);
    Run run = new Run(ide.open("POST", project.route("/read"), request));
    asked.await();
    return run;
  }

  private void createNamesake() {
    Project.create(ide, new NewConnector(project.name(), project.text(), null, null));
    ide.post(project.route("/environments"), new NewEnvironment("staging", null));
  }

  private void finish(Run run) {
    answer.countDown();
    run.toEnd();
  }
}
