package dev.headwater.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.Node;
import dev.headwater.engine.Connector;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.ReadRequest;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Spool;
import dev.headwater.http.TempFile;
import dev.headwater.run.Broadcast;
import dev.headwater.run.Environment;
import dev.headwater.run.Exchange;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Json;
import dev.headwater.value.Scalars;
import java.io.IOException;
import java.io.UncheckedIOException;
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
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import okhttp3.Cookie;
import okhttp3.Headers;
import okhttp3.HttpUrl;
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
  private static final Pattern TOKEN_LIKE = Pattern.compile("[\\w+/=.~-]{20,}");
  private static final Pattern SCHEME = Pattern.compile("^[A-Za-z]+ +(?=\\S+$)");

  private final Manifest manifest;
  private final Node.Mapping config;
  private final Instant now;
  private final TempFile bodies = TempFile.create();
  private final List<RecordedExchange> exchanges = new ArrayList<>();
  private final BitSet logins = new BitSet();
  private final Redactor redactor = new Redactor();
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

  /** The environment to read in. Its clock stands still, or no replay could ask for the same. */
  public Environment attachTo(Environment plain) {
    return new Environment(
        Clock.fixed(now, ZoneOffset.UTC),
        plain.ticker(),
        plain.transport(),
        new Broadcast(plain.listener(), this));
  }

  public synchronized boolean isEmpty() {
    return exchanges.isEmpty();
  }

  @Override
  public synchronized void exchanged(Origin origin, Exchange exchange) {
    Asked request = Asked.of(exchange.request());
    addCredentialsLeftOutOf(exchange.request());
    Response response = exchange.response();
    logins.set(exchanges.size(), origin.purpose() == Origin.Purpose.AUTHENTICATION);
    if (response == null) {
      exchanges.add(
          new RecordedExchange(request, 0, Headers.of(), () -> new byte[0], exchange.problem()));
      return;
    }
    for (Cookie cookie : Cookie.parseAll(exchange.request().url(), response.headers())) {
      addIfDistinctive(cookie.value());
    }
    Headers.Builder headers = response.headers().newBuilder();
    DROPPED_HEADERS.forEach(headers::removeAll);
    exchanges.add(
        new RecordedExchange(
            request, response.status(), headers.build(), keep(response.body().bytes()), ""));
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
    findUnmarkedSecrets();
    Recording draft = redacted(request, unused -> true);
    Set<String> derived = ConcurrentHashMap.newKeySet();
    List<RecordedExchange> real = List.copyOf(exchanges);
    Replay rehearsal =
        new Replay(
            draft.exchanges(),
            (exchange, parts, rehearsed) ->
                derived.addAll(derivedIn(real.get(exchange).request(), parts, rehearsed)));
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
    Results results = recording.replay(manifest);
    RecordingFolder.write(folder, recording, results, manifestFile);
    for (Map.Entry<String, Integer> real : new TreeMap<>(recordCounts).entrySet()) {
      Results.StreamResult replayed = results.streams().get(real.getKey());
      int count = replayed == null ? 0 : replayed.records().size();
      if (count != real.getValue()) {
        return "without its secrets, the recording gives %d of the %d records of %s%s"
            .formatted(
                count,
                real.getValue(),
                real.getKey(),
                results.errors().isEmpty() ? "" : ": " + results.errors().get(0));
      }
    }
    for (String stream : results.streams().keySet()) {
      if (results.hasFailed(stream) && !failedStreams.contains(stream)) {
        return "without its secrets, the recording fails%s: %s"
            .formatted(stream.isEmpty() ? "" : " in " + stream, results.errors().get(0));
      }
    }
    return null;
  }

  @Override
  public void close() {
    bodies.close();
  }

  private Supplier<byte[]> keep(Spool body) {
    long size = body.size();
    try {
      long start = bodies.append(body.open());
      return () -> {
        try {
          return Bodies.readWhole(bodies.read(start, size));
        } catch (IOException impossible) {
          throw new UncheckedIOException(impossible);
        }
      };
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** A recorded request lacks these, but the config that they came from would not. */
  private void addCredentialsLeftOutOf(Request request) {
    addIfDistinctive(request.url().username());
    redactor.add(request.url().password());
    for (String cookies : request.headers().values("Cookie")) {
      for (String cookie : cookies.split(";", -1)) {
        addIfDistinctive(cookie.substring(cookie.indexOf('=') + 1).strip());
      }
    }
  }

  private void findUnmarkedSecrets() {
    Scalars.forEach(config.value(), this::addIfNamedSecret);
    for (int i = 0; i < exchanges.size(); i++) {
      RecordedExchange exchange = exchanges.get(i);
      exchange.request().parts().forEach(this::addIfNamedSecret);
      exchange.headers().forEach(header -> addIfNamedSecret(header.getFirst(), header.getSecond()));
      if (logins.get(i)) {
        Scalars.forEach(
            Redactor.parsed(new String(exchange.body().get(), UTF_8)), this::addIfNamedSecret);
      }
    }
  }

  private void addIfNamedSecret(String name, Object value) {
    if (value instanceof String text && SecretNames.looksSecret(name)) {
      addIfDistinctive(SCHEME.matcher(text).replaceFirst(""));
    }
  }

  private void addIfDistinctive(String secret) {
    if (secret.length() >= Secrets.DISTINCTIVE_LENGTH) {
      redactor.add(secret);
    }
  }

  private static List<String> derivedIn(Asked real, Set<String> differing, Asked rehearsed) {
    List<String> derived = new ArrayList<>();
    Map<String, String> realParts = real.parts();
    for (String part : differing) {
      String value = realParts.getOrDefault(part, "");
      String other = rehearsed.parts().getOrDefault(part, "");
      derived.add(value);
      TOKEN_LIKE
          .matcher(value)
          .results()
          .map(token -> token.group())
          .filter(token -> !other.contains(token))
          .forEach(derived::add);
    }
    return derived;
  }

  private Recording redacted(ReadRequest request, IntPredicate kept) {
    Location place = Location.of(RecordingFolder.INDEX);
    Map<String, @Nullable Object> inputs = config.value();
    inputs.keySet().removeIf(key -> key.startsWith("__injected_"));
    Map<String, Node> states = new TreeMap<>(request.states());
    states.replaceAll((stream, state) -> Node.of(redactor.value(state.value()), place));
    List<RecordedExchange> redacted =
        IntStream.range(0, exchanges.size()).filter(kept).mapToObj(this::redacted).toList();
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
        new ReadRequest(request.catalog(), request.only(), states, request.limits()),
        redacted);
  }

  private RecordedExchange redacted(int index) {
    RecordedExchange real = exchanges.get(index);
    boolean login = logins.get(index) && real.status() < 400;
    Headers.Builder headers = new Headers.Builder();
    real.headers()
        .forEach(
            header ->
                headers.addUnsafeNonAscii(header.getFirst(), redactor.text(header.getSecond())));
    UnaryOperator<String> edit = login ? this::redactLogin : redactor::text;
    return new RecordedExchange(
        real.request().redacted(redactor),
        real.status(),
        headers.build(),
        () -> Bodies.edit(real.body().get(), real.charset(), edit),
        redactor.text(real.problem()));
  }

  /** A login's response may hold more tokens than the manifest uses, under any name. */
  private String redactLogin(String body) {
    String known = redactor.text(body);
    Object json = Redactor.parsed(known);
    return json == null
        ? TOKEN_LIKE.matcher(known).replaceAll(Secrets.STAND_IN)
        : Json.print(
            Scalars.map(
                json,
                (name, leaf) ->
                    leaf instanceof String text
                            && !SecretNames.isRecordedOfLogin(name)
                            && !text.matches("[0-9]{1,7}")
                        ? Secrets.STAND_IN
                        : leaf));
  }
}
