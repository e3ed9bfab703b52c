package dev.headwater.server.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.DraftApi.OpenApiFile;
import dev.headwater.server.api.DraftApi.OpenApiOutline;
import dev.headwater.server.api.DraftApi.OpenApiSelection;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.tools.draft.OpenApiImport.Endpoint;
import dev.headwater.tools.draft.OpenApiImport.GeneratedManifest;
import java.util.List;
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

  private final Ide ide = Ide.local();

  @Test
  void theEndpointsAreListedUnderAFreeName() {
    assertThat(ide.post("/api/openapi/endpoints", new OpenApiFile(PETS)).as(OpenApiOutline.class))
        .isEqualTo(
            new OpenApiOutline(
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
                new OpenApiSelection(PETS, List.of("/pets"), "https://other.test"))
            .as(GeneratedManifest.class);

    assertThat(generated.notes())
        .containsExactly(
            "pets: the file does not describe a JSON response. Set the record path after a test read.");
    assertThat(generated.text()).contains("https://other.test");
    assertThat(Project.create(ide, generated.text()).mistakes()).isEmpty();
  }

  @Test
  void anotherKindOfFileIsRefused() {
    assertThat(
            ide.post("/api/openapi/endpoints", new OpenApiFile("{\"swagger\": \"2.0\"}")).refusal())
        .isEqualTo("400 This is Swagger 2. Convert it to OpenAPI 3 first.");
    assertThat(ide.post("/api/openapi/endpoints", new OpenApiFile("<html>")).refusal())
        .isEqualTo("400 This is not an OpenAPI 3 file: it has no \"openapi: 3.x\".");
    assertThat(
            ide.post("/api/openapi/endpoints", new OpenApiFile("openapi: 3.0.0\na: b: c"))
                .error()
                .position()
                .line())
        .isEqualTo(2);
  }
}
