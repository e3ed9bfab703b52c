package dev.headwater.recording;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Location;
import dev.headwater.http.Response;
import dev.headwater.http.Spool;
import dev.headwater.http.TempFile;
import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Listens to a read, and makes a recording of it afterwards. */
public final class Recorder implements Listener, AutoCloseable {
  // The transport has undone what these describe, and cookies are credentials.
  private static final List<String> DROPPED_HEADERS =
      List.of(
          "Content-Length",
          "Content-Encoding",
          "Transfer-Encoding",
          "Connection",
          "Keep-Alive",
          "Set-Cookie");

  private final Manifest manifest;
  private final Node.Mapping config;
  private final Instant now;
  private final TempFile bodies = TempFile.create();
  private final List<RecordedExchange> exchanges = new ArrayList<>();
  private final BitSet logins = new BitSet();
  private final Redactor redactor = new Redactor();
  private final UnmarkedSecrets unmarked = new UnmarkedSecrets(redactor);
  private final Map<String, Integer> recordCounts = new ConcurrentHashMap<>();
  private final Set<String> failedStreams = ConcurrentHashMap.newKeySet();

  public Recorder(Manifest manifest, Node.Mapping config, Clock clock) {
    this.manifest = manifest;
    this.config = config;
    this.now = clock.instant().truncatedTo(ChronoUnit.MICROS);
  }

  /** Joins a connector, and stops its clock, or no replay could ask for the same. */
  public Connector.Builder attachTo(Connector.Builder connector) {
    return connector.clock(Clock.fixed(now, ZoneOffset.UTC)).listener(this);
  }

  public synchronized boolean isEmpty() {
    return exchanges.isEmpty();
  }

  @Override
  public synchronized void exchanged(Origin origin, Exchange exchange) {
    RecordedRequest request = RecordedRequest.of(exchange.request());
    unmarked.findLeftOut(exchange);
    Response response = exchange.response();
    logins.set(exchanges.size(), origin.purpose() == Origin.Purpose.AUTHENTICATION);
    if (response == null) {
      exchanges.add(
          new RecordedExchange(request, 0, Headers.of(), () -> new byte[0], exchange.problem()));
      return;
    }
    Headers.Builder headers = response.headers().newBuilder();
    DROPPED_HEADERS.forEach(headers::removeAll);
    Spool kept = bodies.append(response.body().bytes());
    Supplier<byte[]> body = () -> Uncheck.get(() -> RecordedBodies.readWhole(kept.open()));
    exchanges.add(new RecordedExchange(request, response.status(), headers.build(), body, ""));
  }

  @Override
  public void record(String stream, Map<String, @Nullable Object> data) {
    recordCounts.merge(stream, 1, Integer::sum);
  }

  @Override
  public void failed(String stream, Problem problem) {
    failedStreams.add(stream);
  }

  /**
   * The recording, whose bodies can be read until this is closed.
   *
   * <p>What a template or a plug-in derives from a secret, such as a signature, is found by
   * rehearsal: the read is repeated with stand-ins, and whatever then differs in a request is
   * redacted too. An exchange that the rehearsal does not reach is left out.
   */
  public synchronized Recording finish(ReadRequest request, Secrets secrets) {
    secrets.values().forEach(redactor::add);
    unmarked.findByName(config.value());
    for (int i = 0; i < exchanges.size(); i++) {
      unmarked.findByName(exchanges.get(i), logins.get(i));
    }
    Recording draft = redacted(request, unused -> true);
    Set<String> derived = ConcurrentHashMap.newKeySet();
    List<RecordedExchange> real = List.copyOf(exchanges);
    Replay rehearsal =
        new Replay(
            draft.exchanges(),
            new Secrets(),
            (exchange, parts, rehearsed) ->
                derived.addAll(
                    UnmarkedSecrets.derivedIn(real.get(exchange).request(), parts, rehearsed)));
    draft.replay(manifest, rehearsal);
    derived.forEach(redactor::add);
    return redacted(request, rehearsal::hasUsed);
  }

  /**
   * Saves a recording with what its replay gives. The replay knows no secret, so it can show none.
   *
   * @return how that falls short of the real read, if it does
   */
  public @Nullable String save(Recording recording, Path folder, @Nullable Path manifestFile) {
    ReadOutput output = recording.replay(manifest);
    RecordingFolder.write(folder, recording, output, manifestFile);
    for (Map.Entry<String, Integer> real : new TreeMap<>(recordCounts).entrySet()) {
      ReadOutput.StreamOutput replayed = output.streams().get(real.getKey());
      int count = replayed == null ? 0 : replayed.records().size();
      if (count != real.getValue()) {
        return "without its secrets, the recording gives %d of the %d records of %s%s"
            .formatted(
                count,
                real.getValue(),
                real.getKey(),
                output.errors().isEmpty() ? "" : ": " + output.errors().get(0));
      }
    }
    for (String stream : output.streams().keySet()) {
      if (output.hasFailed(stream) && !failedStreams.contains(stream)) {
        return "without its secrets, the recording fails%s: %s"
            .formatted(stream.isEmpty() ? "" : " in " + stream, output.errors().get(0));
      }
    }
    return null;
  }

  @Override
  public void close() {
    bodies.close();
  }

  private Recording redacted(ReadRequest request, IntPredicate kept) {
    Location place = Location.of(RecordingFolder.INDEX);
    Map<String, @Nullable Object> inputs = config.value();
    inputs.keySet().removeIf(key -> key.startsWith("__injected_"));
    Map<String, Node> states = new TreeMap<>(request.states());
    states.replaceAll((stream, state) -> Node.of(redactor.value(state.value()), place));
    List<RecordedExchange> redacted =
        IntStream.range(0, exchanges.size())
            .filter(kept)
            .mapToObj(i -> redactor.exchange(exchanges.get(i), logins.get(i)))
            .toList();
    String hosts =
        redacted.stream()
            .map(exchange -> HttpUrl.parse(exchange.request().url()))
            .filter(Objects::nonNull)
            .map(HttpUrl::host)
            .distinct()
            .collect(Collectors.joining(", "));
    return new Recording(
        hosts.isEmpty() ? "Recorded with no request." : "Recorded from " + hosts + ".",
        now,
        (Node.Mapping) Node.of(redactor.value(inputs), place),
        ReadRequest.ALL
            .withCatalog(request.catalog())
            .withOnly(request.only())
            .withStates(states)
            .withLimits(request.limits()),
        redacted);
  }
}
