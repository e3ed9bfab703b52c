package dev.headwater.tools.draft.openapi;

import static dev.headwater.tools.draft.openapi.Descriptions.chosen;
import static dev.headwater.tools.draft.openapi.Descriptions.draft;
import static dev.headwater.tools.draft.openapi.Descriptions.get;
import static dev.headwater.tools.draft.openapi.Descriptions.inputsOf;
import static dev.headwater.tools.draft.openapi.Descriptions.lintAndRead;
import static dev.headwater.tools.draft.openapi.Descriptions.listOf;
import static dev.headwater.tools.draft.openapi.Descriptions.objectOf;
import static dev.headwater.tools.draft.openapi.Descriptions.picking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.http.Network;
import dev.headwater.http.NetworkSettings;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Call;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.draft.ProposedConnector.Topic;
import dev.headwater.tools.draft.openapi.OpenApiDraft.RequiredInput;
import dev.headwater.tools.draft.openapi.OpenApiImport.Endpoint;
import dev.headwater.tools.draft.openapi.OpenApiImport.Selection;
import dev.headwater.tools.testing.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
        /pets:
          post: {}
          get:
            summary: List pets
            parameters:
              - {name: cursor, in: query, schema: {type: string}}
              - {name: updated_since, in: query, schema: {type: string, format: date-time}}
              - {name: shelter, in: query, required: true, schema: {type: string}}
            responses:
              200:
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
  private static final String SWAGGER =
      """
      swagger: 2.0
      basePath: /v1
      securityDefinitions: {login: {type: basic}}
      parameters:
        state: {name: state, in: query, type: string, enum: [open, all], default: open}
      responses:
        Pets: {description: "", schema: {type: array, items: {$ref: "#/definitions/Pet"}}}
      definitions:
        Pet: {properties: {id: {type: integer}}}
      paths:
        /pets:
          get:
            parameters: [{$ref: "#/parameters/state"}, {name: page, in: query, type: integer}]
            responses: {200: {$ref: "#/responses/Pets"}}
      """;

  @AutoClose private final MockApi api = new MockApi();
  @AutoClose private final Network network = new Network(NetworkSettings.of(Map.of()));
  @TempDir private Path folder;

  @Test
  void theOperationsAreListed() {
    OpenApiImport file =
        OpenApiImport.parse("\uFEFF" + PETS.formatted(api.url()).replace("\n", "\r\n"), "api.yaml");

    assertThat(file.title()).isEqualTo("Pet Store");
    assertThat(OpenApiImport.parse(PETS.replace("Pet Store", ""), "api.yaml").title())
        .isEqualTo("An API");
    assertThat(file.server()).isEqualTo(api.url() + "/v1");
    assertThat(file.endpoints())
        .containsExactly(
            new Endpoint("/pets", "List pets", "pets", true),
            new Endpoint("/status", "", "status", false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.0.3", "3.1.0", "3.2.0"})
  void aPickedEndpointBecomesAWorkingStream(String version) {
    api.on(
        "/v1/pets",
        call ->
            Reply.json(
                call.query("cursor", "").isEmpty()
                    ? "{'pets': [{'id': 1, 'updated_at': '2024-01-01T00:00:00Z'}], 'next_cursor': 'b'}"
                    : "{'pets': [{'id': 2, 'updated_at': '2024-02-01T00:00:00.5+00:00'}]}"));

    OpenApiDraft draft = draft(PETS.formatted(api.url()).replace("3.0.3", version), "/pets");

    assertThat(api.calls()).isEmpty();
    assertThat(draft.inputs())
        .containsExactly(
            new RequiredInput("api_key", true, ""), new RequiredInput("shelter", false, ""));
    Reading reading = lintAndRead(folder, draft, Map.of("api_key", "s3cret", "shelter", "north"));
    assertThat(reading.lastState("pets")).isEqualTo(Map.of("updated_at", "2024-02-01T00:00:00Z"));
    Call second = api.calls().get(1);
    assertThat(second.url().query())
        .contains("cursor=b", "shelter=north", "updated_since=2000-01-01T00:00:00Z");
    assertThat(second.headers().get("X-Key")).isEqualTo("s3cret");
  }

  @Test
  void swagger2IsFetchedAndItsBasePathStartsFromItsUrl() throws IOException {
    api.on("/docs/swagger.yaml", Reply.status(200, SWAGGER));
    api.on(
        "/v1/pets", call -> Reply.json(call.query("page", "1").equals("1") ? "[{'id': 1}]" : "[]"));

    OpenApiDraft draft =
        fetch("/docs/swagger.yaml?token=abc").draft(picking(Map.of(), "/pets"), null);

    api.takeCalls();
    Reading reading = lintAndRead(folder, draft, Map.of("username", "ann", "password", "s3cret"));
    assertThat(reading.values("pets", "id")).containsExactly("1");
    assertThat(api.calls()).hasSize(2).allMatch(call -> "all".equals(call.query("state")));
  }

  @Test
  void anOriginGetsThePathOfARelativeServer() {
    OpenApiImport file = OpenApiImport.parse(SWAGGER, "api.yaml");

    assertThat(file.server()).isNull();
    assertThat(file.draft(new Selection(List.of("/pets"), api.url(), null, Map.of()), null).text())
        .contains(api.url() + "/v1");
    assertThat(inputsOf(draft(SWAGGER, "/pets"))).contains("base_url");
  }

  @ParameterizedTest
  @ValueSource(strings = {"swagger: '2.0'", "openapi: 3.0.3", "openapi: 3.1.0"})
  void noReferenceToAFileOrAHostIsLoaded(String version) throws IOException {
    String target = "{\"type\": \"object\", \"properties\": {\"leaked\": {\"type\": \"string\"}}}";
    api.on("/pet.json", Reply.status(200, target));
    Path file = Files.writeString(folder.resolve("pet.json"), target);
    String description =
        """
        %s
        info: {title: Test, version: "1"}
        jsonSchemaDialect: "%2$s"
        paths:
          /elsewhere: {$ref: "%2$s#/path"}
          /pets:
            get:
              parameters: [{$ref: "%2$s#/parameter"}]
              responses:
                200:
                  description: ""
                  schema: &pet {properties: {a: {$ref: "%2$s"}, b: {$ref: "%3$s"}, c: {$ref: "%4$s"}}}
                  content: {application/json: {schema: *pet}}
                404: {$ref: "%2$s#/response"}
        """
            .formatted(version, api.url() + "/pet.json", file.toUri(), file);

    OpenApiImport.parse(description, file.resolveSibling("api.yaml").toString()).endpoints();
    OpenApiDraft draft = draft(description, "/pets");

    assertThat(api.calls()).isEmpty();
    assertThat(draft.text()).doesNotContain("leaked");
    assertThat(draft.notes())
        .contains(
            "The reference " + api.url() + "/pet.json is not in this file, and was not loaded.");
  }

  @Test
  void aReferenceMayPointIntoAList() {
    String file =
        PETS.formatted(api.url())
            .replace(
                "items: {$ref: \"#/components/schemas/Pet",
                "items: {$ref: \"#/components/schemas/Pet/allOf/0");

    OpenApiDraft draft = draft(file, "/pets");

    assertThat(draft.notes()).isEmpty();
    assertThat(draft.text()).contains("primary_key").doesNotContain("mother");
  }

  @Test
  void theTypesOf31AreUnderstood() {
    String items =
        "{properties: {id: {type: [integer, 'null']}, tag: {anyOf: [{type: string}, {type: 'null'}]}}}";
    String file =
        Descriptions.of(
            api.url(), "", get("/pets", "", "{type: [array, 'null'], items: " + items + "}"));

    assertThat(draft(file.replace("3.0.3", "3.1.1"), "/pets").text())
        .containsPattern("id: \\{type: \\[integer, .?null")
        .containsPattern("tag: \\{type: \\[string, .?null");
  }

  @ParameterizedTest
  @CsvSource({
    "pageToken, nextSyncToken:string nextPageToken:string, nextPageToken",
    "marker, next_review:string marker:string, marker",
    "after, next_cursor:string next_after:string, next_after",
    "cursor, cursor:string next_token:string, next_token"
  })
  void theFieldNamedLikeThePagingParameterIsSentBack(
      String parameter, String fields, String wanted) {
    String response =
        "{allOf: [%s, {properties: {items: %s}}]}".formatted(objectOf(fields), listOf("id:string"));
    String keys =
        "parameters: [{name: syncToken, in: query, schema: {type: string}}, {name: %s, in: query, schema: {type: string}}],"
            .formatted(parameter);
    if (!fields.contains("Sync")) {
      keys = keys.replace("syncToken", "q");
    }

    OpenApiDraft draft =
        draft(Descriptions.of(api.url(), "", get("/pets", keys, response)), "/pets");

    assertThat(chosen(draft, 0, Topic.PAGINATOR).label())
        .isEqualTo("Send " + wanted + " back as " + parameter);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "state | enum: [open, closed, all], default: open | The default state=open hides rows, so the stream sends state=all.",
        "status | enum: [open, any] | Without status the API may leave rows out, so the stream sends status=any.",
        "status | enum: [new, sold], default: new | The default status=new hides the rows with sold, and no value stands for all. To read them, iterate over a list of the values.",
        "includeArchived | type: boolean, default: false | Rows are left out unless you add the parameter includeArchived=true.",
        "state | enum: [open, all], default: all |",
        "fields | enum: [few, all], default: few |",
        "sort | enum: [name, age], default: name |"
      })
  void aDefaultThatHidesRowsIsPointedOut(String name, String schema, String note) {
    String keys = "parameters: [{name: %s, in: query, schema: {%s}}],".formatted(name, schema);

    OpenApiDraft draft =
        draft(Descriptions.of(api.url(), "", get("/pets", keys, listOf("id:integer"))), "/pets");

    assertThat(draft.streams().get(0).notes()).isEqualTo(note == null ? List.of() : List.of(note));
  }

  @ParameterizedTest
  @CsvSource({
    "starting_after:string, has_more:boolean, Send the last record's id back as starting_after",
    "after:string before:string, has_more:boolean, Send the last record's id back as after",
    "after:string before:string, total:integer, One page only",
    "page:string, next_page:string, Send next_page back as page",
    "page:integer, total:integer, 'Count pages in page, from 1'",
    "startAt:integer, total:integer, Skip the records read so far with startAt",
    "q:string, next:string, Follow the URL in next",
    "q:string, following_count:integer, One page only"
  })
  void pagingSendsOnlyDeclaredParameters(String parameters, String envelope, String label) {
    String keys =
        "parameters: ["
            + parameters.replaceAll("(\\w+):(\\w+)", "{name: $1, in: query, schema: {type: $2}},")
            + "],";
    String response =
        "{allOf: [%s, {properties: {data: %s}}]}"
            .formatted(objectOf(envelope), listOf("id:string last_seen_at:integer"));

    OpenApiDraft draft =
        draft(Descriptions.of(api.url(), "", get("/pets", keys, response)), "/pets");

    assertThat(chosen(draft, 0, Topic.PAGINATOR).label()).isEqualTo(label);
  }

  @Test
  void aListInsideOneRecordIsNotTheStream() {
    String quote =
        "{properties: {id: {type: string}, lines: {properties: {data: "
            + listOf("id:string")
            + "}}}}";

    OpenApiDraft draft =
        draft(Descriptions.of(api.url(), "", get("/quotes/{id}", "", quote)), "/quotes/{id}");

    assertThat(chosen(draft, 0, Topic.RECORD_PATH).label())
        .isEqualTo("The whole response as one record");
    assertThat(draft.text()).contains("lines:", "primary_key: [id]");
  }

  @Test
  void whatIsNoUsableDescriptionIsRefused() {
    api.on("/large", new Reply(200, new byte[(16 << 20) + 1]));
    api.on("/page", Reply.status(200, "<!doctype html>"));
    api.on("/private", Reply.status(403, ""));

    assertThatThrownBy(() -> fetch("/large")).hasMessage("The response is larger than 16 MB.");
    assertThatThrownBy(() -> fetch("/page")).hasMessageContaining("is a web page");
    assertThatThrownBy(() -> fetch("/private?token=abc"))
        .hasMessage(api.url() + "/private answered 403.");
    assertThatThrownBy(() -> draft("a: b"))
        .hasMessageStartingWith("This is not an OpenAPI description");
    assertThatThrownBy(() -> draft("openapi: 3.1.0"))
        .hasMessage("The description has no GET operation.");
    assertThatThrownBy(() -> draft(SWAGGER, "/v1/pets"))
        .hasMessage("The file has no GET operation at /v1/pets. Did you mean /pets?");
  }

  private OpenApiImport fetch(String path) throws IOException {
    return new OpenApiDownload(HttpUrl.get(api.url() + path)).fetch(network);
  }
}
