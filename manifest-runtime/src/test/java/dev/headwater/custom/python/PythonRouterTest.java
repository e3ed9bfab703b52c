package dev.headwater.custom.python;

import static dev.headwater.testkit.MockApi.Reply.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Python's start is slow, so each read here has several streams. */
@Tag("full")
class PythonRouterTest {
  private static final String COMPONENTS =
      """
      from dataclasses import dataclass
      from typing import Any
      from airbyte_cdk.sources.declarative.partition_routers import (
          SinglePartitionRouter, SubstreamPartitionRouter)
      from airbyte_cdk.sources.types import StreamSlice

      class Backwards(SubstreamPartitionRouter):
          def stream_slices(self):
              yield from reversed(list(super().stream_slices()))

      class FirstOnly(SubstreamPartitionRouter):
          def stream_slices(self):
              yield next(super().stream_slices())

      class Pages(SinglePartitionRouter):
          def stream_slices(self):
              for number in (1, 2):
                  yield StreamSlice(partition={"n": number}, cursor_slice={"to": number * 10})
          def get_request_headers(self, stream_slice=None, **unused):
              return {"X-Page": f"page {stream_slice['n']}"}

      @dataclass
      class Owners:
          source: Any
          def stream_slices(self):
              for part in self.source.stream_slices(sync_mode=None):
                  for record in self.source.read_records(sync_mode=None, stream_slice=part):
                      yield {"owner": record["owner"], "rate": record["rate"]}

      class Breaks(SinglePartitionRouter):
          def stream_slices(self):
              yield from ({"n": number} for number in (1, 2))
              raise KeyError("third")
      """;

  private static final String DEFINITIONS =
      """
      concurrency_level: {default_concurrency: 1}
      definitions:
        cursor: &cursor
          type: DatetimeBasedCursor
          cursor_field: at
          datetime_format: '%Y-%m-%d'
          start_datetime: '2026-01-01'
          start_time_option: {inject_into: request_parameter, field_name: since}
        boards: &boards
          type: DeclarativeStream
          name: boards
          incremental_sync: *cursor
          retriever:
            requester: {url: API/boards}
            record_selector: {extractor: {field_path: [data]}}
            paginator:
              type: DefaultPaginator
              page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: page}
              pagination_strategy:
                type: CursorPagination
                cursor_value: '{{ response.next }}'
                stop_condition: '{{ not response.next }}'
        parent: &parent
          type: ParentStreamConfig
          stream: *boards
          parent_key: id
          partition_field: board
      streams:
      """;

  @AutoClose private final Workbench bench = new Workbench().components(COMPONENTS);

  PythonRouterTest() {
    bench.api.on(
        "/boards",
        call -> {
          if (call.query("since", "").compareTo("2026-02-01") > 0) {
            return json("{'data': []}");
          }
          return call.query("page") == null
              ? json(
                  "{'data': [{'id': 0, 'at': '2026-01-10', 'owner': 'ann', 'rate': 1.10}], 'next': 2}")
              : json("{'data': [{'id': 7, 'at': '2026-02-02', 'owner': 'bob', 'rate': 2.50}]}");
        });
  }

  private static String stream(String name, String query, String router, String more) {
    return """
        - name: %s
          retriever:
            requester: {url: "API/%s%s"}
            record_selector: {extractor: {field_path: []}}
            partition_router: %s
          %s
        """
        .formatted(name, name, query, router, more);
  }

  private static String dependent(String className) {
    return "{class_name: components.%s, parent_stream_configs: [{<<: *parent, incremental_dependency: true}]}"
        .formatted(className);
  }

  private List<String> targets(String path) {
    return bench.api.targets().stream().filter(target -> target.startsWith(path)).toList();
  }

  @Test
  void givesPartitionsWithTheirFieldsAndOptionsAloneAndInsideOtherRouters() {
    List.of("/cards", "/pairs", "/groups", "/owners", "/broken", "/stock", "/windows")
        .forEach(path -> bench.api.on(path, json("{'id': 1}")));
    bench.manifest(
        DEFINITIONS
            + stream(
                "cards",
                "?owner={{ stream_slice._partition.extra_fields.owner }}",
                "{class_name: components.Backwards, parent_stream_configs: [{<<: *parent, extra_fields: [[owner]],"
                    + " request_option: {inject_into: request_parameter, field_name: board}}]}",
                "")
            + stream(
                "pairs",
                "?kind={{ stream_slice.kind }}&to={{ stream_interval.to }}",
                "[{type: ListPartitionRouter, values: [a], cursor_field: kind}, {class_name: components.Pages}]",
                "")
            + stream(
                "groups",
                "?ids={{ stream_slice.board | join('-') }}",
                "{type: GroupingPartitionRouter, group_size: 5, underlying_partition_router:"
                    + " {class_name: components.Backwards, parent_stream_configs: [*parent]}}",
                "")
            + stream(
                "owners",
                "?who={{ stream_slice.owner }}&rate={{ stream_slice.rate }}",
                "{class_name: components.Owners, source: *boards}",
                "")
            + stream(
                "stock",
                "?board={{ stream_slice.board }}",
                "{class_name: airbyte_cdk.sources.declarative.partition_routers.SubstreamPartitionRouter,"
                    + " parent_stream_configs: [*parent]}",
                "")
            + stream(
                "windows",
                "?to={{ stream_slice.to }}",
                "{class_name: components.Pages}",
                "incremental_sync: *cursor")
            + stream("broken", "?n={{ stream_slice.n }}", "{class_name: components.Breaks}", ""));

    Result read = bench.read();

    assertThat(targets("/cards"))
        .containsExactly("/cards?owner=bob&board=7", "/cards?owner=ann&board=0");
    assertThat(targets("/pairs")).containsExactly("/pairs?kind=a&to=10", "/pairs?kind=a&to=20");
    assertThat(bench.api.calls())
        .filteredOn(call -> call.target().startsWith("/pairs"))
        .extracting(call -> call.headers().get("X-Page"))
        .containsExactly("page 1", "page 2");
    assertThat(targets("/groups")).containsExactly("/groups?ids=7-0");
    assertThat(targets("/owners"))
        .containsExactly("/owners?who=ann&rate=1.10", "/owners?who=bob&rate=2.50");
    assertThat(targets("/stock")).containsExactly("/stock?board=0", "/stock?board=7");
    assertThat(targets("/windows"))
        .containsExactly("/windows?to=10&since=2026-01-01", "/windows?to=20&since=2026-01-01");
    assertThat(targets("/broken")).containsExactly("/broken?n=1", "/broken?n=2");
    assertThat(read.errors())
        .singleElement()
        .asString()
        .contains("components.py:33:", "Breaks", "KeyError: 'third'");
  }

  @Test
  void keepsTheParentsStateBehindUnreadChildrenAndResumes() {
    String cursor = "incremental_sync: *cursor";
    String path = "/{{ stream_slice.board }}";
    bench.api.on("/items/7", json("{'id': 'b', 'at': '2026-02-02'}"));
    bench.api.on("/items/0", Reply.status(400, "no"), json("{'id': 'a', 'at': '2026-01-10'}"));
    bench.api.on("/first/0", json("{'id': 'f', 'at': '2026-01-10'}"));
    bench.manifest(
        DEFINITIONS
            + stream("items", path, dependent("Backwards"), cursor)
            + stream("first", path, dependent("FirstOnly"), cursor));
    bench.state("{'states': [], 'parent_state': {'boards': {'at': '2026-01-05'}}}");

    Result failed = bench.read("--stream", "items");

    assertThat(failed.ids()).containsExactly("b");
    assertThat(failed.errors()).singleElement().asString().contains("400");
    assertThat(failed.states())
        .isNotEmpty()
        .allMatch(state -> state.contains("'parent_state':{'boards':{'at':'2026-01-05'}}"));

    bench.api.takeCalls();
    Result resumed = bench.state(failed.lastState()).read().succeeded();

    assertThat(resumed.ids()).containsExactlyInAnyOrder("a", "b", "f");
    assertThat(bench.api.targets())
        .contains(
            "/boards?since=2026-01-05", "/items/7?since=2026-02-02", "/items/0?since=2026-01-01");
    assertThat(parentState(resumed, "items")).isEqualTo("{'boards':{'at':'2026-02-02'}}");
    assertThat(parentState(resumed, "first")).isEqualTo("{'boards':{'at':'2026-01-01'}}");
  }

  @Test
  void readsNoMoreOfTheParentThanALimitedReadNeeds() {
    bench.api.on("/owners", json("{'id': 1}"));
    bench.manifest(
        DEFINITIONS + stream("owners", "", "{class_name: components.Owners, source: *boards}", ""));

    Result read = bench.read("--limit", "1");

    assertThat(read.ids()).containsExactly("1");
    assertThat(read.errors()).isEmpty();
    assertThat(bench.api.targets()).startsWith("/boards?since=2026-01-01", "/owners");
  }

  private static String parentState(Result read, String stream) {
    return read.all("state/stream").stream()
        .map(Result::show)
        .filter(state -> state.contains("'name':'" + stream + "'"))
        .reduce((earlier, later) -> later)
        .orElseThrow()
        .replaceAll(".*'parent_state':(.*)}}", "$1");
  }
}
