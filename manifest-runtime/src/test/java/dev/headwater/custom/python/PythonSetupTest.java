package dev.headwater.custom.python;

import static dev.headwater.testkit.MockApi.Reply.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The Python components that run before any record is read. */
@Tag("full")
class PythonSetupTest {
  private static final String COMPONENTS =
      """
      from dataclasses import dataclass
      from typing import Any
      import requests

      class FindRegion:
          def transform(self, config):
              if "region" not in config:
                  config["region"] = requests.get("API/region").json()["name"]
                  del config["legacy"]

      class Shout:
          def transform(self, config):
              config["loud"] = config["region"].upper()

      class KnownRegion:
          def validate(self, value):
              if value == "moon":
                  raise ValueError("nobody is there")

      @dataclass
      class Columns:
          columns: list[str]
          config: dict
          def get_json_schema(self):
              return {"properties": {name: {"title": self.config["loud"]} for name in self.columns}}

      @dataclass
      class RenameCursor:
          declarative_stream: Any
          def should_migrate(self, stream_state):
              return "old" in stream_state
          def migrate(self, stream_state):
              return {self.declarative_stream.incremental_sync.cursor_field: stream_state["old"]}
      """;

  private static final String RULES =
      """
      spec:
        connection_specification: {type: object}
        config_normalization_rules:
          config_migrations:
          - transformations: [{type: CustomConfigTransformation, class_name: components.FindRegion}]
          transformations: [{type: CustomConfigTransformation, class_name: components.Shout}]
          validations:
          - type: DpathValidator
            field_path: [region]
            validation_strategy: {type: CustomValidationStrategy, class_name: components.KnownRegion}
      """;

  @AutoClose private final Workbench bench = new Workbench().components(COMPONENTS);

  @Test
  void migratesTheConfigAndLoadsTheSchemasOfDynamicStreams() {
    bench.api.on("/region", json("{'name': 'eu'}"));
    bench.config("{'legacy': true, 'rate': 1.10, 'reports': [{'name': 'sales', 'of': ['sum']}]}");
    bench.manifest(
        RULES
            + """
            dynamic_streams:
            - stream_template:
                name: report
                $parameters: {found: [{name: total, type: number}]}
                retriever: {requester: {url: API/report}, record_selector: {extractor: {field_path: []}}}
                schema_loader:
                - {type: InlineSchemaLoader, schema: {properties: {id: {type: string}}}}
                - {type: CustomSchemaLoader, class_name: components.Columns, columns: []}
              components_resolver:
                type: ConfigComponentsResolver
                stream_config: {type: StreamConfig, configs_pointer: [reports]}
                components_mapping:
                - {field_path: [name], value: '{{ components_values.name }}'}
                - {field_path: [schema_loader, '1', columns], value: '{{ components_values.of }}'}
            """);

    Result found = bench.run("discover").succeeded();

    assertThat(found.all("control/connectorConfig/config"))
        .map(Result::show)
        .containsExactly("{'rate':1.10,'reports':[{'name':'sales','of':['sum']}],'region':'eu'}");
    assertThat(found.all("catalog/streams/*/name")).containsExactly("sales");
    assertThat(found.all("catalog/streams/*/json_schema/properties"))
        .map(Result::show)
        .containsExactly("{'id':{'type':'string'},'sum':{'title':'EU'}}");
  }

  @Test
  void refusesAConfigInTheValidationsWordsAndAnnouncesNoConfigThatIsUnchanged() {
    bench.stream("", "", "", RULES).config("{'region': 'moon', 'rate': 1.10, 'size': 3}");

    Result read = bench.read();

    assertThat(read.errors())
        .containsExactly(
            "config_error: config.json:1:12: the config has \"moon\" at region, which is not valid: nobody is there");
    assertThat(read.all("control")).isEmpty();
  }

  @Test
  void givesTheSpecWithoutPython() {
    bench.environment.put("HEADWATER_PYTHON", bench.folder.resolve("absent").toString());

    assertThat(bench.stream("", "", "", RULES).run("spec").succeeded().all("spec")).hasSize(1);
  }

  @Test
  void migratesTheStatesOfAStreamAndOfItsParentByTheirDefinitions() {
    bench.api.on("/boards", json("{'id': 1}")).on("/items", json("{'id': 2}"));
    bench.manifest(
        """
        definitions:
          stream: &stream
            state_migrations: [{type: CustomStateMigration, class_name: components.RenameCursor}]
            incremental_sync:
              type: DatetimeBasedCursor
              datetime_format: '%Y-%m-%d'
              start_datetime: '2026-01-01'
              start_time_option: {type: RequestOption, inject_into: request_parameter, field_name: since}
          retriever: &retriever
            requester: {url: 'API/{{ parameters.name }}'}
            record_selector: {extractor: {field_path: []}}
        streams:
        - {<<: *stream, $parameters: {name: items, cursor_field: seen}, retriever: *retriever}
        - <<: *stream
          $parameters: {name: cards, cursor_field: seen}
          retriever:
            <<: *retriever
            requester: {url: 'API/items?board=1'}
            partition_router:
              type: SubstreamPartitionRouter
              parent_stream_configs:
              - parent_key: id
                partition_field: board
                incremental_dependency: true
                stream:
                  <<: *stream
                  type: DeclarativeStream
                  $parameters: {name: boards, cursor_field: changed}
                  retriever: *retriever
        """);
    bench.option(
        "--state",
        "state.json",
        """
        [{"type": "STREAM", "stream": {"stream_descriptor": {"name": "items"},
          "stream_state": {"old": "2026-02-01"}}},
         {"type": "STREAM", "stream": {"stream_descriptor": {"name": "cards"},
          "stream_state": {"state": {"seen": "2026-02-02"}, "parent_state": {"boards": {"old": "2026-02-03"}}}}}]
        """);

    Result read = bench.read().succeeded();

    assertThat(bench.api.targets())
        .containsExactlyInAnyOrder(
            "/items?since=2026-02-01",
            "/boards?since=2026-02-03",
            "/items?board=1&since=2026-02-02");
    assertThat(read.states())
        .contains("{'seen':'2026-02-01'}")
        .anyMatch(state -> state.contains("'parent_state':{'boards':{'changed':'2026-02-03'}}"));
  }
}
