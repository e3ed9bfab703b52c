package dev.headwater.sync.dbt;

import dev.headwater.sync.schedule.Schedule;
import dev.headwater.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How old a stream's last good sync may be before dbt warns, and before it fails. */
public record Freshness(@Nullable Duration warnAfter, @Nullable Duration errorAfter) {
  // The same year every time, so that the same connection gives the same file.
  private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
  private static final Instant END = Instant.parse("2025-01-02T00:00:00Z");
  // It meets every minute of the hour in turn.
  private static final Duration STRIDE = Duration.ofMinutes(61);

  public static Freshness of(@Nullable Duration maxAge, @Nullable Schedule schedule) {
    if (maxAge != null) {
      return new Freshness(null, maxAge);
    } else if (schedule == null) {
      return new Freshness(Duration.ofDays(1), null);
    }
    Duration pause = longestPause(schedule);
    return new Freshness(pause.multipliedBy(2), pause.multipliedBy(4));
  }

  /** A schedule for working hours rests all weekend. Long pauses are found to within an hour. */
  private static Duration longestPause(Schedule schedule) {
    Duration longest = Duration.ZERO;
    Instant from = schedule.next(START);
    do {
      Instant next = schedule.next(from);
      Duration pause = Duration.between(from, next);
      longest = pause.compareTo(longest) > 0 ? pause : longest;
      from = pause.compareTo(STRIDE) < 0 ? from.plus(STRIDE) : next;
    } while (from.isBefore(END));
    return longest.toHours() < 2 ? longest : Duration.ofHours((longest.toMinutes() + 59) / 60);
  }

  Map<String, Object> write() {
    Map<String, Object> limits = new LinkedHashMap<>();
    if (warnAfter != null) {
      limits.put("warn_after", write(warnAfter));
    }
    if (errorAfter != null) {
      limits.put("error_after", write(errorAfter));
    }
    return limits;
  }

  /** dbt counts whole minutes, hours or days. */
  private static Map<String, @Nullable Object> write(Duration age) {
    long minutes = Math.max(1, (age.toSeconds() + 59) / 60);
    int unit = minutes % 1440 == 0 ? 2 : minutes % 60 == 0 ? 1 : 0;
    Map<String, @Nullable Object> limit =
        Values.objectOf("count", minutes / List.of(1, 60, 1440).get(unit));
    limit.put("period", List.of("minute", "hour", "day").get(unit));
    return limit;
  }
}
