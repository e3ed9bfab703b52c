package dev.headwater.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.GeneratedStream;
import dev.headwater.engine.Manifest;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.FieldPath;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DynamicStreamsTest {
  private static final String NAME =
      "- {field_path: [name], value: '{{ components_values.id }}'}\n";
  private static final String PATH =
      "- {field_path: [retriever, requester, path], value: 't/{{ components_values.id }}'}\n";
  private static final String FROM_CONFIG =
      "type: ConfigComponentsResolver\nstream_config: {configs_pointer: [tables]}";
  private static final String FROM_API =
      "type: HttpComponentsResolver\nretriever: {requester: {url: API/tables}, record_selector: {extractor: {field_path: []}}}";

  @AutoClose final Workbench bench = new Workbench();

  private Workbench generate(String resolver, String mappings, String rest) {
    bench
        .api
        .on("/tables", Reply.json("[{'id':'2024'},{'id':'007'},{'id':'null'}]"))
        .on("*", Reply.json("[{'id':1}]"));
    return bench.manifest(
        """
        dynamic_streams:
        - name: tables
          stream_template:
            $parameters: {name: unset, kind: outer}
            retriever:
              requester: {url: API, path: "{{ parameters.kind }}", $parameters: {kind: inner}}
              record_selector: {extractor: {field_path: []}}
          components_resolver:
        """
            + (resolver + "\ncomponents_mapping:\n" + mappings).indent(4)
            + rest);
  }

  @Test
  void eachRecordBecomesAStreamWhoseNameStaysText() {
    Result result = generate(FROM_API, NAME + PATH, "").read().succeeded();

    assertThat(result.all("record/stream")).containsExactlyInAnyOrder("2024", "007", "null");
    assertThat(bench.api.targets())
        .containsExactlyInAnyOrder("/tables", "/t/2024", "/t/007", "/t/null");
  }

  @Test
  void configListsAreMultiplied() {
    generate(
        "type: ConfigComponentsResolver\nstream_config: [{configs_pointer: [a], default_values: [{id: z}]}, {configs_pointer: [b]}]",
        "- {field_path: [name], value: '{{ components_values.id }}{{ components_values.source_config_1[1] }}'}",
        "");

    assertThat(
            bench
                .config("{'a':[{'id':'x'}],'b':[1,2]}")
                .run("discover")
                .succeeded()
                .all("catalog/streams/*/name"))
        .containsExactly("x1", "x2", "z1", "z2");
  }

  @Test
  void mappingsCreateOnlyWhenAskedAndReadYamlWithoutChangingText() {
    generate(
            "type: ParametrizedComponentsResolver\nstream_parameters: {list_of_parameters_for_stream: [{id: a}]}",
            NAME
                + """
        - {field_path: [retriever, requester, request_parameters], value: "id: {{ components_values.id }}", create_or_update: true}
        - {field_path: [retriever, requester, request_parameters, country], value: "NO", create_or_update: true}
        - {field_path: [retriever, requester, request_parameters, absent], value: x}
        - {field_path: ["**", path], value: deep}
        - {field_path: ["**", path], value: never, condition: "{{ false }}"}
        """,
            "")
        .read()
        .succeeded();

    assertThat(bench.api.targets()).containsExactly("/deep?id=a&country=NO");
  }

  @ParameterizedTest
  @CsvSource({"true, /outer", "false, /inner"})
  void outerParametersWinUnlessTurnedOff(boolean outer, String target) {
    generate(FROM_CONFIG, NAME, "  use_parent_parameters: " + outer)
        .config("{'tables':[{'id':'a'}]}")
        .read()
        .succeeded();

    assertThat(bench.api.targets()).containsExactly(target);
  }

  @Test
  void aRepeatedNameIsRefused() {
    assertThat(
            generate(FROM_CONFIG, NAME, "")
                .config("{'tables':[{'id':'a'},{'id':'a'}]}")
                .read()
                .errors()
                .get(0))
        .startsWith("config_error: m.yaml:2:3: two generated streams are named \"a\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{type: CheckDynamicStream, stream_count: 2}",
        "{dynamic_streams_check_configs: [{dynamic_stream_name: tables, stream_count: 2}]}"
      })
  void aCheckTriesTheFirstStreams(String check) {
    assertThat(
            generate(FROM_API, NAME + PATH, "check: " + check)
                .run("check")
                .all("connectionStatus/status"))
        .containsExactly("SUCCEEDED");
    assertThat(bench.api.targets()).containsExactly("/tables", "/t/2024", "/t/007");
  }

  @Test
  void aCheckFailsIfTheStreamsCannotBeListedOrThereAreNone() {
    generate(FROM_API, NAME, "check: {type: CheckDynamicStream, stream_count: 1}");
    bench.api.on("/tables", Reply.status(401, ""), Reply.json("[]"));

    assertThat(bench.run("check").all("connectionStatus/message"))
        .singleElement()
        .asString()
        .contains("401");
    assertThat(bench.run("check").all("connectionStatus/message"))
        .singleElement()
        .asString()
        .contains("no streams");
  }

  @Test
  void aConnectorGivesTheGeneratedDefinitions() {
    generate(FROM_CONFIG, NAME + PATH, "");
    Manifest manifest = Manifest.load(Documents.read(bench.folder.resolve("m.yaml"), "manifest"));
    Node.Mapping config = (Node.Mapping) Documents.parse("tables: [{id: a}]", "c.yaml");
    try (Connector connector =
        Connector.builder(manifest).config(config).ticker(bench.ticker).build()) {
      GeneratedStream stream = connector.generatedStreams().get(0);

      assertThat(List.of(stream.name(), stream.dynamicStreamName())).containsExactly("a", "tables");
      assertThat(FieldPath.parse("retriever/requester/path").first(stream.definition().value()))
          .isEqualTo("t/a");
    }
  }

  @Test
  void aSchemaIsBuiltFromTheFirstRecord() {
    bench.api.on(
        "/fields",
        Reply.json(
            "[{'f':[{'n':'Id','t':'num','scale':0},{'n':'At','t':'date'},{'n':'Tags','t':'set'},{'n':'Hidden'}]},{'f':[{'n':'late'}]}]"));
    bench.stream(
        """
        schema_loader:
          type: DynamicSchemaLoader
          retriever: {requester: {url: API/fields}, record_selector: {extractor: {field_path: []}}}
          schema_filter: {condition: "{{ 'Hidden' not in record }}"}
          schema_transformations: [{type: KeysToLower}]
          schema_type_identifier:
            schema_pointer: [f]
            key_pointer: [n]
            type_pointer: [t]
            types_mapping:
            - {current_type: num, target_type: number, condition: "{{ raw_schema.scale > 0 }}"}
            - {current_type: num, target_type: [integer, string]}
            - {current_type: set, target_type: {field_type: array, items: boolean}}
        """);

    assertThat(
            Result.show(
                bench.run("discover").succeeded().all("catalog/streams/0/json_schema/properties")))
        .isEqualTo(
            "[{'id':{'oneOf':[{'type':['null','integer']},{'type':['null','string']}]},"
                + "'at':{'type':['null','string'],'format':'date'},"
                + "'tags':{'type':['null','array'],'items':{'type':['null','boolean']}}}]");
    bench.api.on("/fields", Reply.json("{'f':[{'n':'a','t':'money'}]}"));
    assertThat(bench.run("discover").errors().get(0))
        .contains("unknown type \"money\"; map it in types_mapping");
  }
}
