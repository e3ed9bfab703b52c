package dev.headwater.auth;

import dev.headwater.decoding.Decoder;
import dev.headwater.decoding.UnreadableResponse;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.http.Urls;
import dev.headwater.protocol.Message.Level;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.NamedValues;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.time.Ticker;
import dev.headwater.tokens.TokenPool;
import dev.headwater.tokens.TokenPool.Balance;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import okhttp3.Headers;
import org.apache.commons.lang3.ObjectUtils;

/** Gives every request a token that has a call left, and waits when none has. */
final class PooledCredentials implements Credentials {
  private static final Duration MIN_WAIT = Duration.ofSeconds(5);
  private static final double MAX_PACING_SECONDS = 10;

  private final RateLimitedMultipleTokenAuthenticator spec;
  private final List<String> headerValues;
  private final TokenPool pool;

  PooledCredentials(
      RateLimitedMultipleTokenAuthenticator spec, List<String> tokens, TokenPool pool) {
    this.spec = spec;
    this.pool = pool;
    this.headerValues =
        tokens.stream().map(token -> (spec.authMethod() + " " + token).strip()).toList();
  }

  /** The token depends on the finished request, so {@link #around} adds it. */
  @Override
  public void addTo(RequestParts parts, Context context) {}

  @Override
  public Transport around(Transport transport, Context context) {
    return request -> {
      TokenQuota quota = spec.quotaFor(request);
      int token = acquire(quota.name(), context);
      RequestParts parts = new RequestParts();
      parts.add(InjectInto.HEADER, spec.header(), headerValues.get(token), spec.location());
      Headers added = parts.build("GET", Urls.PLACEHOLDER, spec.location()).headers();
      Response response =
          transport.send(
              request.withHeaders(
                  request.headers().newBuilder().removeAll(spec.header()).addAll(added).build()));
      synchronized (pool) {
        pool.correct(token, quota.name(), known -> quota.corrected(known, response));
      }
      return response;
    };
  }

  @Override
  public boolean hasSpareFor(Request limited) {
    String quota = spec.quotaFor(limited).name();
    int token = headerValues.indexOf(limited.headers().get(spec.header()));
    synchronized (pool) {
      return token >= 0 && pool.isSpent(token, quota) && !pool.areAllSpent(quota);
    }
  }

  private int acquire(String quota, Context context) {
    Run run = context.run();
    long start = run.ticker().nanos();
    for (boolean waited = false; ; waited = true) {
      int token = -1;
      Duration pause;
      synchronized (pool) {
        if (!pool.isFilled() || (waited && pool.areAllSpent(quota))) {
          pool.fill(headerValues.stream().map(value -> fetchBalances(value, context)).toList());
        }
        if (pool.areAllSpent(quota)) {
          pause = untilReset(quota, run.ticker().since(start), context);
        } else {
          token = pool.take(quota);
          pause = pacing(token, quota, run);
        }
      }
      if (!pause.isZero()) {
        run.pause(pause, "the tokens are short of their quota \"" + quota + "\"");
      }
      if (token >= 0) {
        return token;
      }
    }
  }

  /**
   * Once every token is down to its reserve, a call waits for its share of the time that the quota
   * still has to last. The read then slows down instead of falling silent.
   */
  private Duration pacing(int token, String quota, Run run) {
    boolean low = pool.areAllDownTo(quota, spec.budgetMinReserve(), spec.budgetReserveFraction());
    long left = low ? pool.callsLeft(quota) : 0;
    if (left == 0) {
      return Duration.ZERO;
    }
    Duration untilReset = Duration.between(run.now().toInstant(), pool.resetOf(token, quota));
    return Ticker.seconds(Math.min((double) untilReset.toSeconds() / left, MAX_PACING_SECONDS));
  }

  private Duration untilReset(String quota, Duration waited, Context context) {
    OffsetDateTime now = context.run().now();
    Instant reset = pool.earliestReset(quota);
    Duration needed = Duration.between(now.toInstant(), reset);
    Duration allowed = spec.maxWaitTime().lengthFrom(now, context.scope()).minus(waited);
    String problem = "every token has spent its quota \"" + quota + "\" until " + reset;
    if (allowed.compareTo(Duration.ZERO) <= 0 || needed.compareTo(allowed) >= 0) {
      throw new Failure(
          Failure.Kind.TRANSIENT_ERROR,
          spec.location(),
          problem + ", and max_wait_time does not allow the wait");
    }
    context.log(Level.INFO, spec.location() + ": " + problem + "; waiting");
    return ObjectUtils.min(ObjectUtils.max(needed, MIN_WAIT), allowed);
  }

  private Map<String, Balance> fetchBalances(String headerValue, Context context) {
    RateLimitedMultipleTokenAuthenticator.QuotaStatusSource source = spec.quotaStatusSource();
    Location location = source.location();
    RequestParts parts = new RequestParts();
    parts.addAll(
        InjectInto.HEADER,
        NamedValues.verbatim(source.requestHeaders(), context.scope()),
        location);
    parts.add(InjectInto.HEADER, spec.header(), headerValue, location);
    Map<String, Balance> quotas = new HashMap<>();
    String url = source.url().text(context.scope());
    List<Integer> unavailable = source.unavailableStatusCodes();
    try (Response response =
        TokenCalls.send(source.httpMethod().name(), url, parts, unavailable, context, location)) {
      if (unavailable.contains(response.status())) {
        return quotas;
      }
      boolean denied = response.status() == 401 || response.status() == 403;
      Failure.Kind kind = denied ? Failure.Kind.CONFIG_ERROR : Failure.Kind.SYSTEM_ERROR;
      TokenCalls.requireOk(response, kind, context, location);
      try {
        Object status = Decoder.json().view(response.body());
        spec.quotas().forEach(quota -> quotas.put(quota.name(), quota.balanceIn(status)));
      } catch (IOException unreadable) {
        throw new UnreadableResponse(location, response, unreadable, context.run().secrets());
      }
    }
    return quotas;
  }
}
