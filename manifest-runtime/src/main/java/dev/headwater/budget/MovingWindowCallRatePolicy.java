package dev.headwater.budget;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.DurationTemplate;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.run.Context;
import dev.headwater.time.Ticker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

@Component("Allows at most a number of calls in any stretch of time of a given length.")
record MovingWindowCallRatePolicy(
    @Field("The limits, all of which hold at once.") List<Rate> rates,
    @Override @Field(value = RatePolicy.MATCHERS, orElse = "[]")
        List<HttpRequestRegexMatcher> matchers)
    implements RatePolicy {
  @Component("A number of calls per interval.")
  record Rate(
      Location location,
      @Field("The calls allowed.") NumberTemplate limit,
      @Field("The interval's length, such as PT1M.") DurationTemplate interval) {}

  @Override
  public RateLimiter open(Context context) {
    List<CallLog> logs = rates.stream().map(rate -> new CallLog(rate, context)).toList();
    Ticker ticker = context.run().ticker();
    return calls -> {
      synchronized (logs) {
        long now = ticker.nanos();
        long wait = logs.stream().mapToLong(log -> log.waitFor(calls, now)).max().orElse(0);
        if (wait == 0) {
          logs.forEach(log -> log.add(calls, now));
        }
        return wait;
      }
    };
  }

  /**
   * The calls of the last interval. A token bucket would need less memory, but lets up to twice the
   * limit through in one interval.
   */
  private static final class CallLog {
    private final Deque<Call> calls = new ArrayDeque<>();
    private final Location location;
    private final long limit;
    private final long interval;
    private long used;

    CallLog(Rate rate, Context context) {
      location = rate.location();
      limit = rate.limit().wholeNumber(context.scope());
      interval = rate.interval().lengthFrom(context.run().now(), context.scope()).toNanos();
    }

    long waitFor(long weight, long now) {
      if (weight > limit) {
        throw RateLimiter.tooHeavy(location, weight, limit);
      }
      while (!calls.isEmpty() && now - calls.getFirst().time() >= interval) {
        used -= calls.removeFirst().weight();
      }
      return used + weight <= limit ? 0 : calls.getFirst().time() + interval - now;
    }

    void add(long weight, long now) {
      calls.addLast(new Call(now, weight));
      used += weight;
    }
  }

  private record Call(long time, long weight) {}
}
