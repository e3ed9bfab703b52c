package dev.headwater.tools.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.headwater.document.Node;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Location;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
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
import java.util.function.Predicate;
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
}
