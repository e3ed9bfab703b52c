package dev.headwater.http;

import dev.headwater.time.IsoDatetimes;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** Reads the ways in which APIs say when to ask again. A number's size tells its unit. */
public final class ResetTimes {
  private static final double FIRST_EPOCH_SECOND = 1e9;
  private static final double FIRST_EPOCH_MILLISECOND = 1e12;

  private ResetTimes() {}

  /** Epoch seconds or milliseconds, an HTTP date or ISO 8601. Null for anything else. */
  public static @Nullable Instant instant(@Nullable Object value) {
    BigDecimal number = Values.exactNumber(value);
    if (number != null) {
      double time = number.doubleValue();
      return Instant.ofEpochMilli((long) (time < FIRST_EPOCH_MILLISECOND ? time * 1000 : time));
    }
    if (!(value instanceof String text)) {
      return null;
    }
    try {
      return IsoDatetimes.parse(text).toInstant();
    } catch (DateTimeException notIso) {
      return new Headers.Builder().addUnsafeNonAscii("Date", text).build().getInstant("Date");
    }
  }

  /** The seconds until the {@link #instant} that a response names, or null if it is none. */
  public static @Nullable Double secondsUntil(
      @Nullable String text, Response response, Instant now) {
    Instant reset = instant(text);
    if (reset == null) {
      return null;
    }
    // Measured by the server's own clock, a date is right also when ours is wrong.
    Instant sent = Values.exactNumber(text) == null ? response.headers().getInstant("Date") : null;
    Duration wait = Duration.between(sent != null && sent.isBefore(reset) ? sent : now, reset);
    return wait.getSeconds() + wait.getNano() / 1e9;
  }

  /** The same, but a small number counts seconds from now. */
  public static @Nullable Double delay(@Nullable String text, Response response, Instant now) {
    BigDecimal number = Values.exactNumber(text);
    if (number != null && number.doubleValue() < FIRST_EPOCH_SECOND) {
      return number.doubleValue();
    }
    return secondsUntil(text, response, now);
  }
}
