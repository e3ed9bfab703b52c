package dev.headwater.server.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.ImportApi.GeneratedManifest;
import dev.headwater.server.api.ImportApi.OpenApiFile;
import dev.headwater.server.api.ImportApi.OpenApiOutline;
import dev.headwater.server.api.ImportApi.OpenApiSelection;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.openapi.OpenApiImport.Endpoint;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class OpenApiIT {
  private static final String PETS =
      """
      openapi: 3.0.3
      info: {title: Pet Store}
      servers: [{url: "https://pets.test/v1"}]
      paths:
        /pets:
          get: {summary: List pets, responses: {"204": {}}}
      """;

  @AutoClose private final MockApi api = new MockApi();
  private final Ide ide = Ide.local();

  @Test
  void theEndpointsAreListedUnderAFreeName() {
    OpenApiOutline outline =
        ide.post("/api/openapi/endpoints", Map.of("document", PETS)).as(OpenApiOutline.class);

    assertThat(outline)
        .isEqualTo(
            new OpenApiOutline(
                outline.id(),
                "Pet Store",
                "pet-store",
                "https://pets.test/v1",
                List.of(new Endpoint("/pets", "List pets", "pets", false))));
  }

  @Test
  void thePickedEndpointsBecomeAManifest() {
    GeneratedManifest generated =
        ide.post(
                "/api/openapi/manifest",
                Map.of(
                    "document", PETS, "paths", List.of("/pets"), "baseUrl", "https://other.test"))
            .as(GeneratedManifest.class);

    assertThat(generated.notes())
        .contains(
            "pets: The file does not describe a JSON response. Set the record path after a test read.");
    assertThat(generated.text()).contains("https://other.test");
    assertThat(Project.create(ide, generated.text()).mistakes()).isEmpty();
  }

  @Test
  void aFileIsFetchedOnceAndThenNamedByItsOutline() {
    api.on("/api.yaml", Reply.status(200, PETS));
    String id =
        ide.post("/api/openapi/endpoints", new OpenApiFile(null, api.url() + "/api.yaml"))
            .as(OpenApiOutline.class)
            .id();

    assertThat(
            ide.post(
                    "/api/openapi/manifest",
                    new OpenApiSelection(null, id, List.of("/pets"), null, null))
                .as(GeneratedManifest.class)
                .text())
        .contains("https://pets.test/v1");
    assertThat(api.calls()).hasSize(1);
    assertThat(
            ide.post(
                    "/api/openapi/manifest",
                    new OpenApiSelection(null, "other", List.of("/pets"), null, null))
                .refusal())
        .startsWith("404 ");
  }

  @Test
  void anotherKindOfFileIsRefused() {
    assertThat(ide.post("/api/openapi/endpoints", new OpenApiFile("<html>", null)).refusal())
        .startsWith("400 This is not an OpenAPI description");
    assertThat(
            ide.post("/api/openapi/endpoints", new OpenApiFile(null, "file:/api.yaml")).refusal())
        .isEqualTo("400 The URL must start with http:// or https://.");
    assertThat(
            ide.post("/api/openapi/endpoints", new OpenApiFile("openapi: 3.0.0\na: b: c", null))
                .error()
                .position()
                .line())
        .isEqualTo(2);
  }
}
