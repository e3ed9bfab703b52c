package dev.headwater.budget;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.DurationTemplate;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

@Component("Allows a number of calls, then waits for the period to end or the API's reset time.")
record FixedWindowCallRatePolicy(
    Location location,
    @Field("The window's length, such as PT1H.") DurationTemplate period,
    @Field("The calls allowed in one window.") int callLimit,
    @Override @Field(value = RatePolicy.MATCHERS, orElse = "[]")
        List<HttpRequestRegexMatcher> matchers)
    implements RatePolicy {
  @Override
  public RateLimiter open(Context context) {
    Ticker ticker = context.run().ticker();
    long length = period.lengthFrom(context.run().now(), context.scope()).toNanos();
    return new RateLimiter() {
      private long end = ticker.nanos();
      private long used;

      @Override
      public synchronized long take(long calls) {
        if (calls > callLimit) {
          throw RateLimiter.tooHeavy(location, calls, callLimit);
        }
        long now = ticker.nanos();
        if (now - end >= 0) {
          end = now + length;
          used = 0;
        }
        if (used + calls > callLimit) {
          return end - now;
        }
        used += calls;
        return 0;
      }

      @Override
      public synchronized void correct(@Nullable Long callsLeft, @Nullable Duration resetIn) {
        if (callsLeft != null) {
          used = Math.max(used, callLimit - callsLeft);
        }
        if (resetIn != null) {
          end = ticker.nanos() + TimeUnit.NANOSECONDS.convert(resetIn);
        }
      }
    };
  }
}
