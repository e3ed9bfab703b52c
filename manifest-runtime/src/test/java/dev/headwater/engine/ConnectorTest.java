package dev.headwater.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ConnectorTest {
  private static final String SPEC =
      """
      spec:
        connection_specification:
          type: object
          properties: {key: {type: string, pattern: "^sk_", airbyte_secret: true}}
      """;

  @AutoClose final Workbench bench = new Workbench();
  private final List<String> heard = new CopyOnWriteArrayList<>();

  @Test
  void listenersHearEachEventInTheOrderOfTheirAdding() {
    try (Connector connector = builder().listener(noting("a")).listener(noting("b")).build()) {
      assertThat(connector.read(ReadRequest.ALL)).isEqualTo(Outcome.COMPLETE);
    }

    assertThat(heard).containsExactly("a1", "b1", "a2", "b2");
  }

  @Test
  void theGivenSecretsKnowTheConfigsBeforeAnyCommand() {
    Secrets secrets = new Secrets();

    builder().config(config("key: sk_0123456789")).secrets(secrets).build().close();

    assertThat(secrets.mask("sent sk_0123456789")).isEqualTo("sent " + Secrets.MASK);
  }

  @Test
  void onlyAStandInNeedNotFitTheSpec() {
    Connector.Builder builder = builder().config(config("key: stand-in"));

    try (Connector real = builder.build();
        Connector standIn = builder.configIsStandIn().build()) {
      assertThatThrownBy(() -> real.read(ReadRequest.ALL)).isInstanceOf(Failure.class);
      assertThat(standIn.read(ReadRequest.ALL)).isEqualTo(Outcome.COMPLETE);
    }
  }

  private Connector.Builder builder() {
    bench.api.on("/items", Reply.json("{'data': [{'id': 1}, {'id': 2}]}"));
    bench.stream("", "", "", SPEC);
    return Connector.builder(bench.load());
  }

  private Listener noting(String name) {
    return new Listener() {
      @Override
      public void record(String stream, Map<String, Object> data) {
        heard.add(name + data.get("id"));
      }
    };
  }

  private static Node.Mapping config(String yaml) {
    return (Node.Mapping) Documents.parse(yaml, "config");
  }
}
