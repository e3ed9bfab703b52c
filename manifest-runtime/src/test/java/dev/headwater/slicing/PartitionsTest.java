package dev.headwater.slicing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PartitionsTest {
  private static final String CURSOR =
      """
      incremental_sync:
        type: DatetimeBasedCursor
        cursor_field: at
        datetime_format: "%d/%m/%Y"
        start_datetime: 01/01/2026
        start_time_option: {inject_into: request_parameter, field_name: from}
      """;
  private static final String PARENTS =
      "- name: shops\n  retriever: {requester: {url: API/shops}, record_selector: {extractor: {field_path: [data]}}}\n";
  private static final String BY_SHOP =
      "{type: SubstreamPartitionRouter, parent_stream_configs: [{stream: '#/streams/1', parent_key: id, partition_field: shop, incremental_dependency: DEPENDS}]}";
  private static final String CHILD = "url: API/items/{{ stream_partition.shop }}";

  @AutoClose final Workbench bench = new Workbench();

  private Workbench children(String stream, boolean dependent, String parent) {
    return bench.stream(
        CHILD,
        "partition_router: " + BY_SHOP.replace("DEPENDS", "" + dependent),
        stream,
        PARENTS + parent.indent(2));
  }

  private static Reply at(String day) {
    return Reply.json("{'data':[{'at':'" + day + "'}]}");
  }

  @Test
  void emptyListOfRoutersInsideAnotherIsRefused() {
    bench.stream(
        CHILD,
        "partition_router: {type: GroupingPartitionRouter, group_size: 2, underlying_partition_router: []}",
        "",
        "");

    assertThat(bench.read().errors())
        .singleElement()
        .asString()
        .startsWith("config_error: m.yaml:")
        .endsWith("a list of routers needs at least one");
  }

  @Test
  void selectedParentIsFetchedOnceAndOnlyANullKeyIsSkipped() {
    bench
        .api
        .on("/shops", Reply.json("{'data':[{'id':0},{'id':null},{'id':1234567890123456789}]}"))
        .on("*", Reply.json("{}"));

    Result result = children("", false, "").read().succeeded();

    assertThat(bench.api.targets())
        .containsExactlyInAnyOrder("/shops", "/items/0", "/items/1234567890123456789");
    assertThat(result.records()).hasSize(3);
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .endsWith("records of shops that have no \"id\" are skipped");
  }

  @Test
  void listOfRoutersIsAProduct() {
    bench.api.on("/items", Reply.json("{}"));
    bench.retriever(
        """
        partition_router:
          - {type: ListPartitionRouter, cursor_field: a, values: [x, y], request_option: {inject_into: request_parameter, field_name: a}}
          - {type: ListPartitionRouter, cursor_field: b, values: "{{ config.b }}", request_option: {inject_into: request_parameter, field_name: b}}
        """);

    bench.config("{'b':[0,1]}").read().succeeded();

    assertThat(bench.api.targets())
        .containsExactlyInAnyOrder(
            "/items?a=x&b=0", "/items?a=x&b=1", "/items?a=y&b=0", "/items?a=y&b=1");
  }

  @Test
  void groupsAndUnionsLeaveOutRepeats() {
    bench.api.on("/items", Reply.json("{}"));
    bench.stream(
        "request_parameters: {ids: \"{{ stream_partition.id | join('+') }}\"}",
        """
        partition_router:
          type: GroupingPartitionRouter
          group_size: 2
          underlying_partition_router:
            type: UnionPartitionRouter
            partition_field: id
            partition_routers:
              - {type: ListPartitionRouter, cursor_field: id, values: [a, b]}
              - {type: ListPartitionRouter, cursor_field: id, values: [b, c]}
        """,
        "",
        "");

    bench.read().succeeded();

    assertThat(bench.api.targets()).containsExactlyInAnyOrder("/items?ids=a+b", "/items?ids=c");
  }

  @Test
  void eachPartitionResumesFromItsOwnCursorAndANewOneFromTheNewest() {
    bench.api.on(
        "/shops",
        Reply.json("{'data':[{'id':1},{'id':2}]}"),
        Reply.json("{'data':[{'id':1},{'id':3}]}"));
    bench
        .api
        .on("/items/1", at("28/01/2026"))
        .on("/items/2", at("03/02/2026"))
        .on("/items/3", Reply.json("{}"));

    Result first = children(CURSOR, false, "").read("--stream", "items").succeeded();
    bench.state(first.lastState()).read("--stream", "items").succeeded();

    assertThat(first.lastState())
        .isEqualTo(
            "{'use_global_cursor':false,'states':[{'partition':{'shop':1,'parent_slice':{}},'cursor':{'at':'28/01/2026'}},"
                + "{'partition':{'shop':2,'parent_slice':{}},'cursor':{'at':'03/02/2026'}}],'state':{'at':'03/02/2026'},'lookback_window':1,'parent_state':{}}");
    // The new partition also looks back over the second that the first read took.
    assertThat(bench.api.targets().subList(4, 6))
        .containsExactlyInAnyOrder("/items/1?from=28/01/2026", "/items/3?from=02/02/2026");
  }

  @Test
  void failedPartitionHoldsTheOverallCursorAndItsParent() {
    bench.api.on(
        "/shops", Reply.json("{'data':[{'id':1,'at':'20/02/2026'},{'id':2,'at':'21/02/2026'}]}"));
    bench.api.on("/items/1", at("10/02/2026")).on("/items/2", Reply.status(400, ""));

    Result result = children(CURSOR, true, CURSOR).read("--stream", "items");

    assertThat(result.lastState())
        .isEqualTo(
            "{'use_global_cursor':false,'states':[{'partition':{'shop':1,'parent_slice':{}},'cursor':{'at':'10/02/2026'}},"
                + "{'partition':{'shop':2,'parent_slice':{}},'cursor':{'at':'01/01/2026'}}],'lookback_window':0,'parent_state':{'shops':{'at':'01/01/2026'}}}");
  }

  @Test
  void failingParentHoldsTheGlobalCursor() {
    bench.api.on("/shops", Reply.json("{'data':[{'id':1},")).on("/items/1", at("10/02/2026"));

    Result result =
        children(CURSOR + "  global_substream_cursor: true", false, "").read("--stream", "items");

    assertThat(result.records()).hasSize(1);
    assertThat(result.states())
        .containsOnly("{'use_global_cursor':true,'lookback_window':0,'parent_state':{}}");
  }

  @Test
  void dependentChildResumesItsParent() {
    bench
        .api
        .on("/shops", Reply.json("{'data':[{'id':1,'at':'20/02/2026'}]}"))
        .on("/items/1", at("10/02/2026"));

    Result first = children(CURSOR, true, CURSOR).read("--stream", "items").succeeded();
    bench.state(first.lastState()).read("--stream", "items").succeeded();

    assertThat(bench.api.targets()).endsWith("/shops?from=20/02/2026", "/items/1?from=10/02/2026");
  }

  @Test
  void legacyStateIsFoundUnderASubstreamRouter() {
    bench.api.on("/shops", Reply.json("{'data':[{'id':7}]}")).on("/items/7", Reply.json("{}"));

    children(CURSOR + "state_migrations: [{type: LegacyToPerPartitionStateMigration}]", false, "")
        .state("{'7':{'at':'15/02/2026'}}")
        .read("--stream", "items")
        .succeeded();

    assertThat(bench.api.targets()).endsWith("/items/7?from=15/02/2026");
  }

  @Test
  void overTenThousandPartitionsShareOneCursor() {
    String saved =
        IntStream.range(0, 10_000)
            .mapToObj(
                id ->
                    "{'partition':{'shop':"
                        + id
                        + ",'parent_slice':{}},'cursor':{'at':'02/01/2026'}}")
            .collect(Collectors.joining(",", "{'states':[", "]}"));
    bench
        .api
        .on("/shops", Reply.json("{'data':[{'id':'new'}]}"))
        .on("/items/new", at("10/02/2026"));

    Result result = children(CURSOR, false, "").state(saved).read("--stream", "items").succeeded();

    assertThat(result.lastState())
        .isEqualTo(
            "{'use_global_cursor':true,'state':{'at':'10/02/2026'},'lookback_window':1,'parent_state':{}}");
  }

  @Test
  @Timeout(60)
  void slicesRunSideBySideUpToTheConcurrencyLevel() {
    Phaser together = new Phaser(3);
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    bench.api.on(
        "/items",
        call -> {
          most.accumulateAndGet(running.incrementAndGet(), Math::max);
          together.arriveAndAwaitAdvance();
          running.decrementAndGet();
          return Reply.json("{}");
        });
    String router =
        "partition_router: {type: ListPartitionRouter, cursor_field: n, values: [a, b, c, d, e, f]}";

    bench.stream("", router, "", "concurrency_level: {default_concurrency: 50, max_concurrency: 3}")
        .read()
        .succeeded();

    assertThat(most).hasValue(3);
  }
}
