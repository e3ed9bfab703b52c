package dev.headwater.custom.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.value.Values;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Filters, transformations and normalizations. Each test starts Python once, for many streams. */
@Tag("full")
class PythonRecordsTest {
  private static final String COMPONENTS =
      """
      from dataclasses import dataclass

      import requests
      from airbyte_cdk.sources.declarative.extractors import RecordFilter
      from airbyte_cdk.sources.declarative.transformations import RecordTransformation
      from airbyte_cdk.sources.utils.transform import TransformConfig, TypeTransformer

      class Breaks(RecordTransformation):
          def transform(self, record, **_):
              record["inverse"] = 1 // (record["id"] - 3)

      @dataclass
      class Mark(RecordTransformation):
          letter: str
          def transform(self, record, config=None, stream_state=None, stream_slice=None):
              record["trail"] = record.get("trail", "") + self.letter

      class Sees(RecordTransformation):
          def transform(self, record, config, stream_state, stream_slice):
              record["saw"] = [config["shop"], stream_state, stream_slice.partition]
              record["moved"] = [record.pop("price")]

      class Returns(RecordTransformation):
          def transform(self, record, **_):
              return {"id": 0}

      class Replaces(RecordTransformation):
          def transform(self, record, **_):
              key = record["id"]
              record.clear()
              record["id"] = key

      class Fetches(RecordTransformation):
          def transform(self, record, **_):
              record.update(requests.get(f"API/detail?of={record['id']}").json())

      class Prefixes(RecordTransformation):
          def transform(self, properties, config):
              for name in list(properties):
                  properties[config["shop"] + name] = properties.pop(name)

      class Newest(RecordFilter):
          def filter_records(self, records, stream_state, stream_slice=None, next_page_token=None):
              records = list(records)
              return [{"id": max(r["id"] for r in records), "of": len(records)}] if records else []

      class Unseen(RecordFilter):
          def __post_init__(self, parameters):
              self.seen = set()
          def filter_records(self, records, **_):
              for record in records:
                  if record and record["id"] not in self.seen:
                      self.seen.add(record["id"])
                      yield record

      class Careless(RecordFilter):
          def filter_records(self, records, **_):
              try:
                  yield from records
              except ZeroDivisionError:
                  pass

      class Shows(RecordTransformation):
          def transform(self, record, **_):
              record["shown"] = repr(record["x"])

      class Shouts(TypeTransformer):
          def __init__(self):
              super().__init__(TransformConfig.CustomSchemaNormalization)
              self.registerCustomTransform(
                  lambda value, schema: value.upper() if schema.get("format") == "loud" else value)
      """;

  @AutoClose final Workbench bench = new Workbench();

  private Workbench streams(String yaml) {
    return bench
        .components(COMPONENTS)
        .config("{'shop': 's_'}")
        .manifest("streams:\n" + yaml.replaceAll("py:(\\w+)", "class_name: components.$1"));
  }

  static List<String> rows(Result result, String stream) {
    return result.all("record").stream()
        .map(Values::objectOrEmpty)
        .filter(record -> stream.equals(record.get("stream")))
        .map(record -> Result.show(record.get("data")))
        .toList();
  }

  private static Reply ids(int count, String padding) {
    return Reply.json(
        IntStream.rangeClosed(1, count)
            .mapToObj(id -> "{'id':" + id + padding + "}")
            .collect(Collectors.joining(",", "[", "]")));
  }

  @Test
  void stepsRunInTheirOrderAndKeepDigits() {
    bench.api.on("/two", ids(2, ""));
    bench.api.on("/large", ids(3000, ",'text':'" + "x".repeat(1000) + "'"));
    bench.api.on("/repeats", Reply.json("{'data': [{'id': 1}, null, {'id': 1}, {'id': 2}]}"));
    bench.api.on("/fields", Reply.json("{'f': [{'n': 'a'}, {'n': 'b'}]}"));
    bench.api.on(
        "/digits",
        Reply.json(
            "{'price': 1.10, 'n': [123456789012345678901234567890, 0.12345678901234567890123, 1E+2]}"));
    Result result =
        streams(
                """
                - name: ordered
                  retriever:
                    requester: {url: API/two}
                    record_selector:
                      extractor: {field_path: []}
                      record_filter: {condition: "{{ record.id == 2 and not record.trail }}"}
                      schema_normalization: {py:Shouts}
                  schema_loader: {type: InlineSchemaLoader, schema: {properties: {trail: {type: string, format: loud}}}}
                  transformations:
                  - {py:Mark, letter: a}
                  - {py:Mark, letter: b}
                  - {type: AddFields, fields: [{path: [trail], value: "{{ record.trail }}c"}]}
                  - {py:Mark, $parameters: {letter: d}}
                  - {py:Returns}
                - name: digits
                  retriever:
                    requester: {url: API/digits}
                    record_selector: {extractor: {field_path: []}}
                    partition_router: {type: ListPartitionRouter, cursor_field: region, values: [eu]}
                  transformations: [{py:Sees}]
                - name: deleted
                  retriever: {requester: {url: API/two}, record_selector: {extractor: {field_path: []}}}
                  transformations: [{type: MarkDeleted, condition: "{{ record.id == 2 }}"}, {py:Replaces}]
                - name: large
                  retriever: {requester: {url: API/large}, record_selector: {extractor: {field_path: []}}}
                  transformations: [{py:Replaces}]
                - name: whole_page
                  retriever:
                    requester: {url: API/large}
                    record_selector: {extractor: {field_path: []}, record_filter: {py:Newest}}
                  transformations: [{py:Mark, letter: a}]
                - &parent
                  name: parent
                  retriever:
                    requester: {url: API/repeats}
                    record_selector: {extractor: {field_path: [data]}, record_filter: {py:Unseen}}
                - name: child
                  retriever:
                    requester: {url: API/fields}
                    record_selector: {extractor: {field_path: [f, "0"]}}
                    partition_router:
                      type: SubstreamPartitionRouter
                      parent_stream_configs: [{stream: *parent, parent_key: id, partition_field: of}]
                  transformations: [{type: AddFields, fields: [{path: [n], value: "{{ stream_slice.of }}"}]}]
                """)
            .read()
            .succeeded();

    assertThat(rows(result, "ordered")).containsExactly("{'id':2,'trail':'ABCD'}");
    assertThat(rows(result, "digits"))
        .containsExactly(
            "{'n':[123456789012345678901234567890,0.12345678901234567890123,1E+2],"
                + "'saw':['s_',{},{'region':'eu'}],'moved':[1.10]}");
    assertThat(rows(result, "deleted"))
        .containsExactly("{'id':1}", "{'id':2,'_ab_cdc_deleted_at':'2026-03-01T12:00:00Z'}");
    assertThat(rows(result, "large"))
        .isEqualTo(IntStream.rangeClosed(1, 3000).mapToObj(id -> "{'id':" + id + "}").toList());
    assertThat(rows(result, "whole_page")).containsExactly("{'id':3000,'of':3000,'trail':'a'}");
    assertThat(rows(result, "parent")).containsExactly("{'id':1}", "{'id':2}");
    assertThat(rows(result, "child")).containsExactlyInAnyOrder("{'n':1}", "{'n':2}");
    assertThat(result.warnings())
        .containsExactly(
            "What Returns.transform returns or yields is ignored, as in Airbyte's runtime;"
                + " only its changes to the record that it is given count");
  }

  @Test
  void aFaultInMidPageNamesItsClassAndNoStatePassesIt() {
    bench.api.on("/five", ids(5, ",'at':'2026-02-01'"));
    bench.api.on("/infinite", Reply.json("{'x': [NaN, -Infinity]}"));
    bench.api.on("/cut", Reply.json("[{'id': 1}, {'id': 2}, {'id"));
    Result result =
        streams(
                """
                - name: broken
                  retriever: {requester: {url: API/five}, record_selector: {extractor: {field_path: []}}}
                  incremental_sync:
                    {type: DatetimeBasedCursor, cursor_field: at, datetime_format: "%Y-%m-%d", start_datetime: "2026-01-01"}
                  transformations: [{py:Mark, letter: a}, {py:Breaks}, {py:Replaces}]
                - name: caught
                  retriever:
                    requester: {url: API/five}
                    record_selector:
                      {extractor: {field_path: []}, record_filter: {py:Careless}, transform_before_filtering: true}
                  transformations: [{py:Breaks}]
                - name: infinite
                  retriever: {requester: {url: API/infinite}, record_selector: {extractor: {field_path: []}}}
                  transformations: [{py:Shows}]
                - name: cut
                  retriever: {requester: {url: API/cut}, record_selector: {extractor: {field_path: []}}}
                  transformations: [{py:Replaces}]
                """)
            .read();

    assertThat(rows(result, "broken")).containsExactly("{'id':1}", "{'id':2}");
    assertThat(rows(result, "cut")).containsExactly("{'id':1}", "{'id':2}");
    assertThat(result.errors())
        .anySatisfy(
            error ->
                assertThat(error)
                    .contains(
                        "components.py:10:", " Breaks (m.yaml:6:", "failed: ZeroDivisionError"))
        .anySatisfy(error -> assertThat(error).contains("the JSON is cut off"));
    assertThat(result.states()).noneMatch(state -> state.contains("2026-02"));
    assertThat(result.all("trace/error/stream_descriptor/name")).contains("caught");
    assertThat(rows(result, "infinite")).containsExactly("{'x':[null,null],'shown':'[nan, -inf]'}");
    assertThat(result.warnings()).anyMatch(text -> text.contains("\"x\" holds NaN or Infinity"));
  }

  @Test
  void aCheckSendsOnlyTheRequestsOfItsFirstRecord() {
    bench.api.on("/five", ids(5, "")).on("/detail", Reply.json("{'more': true}"));
    Result result =
        streams(
                """
                - name: items
                  retriever: {requester: {url: API/five}, record_selector: {extractor: {field_path: []}}}
                  transformations: [{py:Fetches}]
                check: {type: CheckStream, stream_names: [items]}
                """)
            .run("check");

    assertThat(result.all("connectionStatus/status")).containsExactly("SUCCEEDED");
    assertThat(bench.api.targets()).containsExactly("/five", "/detail?of=1");
  }

  @Test
  void aSchemaIsFilteredAndTransformed() {
    bench.api.on("/fields", Reply.json("{'f': [{'n': 'a'}, {'n': 'b'}]}"));
    Result result =
        streams(
                """
                - name: items
                  retriever: {requester: {url: API/items}, record_selector: {extractor: {field_path: []}}}
                  schema_loader:
                    type: DynamicSchemaLoader
                    retriever: {requester: {url: API/fields}, record_selector: {extractor: {field_path: []}}}
                    schema_type_identifier: {schema_pointer: [f], key_pointer: [n]}
                    schema_filter:
                      class_name: airbyte_cdk.sources.declarative.extractors.RecordFilter
                      condition: "{{ 'a' not in record }}"
                    schema_transformations: [{py:Prefixes}]
                """)
            .run("discover")
            .succeeded();

    assertThat(Values.objectOrEmpty(result.all("catalog/streams/0/json_schema/properties").get(0)))
        .containsOnlyKeys("s_b");
  }
}
