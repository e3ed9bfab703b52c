package dev.headwater.tools.draft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.schema.JsonSchema;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.OpenApiImport.Endpoint;
import dev.headwater.tools.testing.Reading;
import dev.headwater.value.FieldPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenApiImportTest {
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
              - properties: {id: {type: integer, maximum: 1.0e+999, minimum: -.inf, multipleOf: .5, default: 1.}}
              - properties:
                  updated_at: {type: string, format: date-time}
                  mother: {$ref: "#/components/schemas/Pet"}
      """;

  @AutoClose private final MockApi api = new MockApi();
  @TempDir private Path folder;

  @Test
  void theOperationsAreListed() {
    OpenApiImport file =
        new OpenApiImport("\uFEFF" + PETS.formatted(api.url()).replace("\n", "\r\n"));

    assertThat(file.title()).isEqualTo("Pet Store");
    assertThat(file.server()).isEqualTo(api.url() + "/v1");
    assertThat(file.endpoints())
        .containsExactly(
            new Endpoint("/pets/{petId}/visits", "", "pets_visits", true),
            new Endpoint("/pets", "List pets", "pets", true),
            new Endpoint("/status", "", "status", false));
  }

  @Test
  void aReferenceMayPointIntoAList() {
    String file =
        PETS.formatted(api.url())
            .replace(
                "items: {$ref: \"#/components/schemas/Pet",
                "items: {$ref: \"#/components/schemas/Pet/allOf/0");

    OpenApiImport.GeneratedManifest generated =
        new OpenApiImport(file).generate(List.of("/pets"), null);

    assertThat(generated.notes()).noneMatch(note -> note.contains("is not in this file"));
    assertThat(generated.text()).contains("primary_key").doesNotContain("mother");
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

    OpenApiImport.GeneratedManifest generated =
        new OpenApiImport(PETS.formatted(api.url()))
            .generate(List.of("/pets/{petId}/visits", "/pets"), null);

    assertThat(api.calls()).isEmpty();
    assertThat(generated.notes())
        .containsExactly(
            "pets: Send next_cursor back as cursor. Not proven: the response has next_cursor, but no request was sent.",
            "pets_visits: One page only. Not proven: no paging was found, since no request was sent. A read warns when its response looks like a full page.",
            "The reference "
                + api.url()
                + "/elsewhere.yaml is not in this file, and was not loaded.");
    Map<String, String> config = Map.of("api_key", "s3cret", "shelter", "north");
    Reading reading = Drafts.lintAndRead(folder, generated.text(), config);
    Object inputs =
        FieldPath.parse("spec/connection_specification")
            .first(Documents.parse(generated.text(), "manifest.yaml").value());
    assertThat(JsonSchema.of(inputs).property("api_key").isSecret()).isTrue();
    assertThat(JsonSchema.of(inputs).property("shelter").isSecret()).isFalse();
    assertThat(reading.lastState("pets")).isEqualTo(Map.of("updated_at", "2024-02-01T00:00:00Z"));
    MockApi.Call second =
        api.calls().stream().filter(call -> call.query("cursor") != null).findFirst().orElseThrow();
    assertThat(second.url().query())
        .contains("cursor=b", "shelter=north", "updated_since=2000-01-01T00:00:00Z");
    assertThat(second.headers().get("X-Key")).isEqualTo("s3cret");
    assertThat(reading.records("pets_visits"))
        .containsExactlyInAnyOrder(Map.of("vet", "a"), Map.of("vet", "b"));
  }
}
