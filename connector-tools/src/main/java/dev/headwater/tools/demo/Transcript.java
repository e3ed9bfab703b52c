package dev.headwater.tools.demo;

import static java.util.stream.Collectors.joining;

import dev.headwater.airbyte.MessageListener;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.Outcome;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.StreamId;
import dev.headwater.time.Ticker;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The messages of one read of the demo manifest. */
record Transcript(List<Message> messages) {
  private static final String MANIFEST = "manifests/demo-shop/manifest.yaml";

  /** Throws a {@link Failure} if the read fails. */
  static Transcript ofRead(DemoShop shop, Ticker ticker, ReadRequest request) {
    Transcript read = new Transcript(new CopyOnWriteArrayList<>());
    // Without the environment, no proxy stands between the read and the shop.
    try (Connector connector =
        Connector.builder(Manifest.load(Documents.parse(DemoShop.manifestText(), MANIFEST)))
            .config((Node.Mapping) Node.of(shop.config(), Location.of("config")))
            .ticker(ticker)
            .listener(new MessageListener(read.messages()::add))
            .build()) {
      if (connector.read(request) != Outcome.COMPLETE) {
        String reasons = read.all(ErrorTrace.class).map(ErrorTrace::message).collect(joining("; "));
        throw Failure.config(null, "the read failed: " + reasons);
      }
    }
    return read;
  }

  <T extends Message> Stream<T> all(Class<T> kind) {
    return messages.stream().filter(kind::isInstance).map(kind::cast);
  }

  List<RecordMessage> records(StreamId stream) {
    return all(RecordMessage.class).filter(record -> record.stream().equals(stream)).toList();
  }

  StateMessage lastState(StreamId stream) {
    return all(StateMessage.class)
        .filter(state -> state.checkpoint().streams().containsKey(stream))
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> Failure.config(null, "the read gave no STATE for " + stream));
  }
}
