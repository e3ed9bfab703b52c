package dev.headwater.server.airbyte;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.auth0.jwt.JWT;
import com.auth0.jwt.algorithms.Algorithm;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("full")
class ManifestServerIT {
  /** The path of Airbyte's own description of these routes, which is not part of the project. */
  private static final String DESCRIPTION = System.getProperty("manifestServerDescription");

  private static final String CALL =
      """
      stream_name: items
      config: {credentials: {refresh_token: r3fresh-1}}
      manifest:
        spec: {connection_specification: {properties: {credentials: {airbyte_secret: true}}}}
        definitions:
          stream:
            type: DeclarativeStream
            retriever:
              type: SimpleRetriever
              record_selector: {extractor: {field_path: [data]}}
              partition_router: {type: ListPartitionRouter, cursor_field: shop, values: [a, b]}
              requester:
                type: HttpRequester
                url_base: %1$s
                authenticator: {type: OAuthAuthenticator, token_refresh_endpoint: "%1$s/token", client_id: app, client_secret: none, refresh_token_updater: {refresh_token_name: refresh_token}}
        streams:
          - {$ref: "#/definitions/stream", $parameters: {name: items, path: items}}
        dynamic_streams:
          - name: tables
            stream_template: {$ref: "#/definitions/stream", name: placeholder, $parameters: {path: items}}
            components_resolver:
              type: ParametrizedComponentsResolver
              stream_parameters: {list_of_parameters_for_stream: [{name: cats}, {name: dogs}]}
              components_mapping: [{field_path: [name], value: "{{ components_values.name }}"}]
      """;

  private final Ide ide = Ide.local();
  private final MockApi api = new MockApi();

  @AfterEach
  void closeApi() {
    api.close();
  }

  @BeforeEach
  void serveItems() {
    api.on(
        "/token",
        Reply.json("{'access_token': 'acc3ss', 'refresh_token': 'r3fresh-2', 'expires_in': 3600}"));
    api.on("/items", Reply.json("{'data': [{'id': 7310000000000005391, 'day': '2024-01-01'}]}"));
  }

  @Test
  void aTestReadGroupsRecordsIntoSlicesAndPages() throws IOException {
    ObjectNode read = (ObjectNode) ide.post("/v1/manifest/test_read", call()).as(JsonNode.class);

    assertThat(read.get("slices").findValues("slice_descriptor"))
        .hasToString("[{\"shop\":\"a\"}, {\"shop\":\"b\"}]");
    assertThat(read.at("/slices/1/pages/0/records"))
        .hasToString("[{\"id\":7310000000000005391,\"day\":\"2024-01-01\"}]");
    assertThat(read.at("/slices/1/pages/0/request/url").asText()).isEqualTo(api.url() + "/items");
    assertThat(read.at("/slices/1/state/0/type").asText()).isEqualTo("STREAM");
    assertThat(read.get("auxiliary_requests").findValuesAsText("type")).containsExactly("AUTH");
    assertThat(read.at("/inferred_schema/properties/day/format").asText()).isEqualTo("date");
    assertThat(read.get("inferred_datetime_formats")).hasToString("{\"day\":\"%Y-%m-%d\"}");
    assertThat(read.get("test_read_limit_reached").asBoolean()).isFalse();
    assertThat(read.remove("latest_config_update").at("/credentials/refresh_token").asText())
        .isEqualTo("r3fresh-2");
    assertThat(read.toString()).doesNotContain("r3fresh", "acc3ss");
  }

  @Test
  void aLookupHasATypeThatAirbytesBuilderKnows() throws IOException {
    ObjectNode call = call();
    ObjectNode loader =
        call.withObject("/manifest/definitions/stream/schema_loader")
            .put("type", "DynamicSchemaLoader");
    loader.withObject("/schema_type_identifier").putArray("key_pointer").add("day");
    loader.withObject("/schema_type_identifier").putArray("schema_pointer").add("data");
    loader.withObject("/retriever/requester").put("url_base", api.url());
    loader.withObject("/retriever/record_selector/extractor").putArray("field_path");

    JsonNode read = ide.post("/v1/manifest/test_read", call).as(JsonNode.class);

    assertThat(read.get("auxiliary_requests").findValuesAsText("type"))
        .containsExactlyInAnyOrder("HTTP", "AUTH");
  }

  @Test
  void aLimitOrAFailureIsPartOfTheAnswer() throws IOException {
    JsonNode limited =
        ide.post("/v1/manifest/test_read", call().put("slice_limit", 1)).as(JsonNode.class);
    assertThat(limited.get("slices")).hasSize(1);
    assertThat(limited.get("test_read_limit_reached").asBoolean()).isTrue();

    api.on("/items", Reply.status(403, "{\"message\": \"not yours\"}"));
    JsonNode failed = ide.post("/v1/manifest/test_read", call()).as(JsonNode.class);
    assertThat(failed.at("/slices/0/pages/0/response/status").asInt()).isEqualTo(403);
    assertThat(failed.get("logs"))
        .anyMatch(
            log ->
                log.get("level").asText().equals("ERROR")
                    && log.get("message").asText().contains("not yours"));
    JsonNode check = ide.post("/v1/manifest/check", call()).as(JsonNode.class);
    assertThat(check.get("success").asBoolean()).isFalse();
    assertThat(check.get("message").asText()).contains("not yours");
  }

  @Test
  void checkAndDiscover() throws IOException {
    assertThat(ide.post("/v1/manifest/check", call()).text())
        .isEqualTo("{\"success\":true,\"message\":null}");
    assertThat(ide.post("/v1/manifest/discover", call()).json().findValuesAsText("name"))
        .containsExactly("items", "cats", "dogs");
  }

  @Test
  void resolvingWritesOutReferencesParametersAndDynamicStreams() throws IOException {
    JsonNode resolved = ide.post("/v1/manifest/resolve", call()).as(JsonNode.class).get("manifest");
    JsonNode full =
        ide.post("/v1/manifest/full_resolve", call().put("stream_limit", 1))
            .as(JsonNode.class)
            .get("manifest");

    assertThat(resolved.toString()).doesNotContain("$ref");
    assertThat(resolved.at("/streams/0/retriever/requester/path").asText()).isEqualTo("items");
    assertThat(full.get("streams"))
        .extracting(stream -> stream.get("name") + " " + stream.get("dynamic_stream_name"))
        .containsExactly("\"items\" null", "\"cats\" \"tables\"");
    assertThat(
            ide.post("/v1/manifest/test_read", call().set("manifest", resolved))
                .json()
                .findValues("records"))
        .hasSize(2)
        .allMatch(records -> records.size() == 1);
  }

  @ParameterizedTest
  @CsvSource({"true, items", "false, inner"})
  void aGeneratedStreamsOuterParametersWinUnlessTurnedOff(boolean outer, String path)
      throws IOException {
    ObjectNode call = call();
    call.withObject("/manifest/dynamic_streams/0").put("use_parent_parameters", outer);
    call.withObject("/manifest/definitions/stream/retriever/$parameters").put("path", "inner");

    JsonNode full = ide.post("/v1/manifest/full_resolve", call).as(JsonNode.class);

    assertThat(full.at("/manifest/streams/1/retriever/requester/path").asText()).isEqualTo(path);
  }

  @Test
  void aWrongCallIsRefusedInAirbytesForm() throws IOException {
    assertThat(answer("test_read", call().put("page_limit", 21)))
        .isEqualTo("422 [[\"body\",\"page_limit\"]] [This must be from 1 to 20]");
    assertThat(answer("check", call().without("config")))
        .isEqualTo("422 [[\"body\",\"config\"]] [This field is required]");
    assertThat(answer("resolve", "{")).isEqualTo("422 [[\"body\"]] [The body is not valid JSON]");
    assertThat(ide.post("/v1/manifest/resolve", "{\"manifest\": {}}").text())
        .isEqualTo(
            "{\"detail\":\"Invalid manifest: request:1:14: a manifest needs \\\"streams\\\", a list of at least one\"}");
  }

  @Test
  void theBearerTokenMustBeSignedAndCurrent() throws IOException {
    Algorithm signed = Algorithm.HMAC256(Ide.JWT_SECRET);
    List<String> wrong =
        List.of(
            "",
            Ide.TOKEN,
            JWT.create().sign(Algorithm.HMAC256("another")),
            JWT.create().sign(Algorithm.none()),
            JWT.create().sign(Algorithm.HMAC512(Ide.JWT_SECRET)),
            JWT.create().withExpiresAt(Instant.now().minusSeconds(60)).sign(signed));
    String right =
        "Bearer " + JWT.create().withExpiresAt(Instant.now().plusSeconds(600)).sign(signed);

    for (String token : wrong) {
      IdeResponse refused =
          Ide.shared().post("/v1/manifest/resolve", call(), "Authorization", "Bearer " + token);
      assertThat(refused.status() + " " + refused.headers().get("WWW-Authenticate"))
          .as(token)
          .isEqualTo("401 Bearer");
    }
    assertThat(Ide.shared().post("/v1/manifest/resolve", call(), "Authorization", right).status())
        .isEqualTo(200);
    assertThat(Ide.shared().get("/api/workspace", "Authorization", right).status()).isEqualTo(401);
  }

  @ParameterizedTest
  @ValueSource(strings = {"test_read", "check", "discover", "resolve", "full_resolve"})
  void eachOperationTellsABrokenManifestFromAWrongCall(String operation) throws IOException {
    String route = "/v1/manifest/" + operation;

    assertThat(ide.post(route, call()).status()).isEqualTo(200);
    assertThat(ide.post(route, call().set("manifest", Ide.JSON.createObjectNode())).status())
        .isEqualTo(400);
    assertThat(ide.post(route, "{}").status()).isEqualTo(422);
  }

  @Test
  void everyAnswerFitsAirbytesDescription() throws IOException {
    assumeTrue(DESCRIPTION != null, "-DmanifestServerDescription=FILE is not given");
    JsonNode description = new YAMLMapper().readTree(Path.of(DESCRIPTION).toFile());
    List<Object> bodies =
        List.of(call(), call().set("manifest", Ide.JSON.createObjectNode()), "{}");
    List<Integer> statuses = new ArrayList<>();

    for (Map.Entry<String, JsonNode> route : description.get("paths").properties()) {
      String method = route.getValue().fieldNames().next();
      for (Object body : method.equals("get") ? Collections.singletonList(null) : bodies) {
        IdeResponse reply = ide.send(method.toUpperCase(Locale.ROOT), route.getKey(), body);
        statuses.add(reply.status());
        ObjectNode schema =
            route
                .getValue()
                .at(
                    "/"
                        + method
                        + "/responses/"
                        + reply.status()
                        + "/content/application~1json/schema")
                .deepCopy();
        schema.set("components", description.get("components"));
        assertThat(
                SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                    .getSchema(schema)
                    .validate(reply.json()))
            .as(route.getKey() + " " + reply.text())
            .isEmpty();
      }
    }

    assertThat(statuses)
        .containsExactly(
            200, 200, 200, 400, 422, 200, 400, 422, 200, 400, 422, 200, 400, 422, 200, 400, 422);
  }

  private ObjectNode call() throws IOException {
    return (ObjectNode) new YAMLMapper().readTree(CALL.formatted(api.url()));
  }

  private String answer(String operation, Object body) {
    IdeResponse reply = ide.post("/v1/manifest/" + operation, body);
    return reply.status()
        + " "
        + reply.json().findValues("loc")
        + " "
        + reply.json().findValuesAsText("msg");
  }
}
