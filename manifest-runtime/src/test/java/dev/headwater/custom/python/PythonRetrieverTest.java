package dev.headwater.custom.python;

import static dev.headwater.testkit.MockApi.Reply.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class PythonRetrieverTest {
  private static final String COMPONENTS =
      """
      from dataclasses import dataclass
      from typing import Any
      try:
          from airbyte_cdk.legacy.sources.declarative.incremental import DatetimeBasedCursor
      except ImportError:
          from airbyte_cdk.sources.declarative.incremental import DatetimeBasedCursor
      from airbyte_cdk.sources.declarative.retrievers import SimpleRetriever

      class Shouting(SimpleRetriever):
          def read_records(self, records_schema, stream_slice=None):
              for record in super().read_records(records_schema, stream_slice):
                  yield {**record, "shelf": record["shelf"].upper(), "key": self.primary_key}

      @dataclass
      class Counting:
          name: str
          request_options_provider: Any
          def read_records(self, records_schema, stream_slice=None):
              record = self.request_options_provider.get_request_params(stream_slice=stream_slice)
              for record["n"] in range(2500):
                  yield record

      class Ranged(DatetimeBasedCursor):
          def get_request_params(self, stream_slice=None, **unused):
              return {"range": f"{stream_slice['start_time']}..{stream_slice['end_time']}"}

      class Skipping(DatetimeBasedCursor):
          def stream_slices(self):
              return []
      """;

  private static final String ITEMS =
      """
      concurrency_level: {default_concurrency: 1}
      definitions:
        cursor: &cursor
          cursor_field: at
          datetime_format: '%Y-%m-%d'
          start_datetime: '2026-02-01'
        plain: &plain
          requester: {url: API/plain}
          record_selector: {extractor: {field_path: []}}
      streams:
      - name: items
        primary_key: id
        incremental_sync: {<<: *cursor, type: DatetimeBasedCursor}
        transformations:
        - type: AddFields
          fields:
          - {path: [shelf], value: '{{ stream_partition.shelf }}'}
          - {path: [copy], value: '{{ record.price }}'}
        retriever:
          class_name: components.Shouting
          partition_router: {type: ListPartitionRouter, values: [a, b], cursor_field: shelf}
          requester: {type: HttpRequester, url: 'API/items/{{ stream_partition.shelf }}'}
          record_selector:
            type: RecordSelector
            extractor: {type: DpathExtractor, field_path: [data]}
            record_filter: {type: RecordFilter, condition: '{{ record.id != 0 }}'}
          paginator:
            type: DefaultPaginator
            $parameters: {url_base: API}
            page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: page}
            pagination_strategy:
              type: CursorPagination
              cursor_value: '{{ response.next }}'
              stop_condition: '{{ not response.next }}'
      """;

  @AutoClose private final Workbench bench = new Workbench().components(COMPONENTS);

  PythonRetrieverTest() {
    bench.api.on(
        "/items/a",
        json("{'data': [{'id': 0}, {'id': 1, 'at': '2026-02-03', 'price': 1.10}], 'next': 2}"),
        json("{'data': [{'id': 2, 'at': '2026-02-04', 'price': 0.12345678901234567890}]}"));
    bench.api.on(
        "/items/b",
        json("{'data': [{'id': 3, 'at': '2026-02-09', 'price': 3}], 'next': 2}"),
        Reply.status(200, "<html>Down for maintenance</html>"));
    bench.api.on("/plain", json("{'at': '2026-02-20'}"));
  }

  @Test
  void readsThroughItsOwnPartsWithTheStreamsRouterTransformationsAndCursor() {
    Result read = bench.manifest(ITEMS).read();

    assertThat(read.records())
        .containsExactly(
            "{'id':1,'at':'2026-02-03','price':1.10,'shelf':'A','copy':1.10,'key':'id'}",
            "{'id':2,'at':'2026-02-04','price':0.12345678901234567890,'shelf':'A','copy':0.12345678901234567890,'key':'id'}",
            "{'id':3,'at':'2026-02-09','price':3,'shelf':'B','copy':3,'key':'id'}");
    assertThat(bench.api.targets())
        .containsExactly("/items/a", "/items/a?page=2", "/items/b", "/items/b?page=2");
    assertThat(read.errors()).singleElement().asString().contains("Shouting", "JSON");
    assertThat(read.lastState())
        .contains(
            "{'partition':{'shelf':'a'},'cursor':{'at':'2026-02-04'}}",
            "{'partition':{'shelf':'b'},'cursor':{'at':'2026-02-01'}}");
    assertThat(read.warnings()).isEmpty();
  }

  @Test
  void stopsAtTheLimitOfAReadBeforeTheNextRequest() {
    Result read = bench.manifest(ITEMS).read("--limit", "1");

    assertThat(read.ids()).containsExactly("1");
    assertThat(read.errors()).isEmpty();
    assertThat(bench.api.targets()).containsExactly("/items/a");
  }

  @Test
  void warnsOfANumberThatJsonCannotSpell() {
    bench.api.on("/odd", json("{'data': [{'id': 1, 'price': NaN}]}"));

    Result read = bench.manifest(ITEMS.replace("items/{{ stream_partition.shelf }}", "odd")).read();

    assertThat(read.warnings()).anyMatch(text -> text.contains("\"price\" holds NaN"));
  }

  @Test
  void runsARetrieverOfItsOwnMakeAndCursorsThatOnlyChangeTheRequest() {
    bench.manifest(
        ITEMS.substring(0, ITEMS.indexOf("- name: items"))
            + """
            - name: counted
              transformations: [{type: RemoveFields, field_pointers: [[n]]}]
              retriever:
                class_name: components.Counting
                partition_router:
                  type: ListPartitionRouter
                  values: [a]
                  cursor_field: shelf
                  request_option: {inject_into: request_parameter, field_name: shelf}
            - name: skipping
              retriever: *plain
              incremental_sync: {<<: *cursor, class_name: components.Skipping}
            - name: opaque
              retriever: *plain
              incremental_sync: {class_name: components.Ranged, cursor_field: at}
            - name: ranged
              retriever: *plain
              incremental_sync:
                <<: *cursor
                type: CustomIncrementalSync
                class_name: components.Ranged
                step: P20D
                cursor_granularity: P1D
            """);

    Result read = bench.read();

    assertThat(read.all("record/data/n")).hasSize(2500).doesNotHaveDuplicates();
    assertThat(read.records()).contains("{'shelf':'a','n':2499}");
    assertThat(read.warnings())
        .anyMatch(text -> text.contains("Counting does not apply the transformations of counted"));
    assertThat(bench.api.targets())
        .containsExactly(
            "/plain?range=2026-02-01..2026-02-20", "/plain?range=2026-02-21..2026-03-01");
    assertThat(read.lastState()).isEqualTo("{'at':'2026-02-20'}");
    assertThat(read.errors())
        .hasSize(2)
        .anyMatch(text -> text.contains("Ranged has no \"datetime_format\""))
        .anyMatch(text -> text.contains("Skipping overrides stream_slices. Headwater keeps"));
  }
}
