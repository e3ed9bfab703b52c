package dev.headwater.auth;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.budget.HttpRequestRegexMatcher;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.ResetTimes;
import dev.headwater.http.Response;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.tokens.TokenPool.Balance;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Component("One of the allowances that an API gives each token.")
record TokenQuota(
    Location location,
    @Field("The quota's name, for messages.") String name,
    @Field("The keys that lead to the calls left, in the status response.")
        List<String> remainingPath,
    @Field(
            "The keys that lead to the time of the reset, in epoch seconds or milliseconds or as a date.")
        List<String> resetPath,
    @Field(
            value =
                "The keys that lead to the full allowance. By default it is the calls left at the start.",
            orElse = "[]")
        List<String> limitPath,
    @Field(
            value = "The requests that draw on this quota. With none, it takes all the others.",
            orElse = "[]")
        List<HttpRequestRegexMatcher> matchers,
    @Field(value = "The header in which any response gives the calls left.", orElse = "")
        String remainingHeader,
    @Field(value = "The header in which it gives the time of the reset.", orElse = "")
        String resetHeader,
    @Field(value = "The header in which it gives the full allowance.", orElse = "")
        String limitHeader,
    @Field(
            value =
                "Statuses that mean the quota is spent, unless remaining_header says otherwise.",
            orElse = "[]")
        List<Integer> exhaustionStatusCodes) {
  // How far the resets reported for one window may differ.
  private static final Duration SKEW = Duration.ofMinutes(1);

  Balance balanceIn(@Nullable Object status) {
    long remaining = require(status, remainingPath, TokenQuota::count);
    return new Balance(
        remaining,
        limitPath.isEmpty() ? remaining : require(status, limitPath, TokenQuota::count),
        require(status, resetPath, ResetTimes::instant));
  }

  /** Responses arrive out of order, so within one window they can only lower the count. */
  Balance corrected(Balance known, Response response) {
    boolean refused = exhaustionStatusCodes.contains(response.status());
    Long stated = count(response.header(remainingHeader));
    Long remaining = stated == null && refused ? Long.valueOf(0) : stated;
    Instant reset =
        requireNonNullElse(ResetTimes.instant(response.header(resetHeader)), known.reset());
    Long statedLimit = count(response.header(limitHeader));
    long limit =
        statedLimit != null && statedLimit > 0 && !reset.isBefore(known.reset())
            ? statedLimit
            : known.limit();
    if (reset.isAfter(known.reset())) {
      return new Balance(remaining == null ? limit : remaining, limit, reset);
    }
    boolean current = refused || !reset.isBefore(known.reset().minus(SKEW));
    return new Balance(
        remaining != null && current ? Math.min(remaining, known.remaining()) : known.remaining(),
        limit,
        known.reset());
  }

  private <T> T require(
      @Nullable Object status, List<String> path, Function<@Nullable Object, @Nullable T> read) {
    T value = read.apply(FieldPath.of(path).first(status));
    if (value == null) {
      throw Failure.system(location, "the quota status response has no usable value at " + path);
    }
    return value;
  }

  private static @Nullable Long count(@Nullable Object value) {
    BigDecimal number = Values.exactNumber(value);
    return number == null ? null : (long) number.doubleValue();
  }
}
