package dev.headwater.server.drafts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.DraftApi.Endpoint;
import dev.headwater.server.api.DraftApi.GeneratedManifest;
import dev.headwater.server.api.DraftApi.OpenApiFile;
import dev.headwater.server.api.DraftApi.OpenApiOutline;
import dev.headwater.server.api.DraftApi.OpenApiSelection;
import dev.headwater.server.api.RunApi.MessageKind;
import dev.headwater.server.api.RunApi.RunOutcome;
import dev.headwater.server.api.WorkspaceApi.TestValue;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.Project;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OpenApiIT {
  private static final String PETS =
      """
      openapi: 3.0.3
      info: {title: Pet Store}
      servers:
        - url: "{origin}/v1"
          variables: {origin: {default: "%1$s"}}
      security: [{key: []}]
      paths:
        /pets/{petId}/visits:
          get:
            responses:
              200: {content: {application/json: {schema: {type: array, items: {$ref: "%1$s/elsewhere.yaml"}}}}}
        /pets:
          post: {}
          get:
            summary: List pets
            parameters:
              - {name: cursor, in: query, schema: {type: string}}
              - {name: updated_since, in: query, schema: {type: string, format: date-time}}
              - {name: shelter, in: query, required: true, schema: {type: string}}
            responses:
              "200":
                content:
                  application/json:
                    schema:
                      properties:
                        next_cursor: {type: string}
                        pets: {type: array, items: {$ref: "#/components/schemas/Pet"}}
        /status:
          get: {responses: {"204": {}}}
      components:
        securitySchemes:
          key: {type: apiKey, in: header, name: X-Key}
        schemas:
          Pet:
            allOf:
              - properties: {id: {type: integer}}
              - properties:
                  updated_at: {type: string, format: date-time}
                  mother: {$ref: "#/components/schemas/Pet"}
      """;

  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @Test
  void theEndpointsAreListed() {
    OpenApiOutline outline =
        ide.post(
                "/api/openapi/endpoints",
                new OpenApiFile("\uFEFF" + PETS.formatted(api.url()).replace("\n", "\r\n")))
            .as(OpenApiOutline.class);

    assertThat(outline)
        .isEqualTo(
            new OpenApiOutline(
                "Pet Store",
                "pet-store",
                api.url() + "/v1",
                List.of(
                    new Endpoint("/pets/{petId}/visits", "", "pets_visits", true),
                    new Endpoint("/pets", "List pets", "pets", true),
                    new Endpoint("/status", "", "status", false))));
  }

  @Test
  void thePickedEndpointsBecomeAWorkingConnector() {
    api.on(
        "/v1/pets",
        call ->
            Reply.json(
                call.query("cursor", "").isEmpty()
                    ? "{'pets': [{'id': 1, 'updated_at': '2024-01-01T00:00:00Z'}], 'next_cursor': 'b'}"
                    : "{'pets': [{'id': 2, 'updated_at': '2024-02-01T00:00:00.5+00:00'}]}"));
    api.on("/v1/pets/1/visits", Reply.json("[{'vet': 'a'}]"));
    api.on("/v1/pets/2/visits", Reply.json("[{'vet': 'b'}]"));

    GeneratedManifest generated =
        ide.post(
                "/api/openapi/manifest",
                new OpenApiSelection(
                    PETS.formatted(api.url()), List.of("/pets/{petId}/visits", "/pets"), null))
            .as(GeneratedManifest.class);

    assertThat(api.calls()).isEmpty();
    assertThat(generated.notes())
        .containsExactly(
            "pets: Send next_cursor back as cursor. The response has next_cursor. The request takes cursor.",
            "pets_visits: One page only. Neither the request nor the response mentions pages. Check the API's documentation if you expect more records.",
            "The reference "
                + api.url()
                + "/elsewhere.yaml is not in this file, and was not loaded.");
    Project project = Project.create(ide, generated.text());
    assertThat(project.mistakes()).isEmpty();
    assertThat(project.set("api_key", "s3cret", "shelter", "north"))
        .extracting(TestValue::secret)
        .containsExactly(true, false);
    assertThat(project.read("pets").ended(RunOutcome.COMPLETE).data(MessageKind.STATE))
        .last()
        .isEqualTo("{'updated_at':'2024-02-01T00:00:00Z'}");
    assertThat(api.calls().get(1).url().query())
        .contains("cursor=b", "shelter=north", "updated_since=2000-01-01T00:00:00Z");
    assertThat(api.calls().get(1).headers().get("X-Key")).isEqualTo("s3cret");
    assertThat(project.read("pets_visits").records()).containsExactly("{'vet':'a'}", "{'vet':'b'}");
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
