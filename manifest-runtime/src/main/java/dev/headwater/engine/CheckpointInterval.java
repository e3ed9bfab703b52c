package dev.headwater.engine;

import dev.headwater.failure.Failure;
import dev.headwater.time.ShortDurations;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/**
 * How often a long slice saves its page: after so many records or so much time, whichever is first.
 */
public record CheckpointInterval(long records, Duration time) {
  private static final Duration NEVER = ChronoUnit.FOREVER.getDuration();

  public static final CheckpointInterval DEFAULT =
      new CheckpointInterval(Long.MAX_VALUE, Duration.ofMinutes(5));

  /** Reads a count of records, or a duration such as {@code 30s} or {@code PT30S}. */
  public static CheckpointInterval parse(String text) {
    if (text.matches("[0-9]{1,9}")) {
      return new CheckpointInterval(Long.parseLong(text), NEVER);
    }
    Duration time = ShortDurations.parse(text);
    try {
      return new CheckpointInterval(Long.MAX_VALUE, time == null ? Duration.parse(text) : time);
    } catch (DateTimeException malformed) {
      throw Failure.config(
          null,
          "--checkpoint-every takes a number of records or a duration such as 30s or 5m, not \"%s\""
              .formatted(text));
    }
  }

  public boolean hasPassed(long recordsSince, Duration timeSince) {
    return recordsSince >= records || timeSince.compareTo(time) >= 0;
  }
}
