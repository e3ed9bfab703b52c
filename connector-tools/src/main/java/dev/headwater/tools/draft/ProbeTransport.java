package dev.headwater.tools.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.http.Body;
import dev.headwater.http.Request;
import dev.headwater.http.ResetTimes;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.run.Exchange;
import dev.headwater.time.Ticker;
import dev.headwater.tools.draft.probe.Page;
import dev.headwater.value.Json;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a draft's reads and the API. It keeps to the budget, answers a repeated request
 * from memory, and ends a read at an error status where the engine would retry.
 */
final class ProbeTransport implements Transport {
  static final int MAX_RESPONSE_MB = 8;
  private static final Duration MAX_WAITING = Duration.ofSeconds(15);
  private static final Duration MAX_DURATION = Duration.ofSeconds(60);

  private final Transport network;
  private final Ticker ticker;
  private final Consumer<Probe> listener;
  private final int maxProbes;
  private final Map<List<Object>, Page> answers = new HashMap<>();
  private final Set<List<Object>> askedInThisRead = new HashSet<>();
  private final long start;
  private int sent;
  private int rateLimits;
  private Duration waited = Duration.ZERO;
  private String purpose = "";
  private @Nullable String stopped;
  private @Nullable Page latest;
  private @Nullable Exception fault;
  private boolean tooLarge;
  private boolean answered;

  ProbeTransport(Transport network, int maxProbes, Consumer<Probe> listener, Ticker ticker) {
    this.network = network;
    this.maxProbes = maxProbes;
    this.listener = listener;
    this.ticker = ticker;
    start = ticker.nanos();
  }

  synchronized void beginRead(String newPurpose) {
    purpose = newPurpose;
    latest = null;
    askedInThisRead.clear();
  }

  /** The answer to the read's latest request, or null if that got none. */
  synchronized @Nullable Page latest() {
    return latest;
  }

  /** Why a request got no response, if one did not. */
  synchronized @Nullable Exception fault() {
    return fault;
  }

  synchronized boolean wasTooLarge() {
    return tooLarge;
  }

  /** The user's own request does not count. */
  synchronized int probesLeft() {
    return stopped == null ? maxProbes + 1 - Math.max(1, sent) : 0;
  }

  synchronized String whyStopped() {
    if (stopped == null && probesLeft() > 0 && fault != null) {
      return "a probe got no response";
    }
    String spent =
        maxProbes == 0
            ? "probing is turned off"
            : "the limit of " + maxProbes + " probes left none for it";
    return Objects.requireNonNullElse(stopped, spent);
  }

  /** Sends nothing further. The reason is a clause, and the first one given stays. */
  synchronized void stop(String reason) {
    stopped = Objects.requireNonNullElse(stopped, reason);
  }

  /** Lets go of the answers, which a draft that is kept does not need. */
  synchronized void close() {
    answers.clear();
    latest = null;
  }

  @Override
  public Response send(Request request) {
    List<Object> key = keyOf(request);
    Page page = recall(key);
    if (page == null) {
      page = fetch(request);
      while (isRateLimit(page) && waitOut(page)) {
        page = fetch(request);
      }
    }
    keep(key, page);
    if (page.status() >= 400) {
      throw new Cancelled();
    }
    return new Response(request, page.status(), page.headers(), Body.of(page.text()));
  }

  /** A scroll API answers the same request with one page after another. */
  private synchronized @Nullable Page recall(List<Object> key) {
    latest = null;
    return askedInThisRead.add(key) ? answers.get(key) : null;
  }

  private synchronized void keep(List<Object> key, Page page) {
    answers.putIfAbsent(key, page);
    // A rate limit says nothing about the request, so only the user's own has it as its answer.
    latest = isRateLimit(page) && answered ? null : page;
    answered |= page.status() / 100 != 3;
  }

  private synchronized int admit() {
    if (ticker.since(start).compareTo(MAX_DURATION) > 0) {
      stop("probing had taken over " + MAX_DURATION.toSeconds() + " seconds");
    }
    // Until the user's own request has an answer, its redirects are a part of it.
    if (!answered && rateLimits == 0) {
      sent = 1;
      return 0;
    } else if (probesLeft() <= 0) {
      throw new Cancelled();
    }
    return sent++;
  }

  private Page fetch(Request request) {
    int number = admit();
    long sentAt = ticker.nanos();
    try (Response response = network.send(request)) {
      listener.accept(
          new Probe(number, purpose, new Exchange(request, response, "", ticker.since(sentAt))));
      return new Page(request, response.status(), response.headers(), textOf(response), List.of());
    } catch (IOException | Failure | Cancelled broken) {
      giveUp(broken);
      if (number > 0) {
        listener.accept(
            new Probe(
                number, purpose, new Exchange(request, null, "no response", ticker.since(sentAt))));
      }
      throw new Cancelled();
    }
  }

  private synchronized void giveUp(Exception broken) {
    // A server may drop the connection over one parameter that it does not expect.
    if (fault != null || !(broken instanceof IOException)) {
      stop("probing was stopped");
    }
    fault = broken;
  }

  /** Empty if the body is too large or is no text. */
  private synchronized String textOf(Response response) {
    if (response.body().bytes().size() > MAX_RESPONSE_MB << 20) {
      tooLarge = true;
      stop("a response had more than " + MAX_RESPONSE_MB + " MB");
      return "";
    }
    try (InputStream text = response.body().utf8().open()) {
      return new String(text.readAllBytes(), UTF_8);
    } catch (IOException notText) {
      return "";
    }
  }

  private static boolean isRateLimit(Page page) {
    boolean isSpent = "0".equals(page.headers().get("X-RateLimit-Remaining"));
    return page.status() == 429
        || (page.status() >= 400 && page.headers().get("Retry-After") != null)
        || (page.status() == 403 && isSpent);
  }

  /** Waits as long as the API asks, unless that is too long. Returns whether to ask again. */
  private boolean waitOut(Page page) {
    Response response = new Response(page.request(), page.status(), page.headers(), Body.of(""));
    Double asked = ResetTimes.delay(page.headers().get("Retry-After"), response, Instant.now());
    Duration wait = Ticker.seconds(asked == null ? Math.scalb(2.0, rateLimits) : asked);
    rateLimits++;
    waited = waited.plus(wait);
    if (waited.compareTo(MAX_WAITING) > 0
        || probesLeft() == 0
        || (asked == null && page.status() != 429)) {
      stop("the API asked for fewer requests");
      return false;
    }
    ticker.sleep(wait, "the API answered " + page.status());
    return true;
  }

  /** Equal for requests that differ only in the order of their parts. */
  private static List<Object> keyOf(Request request) {
    Map<String, Object> query = new TreeMap<>();
    request
        .url()
        .queryParameterNames()
        .forEach(name -> query.put(name, request.url().queryParameterValues(name)));
    Object body;
    try {
      body =
          request.body().startsWith("{")
              ? Json.parse(request.body())
              : Set.copyOf(Arrays.asList(request.body().split("&", -1)));
    } catch (JsonProcessingException notJson) {
      body = request.body();
    }
    return Arrays.asList(
        request.method(),
        request.url().newBuilder().query(null).build(),
        query,
        request.headers().toMultimap(),
        body);
  }
}
