package dev.headwater.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SourceTest {
  @AutoClose final Workbench bench = new Workbench();

  private final List<String> events = new ArrayList<>();
  private final Map<String, Map<String, Object>> states = new HashMap<>();
  private final Source.Receiver receiver =
      new Source.Receiver() {
        @Override
        public void record(String stream, Map<String, Object> data) {
          events.add(stream + " " + data);
        }

        @Override
        public void state(String stream, Map<String, Object> state) {
          states.put(stream, state);
        }
      };

  private Source source() {
    bench.stream(
        "authenticator: {type: BearerAuthenticator, api_token: '{{ config.key }}'}",
        "",
        """
        incremental_sync:
          type: IncrementingCountCursor
          cursor_field: id
          start_value: 0
          start_value_option: {inject_into: request_parameter, field_name: after}
        """,
        "");
    return Source.load(bench.folder.resolve("m.yaml"));
  }

  @Test
  void aSecondReadResumesFromTheFirstOnesState() {
    bench.api.on("/items", Reply.json("{'data':[{'id':7,'price':1.50}]}"), Reply.json("{}"));
    Source source = source();
    source.read("key: s3cret", Map.of(), receiver);
    source.read("key: s3cret", Map.copyOf(states), receiver);

    assertThat(events).containsExactly("items {id=7, price=1.50}");
    assertThat(bench.api.targets()).containsExactly("/items?after=0", "/items?after=7");
  }

  @Test
  void aFailedStreamThrowsWithoutTheSecret() {
    bench.api.on("/items", Reply.status(400, "bad s3cret"));

    assertThatThrownBy(() -> source().read("key: s3cret", Map.of(), receiver))
        .isInstanceOf(Source.SourceException.class)
        .hasMessageEndingWith("returned 400: bad ****");
  }
}
