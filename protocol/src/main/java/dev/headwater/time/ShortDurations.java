package dev.headwater.time;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Durations as a person types and reads them. */
public final class ShortDurations {
  private static final Pattern FORM = Pattern.compile("([0-9]{1,9})(ms|s|m|h|d)");

  private ShortDurations() {}

  /** Reads {@code 250ms}, {@code 30s}, {@code 5m}, {@code 1h} or {@code 2d}, or returns null. */
  public static @Nullable Duration parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    long amount = Long.parseLong(parts.group(1));
    return switch (parts.group(2)) {
      case "ms" -> Duration.ofMillis(amount);
      case "s" -> Duration.ofSeconds(amount);
      case "m" -> Duration.ofMinutes(amount);
      case "h" -> Duration.ofHours(amount);
      default -> Duration.ofDays(amount);
    };
  }

  /** Prints a rounded duration, such as {@code 1.5 s}, {@code 12 min} or {@code 2.5 h}. */
  public static String print(Duration duration) {
    if (duration.toSeconds() < 100) {
      return String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0);
    }
    return duration.toMinutes() < 100
        ? duration.toMinutes() + " min"
        : String.format(Locale.ROOT, "%.1f h", duration.toMinutes() / 60.0);
  }
}
