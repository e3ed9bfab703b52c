package dev.headwater.recording;

import dev.headwater.engine.Connector;
import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.secret.Secrets;
import dev.headwater.time.VirtualTicker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Answers requests from recorded exchanges, with no network. Equal requests get their answers in
 * the recorded order, and then the last one again.
 */
final class Replay implements Transport {
  private static final int DIFFERENCES_NAMED = 4;
  private static final int MAX_VALUE_LENGTH = 120;

  private final List<RecordedExchange> exchanges;
  private final List<Map<String, String>> recorded;
  private final Map<Map<String, String>, List<Integer>> equal = new HashMap<>();
  private final @Nullable Approximation approximation;
  private final BitSet used = new BitSet();
  private final Redactor redactor = new Redactor();
  private final Secrets secrets;
  private boolean missed;

  /**
   * Hears that a request got the answer of one that differs from it in the values of some parts.
   */
  interface Approximation {
    void made(int exchange, Set<String> parts, RecordedRequest request);
  }

  /**
   * Prepares the answers.
   *
   * @param secrets those of the read that is answered, whose requests are redacted alike
   * @param approximation without one, a request that has no recording fails its stream
   */
  Replay(List<RecordedExchange> exchanges, Secrets secrets, @Nullable Approximation approximation) {
    this.secrets = secrets;
    this.exchanges = exchanges;
    this.approximation = approximation;
    recorded = exchanges.stream().map(exchange -> exchange.request().parts()).toList();
    for (int i = 0; i < recorded.size(); i++) {
      equal.computeIfAbsent(recorded.get(i), unused -> new ArrayList<>()).add(i);
    }
  }

  Connector connect(Connector.Builder connector) {
    return connector
        .secrets(secrets)
        .ticker(new VirtualTicker())
        .transport(this)
        .configIsStandIn()
        .build();
  }

  /** Whether a request had no recording. */
  synchronized boolean hasMissed() {
    return missed;
  }

  synchronized boolean hasUsed(int exchange) {
    return used.get(exchange);
  }

  @Override
  public Response send(Request request) throws IOException {
    return choose(RecordedRequest.of(request)).answer(request);
  }

  private synchronized RecordedExchange choose(RecordedRequest plain) {
    secrets.values().forEach(redactor::add);
    RecordedRequest request = redactor.request(plain);
    Map<String, String> parts = request.parts();
    List<Integer> best = equal.containsKey(parts) ? equal.get(parts) : nearestTo(parts);
    if (best.isEmpty()) {
      missed = true;
      throw Failure.config(null, request + " has no recording; the recorded read sent no request");
    }
    int chosen =
        best.stream().filter(i -> !used.get(i)).findFirst().orElse(best.get(best.size() - 1));
    Map<String, String> theirs = recorded.get(chosen);
    Set<String> differing = differences(parts, theirs);
    forgiveOlderLinks(differing, parts, theirs);
    if (!differing.isEmpty()) {
      if (approximation == null || !parts.keySet().equals(theirs.keySet())) {
        missed = true;
        throw Failure.config(
            null,
            "%s has no recording; the nearest is %s, but %s"
                .formatted(
                    request, exchanges.get(chosen).request(), describe(differing, parts, theirs)));
      }
      approximation.made(chosen, differing, request);
    }
    used.set(chosen);
    return exchanges.get(chosen);
  }

  /**
   * Older recordings followed a next link as it was given: from HTTPS down to HTTP, and with
   * credentials to another server. They also added a list parameter that it already held.
   */
  private void forgiveOlderLinks(
      Set<String> differing, Map<String, String> ours, Map<String, String> theirs) {
    String server = theirs.getOrDefault(RecordedRequest.SERVER, "");
    if (server.replaceFirst("^http:", "https:").equals(ours.get(RecordedRequest.SERVER))) {
      differing.remove(RecordedRequest.SERVER);
    }
    if (!server.equals(recorded.get(0).get(RecordedRequest.SERVER))) {
      differing.removeIf(
          name ->
              !ours.containsKey(name) && theirs.getOrDefault(name, "").contains(Secrets.STAND_IN));
    }
    differing.removeIf(
        name ->
            name.startsWith(RecordedRequest.PARAMETER)
                && repeats(theirs.get(name), ours.get(name)));
  }

  private static boolean repeats(@Nullable String longer, @Nullable String values) {
    return longer != null
        && values != null
        && values.contains(RecordedRequest.AND)
        && longer.startsWith(values + RecordedRequest.AND)
        && values.endsWith(longer.substring(values.length() + RecordedRequest.AND.length()));
  }

  private List<Integer> nearestTo(Map<String, String> parts) {
    TreeMap<Integer, List<Integer>> byDistance = new TreeMap<>();
    for (int i = 0; i < recorded.size(); i++) {
      int distance =
          differences(parts, recorded.get(i)).stream()
              .mapToInt(name -> name.endsWith("of the path") ? 3 : 2)
              .sum();
      byDistance.computeIfAbsent(distance, unused -> new ArrayList<>()).add(i);
    }
    return byDistance.isEmpty() ? List.of() : byDistance.firstEntry().getValue();
  }

  private static Set<String> differences(Map<String, String> ours, Map<String, String> theirs) {
    Set<String> names = new LinkedHashSet<>(ours.keySet());
    names.addAll(theirs.keySet());
    names.removeIf(name -> matches(ours.get(name), theirs.get(name)));
    return names;
  }

  /** A recorded stand-in takes anything, since a signature comes out anew with each key. */
  private static boolean matches(@Nullable String ours, @Nullable String theirs) {
    if (ours == null || theirs == null) {
      return false;
    }
    if (!theirs.contains(Secrets.STAND_IN)) {
      return ours.equals(theirs);
    }
    String[] fixed = theirs.split(Secrets.STAND_IN, -1);
    int reached = ours.startsWith(fixed[0]) ? fixed[0].length() : -1;
    for (int i = 1; i < fixed.length - 1 && reached >= 0; i++) {
      int found = ours.indexOf(fixed[i], reached);
      reached = found < 0 ? -1 : found + fixed[i].length();
    }
    return reached >= 0 && ours.substring(reached).endsWith(fixed[fixed.length - 1]);
  }

  private String describe(
      Set<String> differing, Map<String, String> ours, Map<String, String> theirs) {
    String named =
        differing.stream()
            .limit(DIFFERENCES_NAMED)
            .map(
                name ->
                    "%s was %s and is now %s"
                        .formatted(name, show(theirs.get(name)), show(ours.get(name))))
            .collect(Collectors.joining(", and "));
    return differing.size() > DIFFERENCES_NAMED ? named + ", and more differs" : named;
  }

  private String show(@Nullable String value) {
    return value == null ? "absent" : "\"" + secrets.excerpt(value, MAX_VALUE_LENGTH) + "\"";
  }
}
