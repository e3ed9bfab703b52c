package dev.headwater.server.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.PublishApi.PlanRequest;
import dev.headwater.server.api.PublishApi.PublishRequest;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The refusals. A browser test publishes to a real registry. */
@Tag("full")
class PublishRoutesIT {
  private String image;

  @BeforeEach
  void nameAnImageAtAClosedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      image = "127.0.0.1:" + socket.getLocalPort() + "/shop:1.0.0";
    }
  }

  @Test
  void aSharedServerNeitherPlansNorPublishes() {
    Ide shared = Ide.shared();
    String connector = create(shared, "streams: [{name: s}]");

    assertThat(shared.post(connector + "/plan", new PlanRequest(image, true)).refusal())
        .startsWith("403 A shared server does not publish.");
    assertThat(
            shared
                .post(
                    connector + "/publish",
                    new PublishRequest(image, "local", true, false, false, null))
                .refusal())
        .startsWith("403 A shared server does not publish.");
  }

  @Test
  void aFailureIsTheLastEventAndFreesTheTurn() {
    Ide local = Ide.local();
    String connector = create(local, "streams: [{name: s}]");
    PublishRequest request = new PublishRequest(image, "local", true, false, false, null);

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(local.post(connector + "/publish", request).text().strip())
          .isEqualTo(
              "{\"error\":\"manifest.yaml:1:11: DeclarativeStream needs \\\"retriever\\\"\"}");
    }
  }

  @Test
  void untrustedPythonIsPlannedButNotPublished() throws IOException {
    Ide local = Ide.local();
    Project project =
        Project.create(
            local,
            """
            streams:
            - name: s
              retriever: {type: CustomRetriever, class_name: components.Rows}
              schema_loader: {type: InlineSchemaLoader, schema: {properties: {id: {}}}}
            """);
    Files.writeString(project.file("components.py"), "class Rows: pass");
    PublishRequest request = new PublishRequest(image, "local", true, false, false, null);

    assertThat(local.post(project.route("/plan"), new PlanRequest(image, true)).refusal())
        .contains("cannot reach the registry");
    assertThat(local.post(project.route("/publish"), request).text())
        .contains("components.py is new or was changed from outside");
  }

  private static String create(Ide ide, String manifest) {
    String name = Project.freshName();
    assertThat(ide.post("/api/connectors", new NewConnector(name, manifest, null, null)).status())
        .isLessThan(300);
    return "/api/connectors/" + name;
  }
}
