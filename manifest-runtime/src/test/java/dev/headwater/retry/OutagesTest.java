package dev.headwater.retry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OutagesTest {
  private static final String THREE_SLICES =
      "partition_router: {type: ListPartitionRouter, cursor_field: n, values: [a, b, c]}";
  private static final String ONE_AT_A_TIME = "concurrency_level: {default_concurrency: 1}";
  private static final Reply OK = Reply.json("{'data':[{'id':1}]}");
  private static final Reply DOWN = Reply.status(503, "");

  @AutoClose final Workbench bench = new Workbench();

  @Test
  void anOutageCostsTheLaterSlicesOfACommandNoRetry() {
    bench.api.on("/items", DOWN, DOWN, DOWN, OK, OK);
    bench.stream("error_handler: {max_retries: 1}", THREE_SLICES, "", ONE_AT_A_TIME);
    assertThat(bench.read().ids()).containsExactly("1", "1");
  }

  @Test
  void anImpatientRunWaitsOnceForAStoppedApi() {
    bench.stream("", THREE_SLICES, "", ONE_AT_A_TIME);
    bench.api.close();
    assertThat(waitsOfAnImpatientRead()).containsExactly(1.0, 2.0, 4.0, 8.0, 16.0);
  }

  @Test
  void anApiThatComesBackIsWaitedForAgain() {
    bench.api.on("/items", DOWN, DOWN, OK, DOWN, OK);
    bench.stream("error_handler: {max_retries: 1}", THREE_SLICES, "", ONE_AT_A_TIME);
    assertThat(waitsOfAnImpatientRead()).containsExactly(1.0, 1.0);
  }

  @Test
  void anErrorOfOneSliceCostsTheNextNoRetry() {
    Reply broken = Reply.status(500, "");
    bench.api.on("/items", broken, broken, broken, OK);
    bench.stream("error_handler: {max_retries: 1}", THREE_SLICES, "", ONE_AT_A_TIME);
    assertThat(waitsOfAnImpatientRead()).containsExactly(1.0, 1.0);
  }

  private List<Double> waitsOfAnImpatientRead() {
    Manifest manifest = bench.load();
    try (Connector connector =
        Connector.builder(manifest).ticker(bench.ticker).impatient().build()) {
      assertThat(connector.read(ReadRequest.ALL)).isEqualTo(Outcome.FAILED);
    }
    return bench.ticker.secondsSlept();
  }
}
