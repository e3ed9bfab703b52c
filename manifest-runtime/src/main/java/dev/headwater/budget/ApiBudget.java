package dev.headwater.budget;

import dev.headwater.http.Request;
import dev.headwater.http.ResetTimes;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.time.Ticker;
import dev.headwater.value.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rate limits that all of a manifest's requests share. */
@Component(
    name = "HTTPAPIBudget",
    value = "Holds requests back so that they stay within the API's rate limits.")
public record ApiBudget(
    @Field("The limits. A request counts against the first that matches it.")
        List<RatePolicy> policies,
    @Field(
            value = "The header with the epoch second at which the limit resets.",
            orElse = "ratelimit-reset")
        String ratelimitResetHeader,
    @Field(value = "The header with the number of calls left.", orElse = "ratelimit-remaining")
        String ratelimitRemainingHeader,
    @Field(value = "Statuses that mean no calls are left.", orElse = "[429]")
        List<Integer> statusCodesForRatelimitHit) {
  public static final List<Class<?>> COMPONENTS =
      List.of(
          FixedWindowCallRatePolicy.class,
          MovingWindowCallRatePolicy.class,
          UnlimitedCallRatePolicy.class);

  /** All the transports that the result wraps draw on the same limiters. */
  public UnaryOperator<Transport> open(Context context) {
    List<RateLimiter> limiters = policies.stream().map(policy -> policy.open(context)).toList();
    return transport ->
        request -> {
          for (int i = 0; i < policies.size(); i++) {
            long weight = policies.get(i).weightOf(request, context.scope());
            if (weight > 0) {
              return send(transport, request, weight, limiters.get(i), context.run());
            }
          }
          return transport.send(request);
        };
  }

  private Response send(
      Transport transport, Request request, long weight, RateLimiter limiter, Run run)
      throws IOException {
    for (long wait = limiter.take(weight); wait > 0; wait = limiter.take(weight)) {
      run.pause(Duration.ofNanos(wait), "the rate limit in api_budget allows no request yet");
    }
    Response response = transport.send(request);
    BigDecimal left = Values.exactNumber(response.header(ratelimitRemainingHeader));
    if (left == null && statusCodesForRatelimitHit.contains(response.status())) {
      left = BigDecimal.ZERO;
    }
    Double reset =
        ResetTimes.delay(response.header(ratelimitResetHeader), response, run.now().toInstant());
    limiter.correct(
        left == null ? null : left.longValue(), reset == null ? null : Ticker.seconds(reset));
    return response;
  }
}
