package dev.headwater.tools.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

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
import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.MessageWriter;
import dev.headwater.protocol.StreamId;
import dev.headwater.time.Ticker;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two reads of the shop: some of their lines as {@code read} prints them, and what to see in them.
 */
record Tour(DemoShop shop, Ticker ticker, PrintStream out) {
  private static final StreamId ORDERS = StreamId.of("orders");

  void give() {
    say("A demo shop is up at " + shop.url() + ". Reading it with manifests/demo-shop...");
    Transcript first = Transcript.ofRead(shop, ticker, ReadRequest.ALL);
    showFirst(first);
    shop.letTimePass();
    out.println();
    say("Time passes, and orders come in. Reading orders again, from that STATE...");
    Object state = first.lastState(ORDERS).checkpoint().streams().get(ORDERS);
    ReadRequest resumed =
        ReadRequest.ALL
            .withOnly(List.of(ORDERS.name()))
            .withStates(Map.of(ORDERS.name(), Node.of(state, Location.of("state"))));
    showSecond(first, updatedAt(state), Transcript.ofRead(shop, ticker, resumed));
  }

  private void showFirst(Transcript read) {
    Map<StreamId, Long> counts =
        read.all(RecordMessage.class)
            .collect(groupingBy(RecordMessage::stream, TreeMap::new, counting()));
    out.println();
    say(
        counts.entrySet().stream()
            .map(stream -> stream.getValue() + " " + stream.getKey())
            .collect(joining(", ", "It gave ", ". The first RECORD of each:")));
    counts.keySet().forEach(stream -> print(read.records(stream).get(0)));
    show(
        "The shop refused a request with a 429, so the read waited and asked again:",
        read.all(LogMessage.class).toList(),
        log -> log.message().contains("429"));
    say("A STATE says how far the orders have been read:");
    print(read.lastState(ORDERS));
  }

  private void showSecond(Transcript first, String cursor, Transcript second) {
    Set<Object> known =
        first.records(ORDERS).stream().map(order -> order.data().get("id")).collect(toSet());
    Predicate<RecordMessage> seen = order -> known.contains(order.data().get("id"));
    Predicate<RecordMessage> newer = order -> updatedAt(order.data()).compareTo(cursor) > 0;
    List<RecordMessage> orders = second.records(ORDERS);
    out.println();
    say("It gave only " + orders.size() + " orders.");
    show("New:", orders, seen.negate().and(newer));
    show(
        "Late: dated before the STATE, and caught by the manifest's lookback_window:",
        orders,
        seen.or(newer).negate());
    show("Read again, since the reads overlap; a destination merges it by its id:", orders, seen);
    say("The STATE has moved on:");
    print(second.lastState(ORDERS));
  }

  private <T extends Message> void show(String heading, List<T> messages, Predicate<T> wanted) {
    List<T> shown = messages.stream().filter(wanted).toList();
    if (!shown.isEmpty()) {
      say(heading);
      shown.forEach(this::print);
    }
  }

  private static String updatedAt(@Nullable Object object) {
    return String.valueOf(Values.objectOrEmpty(object).get("updated_at"));
  }

  private void print(Message message) {
    out.println(Json.print(MessageWriter.toJson(message)));
  }

  private void say(String narration) {
    out.println("# " + narration);
  }

  /** The messages of one read of the demo manifest. */
  private record Transcript(List<Message> messages) {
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
          String reasons =
              read.all(ErrorTrace.class).map(ErrorTrace::message).collect(joining("; "));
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
}
