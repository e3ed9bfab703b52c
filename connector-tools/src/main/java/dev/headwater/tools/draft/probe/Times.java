package dev.headwater.tools.draft.probe;

import dev.headwater.time.DatetimeFormat;
import dev.headwater.tools.infer.DatetimeFormats;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the times in requests and records. */
final class Times {
  /** A time within a longer text, such as a filter expression. */
  static final Pattern IN_TEXT =
      Pattern.compile(
          "(?<!\\d)(?<!\\d\\.)(\\d{4}[-/]\\d\\d[-/]\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[+-]\\d\\d:?\\d\\d)?)?"
              + "|(?<!\\w)1\\d{9}(\\d{3})?)(?![\\w.:])");

  static final String ISO = "%Y-%m-%dT%H:%M:%SZ";
  static final String HTTP_DATE = "%a, %d %b %Y %H:%M:%S GMT";
  private static final List<DatetimeFormat> RARER =
      Stream.of(
              "%Y-%m-%d %H:%M",
              "%Y/%m/%d %H:%M",
              "%Y-%m-%dT%H:%M",
              "%Y-%m-%dT%H:%MZ",
              "%Y-%m-%d %H:%M:%S %z",
              "%Y/%m/%d %H:%M:%S %z",
              "%Y-%m-%d %H:%M:%S UTC",
              "%a %b %d %H:%M:%S %z %Y",
              "%Y%m%dT%H%M%SZ",
              "%d.%m.%Y")
          .map(DatetimeFormat::of)
          .toList();

  private Times() {}

  static @Nullable String formatOf(@Nullable Object value) {
    DatetimeFormat known = DatetimeFormats.of(value);
    String text = String.valueOf(value);
    if (known != null) {
      return known.pattern();
    } else if (text.matches("1\\d{9}\\.\\d+")) {
      return "%s_as_float";
    } else if (text.matches("1\\d{15}")) {
      return "%epoch_microseconds";
    } else if (text.matches("20\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])")) {
      return DatetimeFormat.of("%Y%m%d").tryParse(text) == null ? null : "%Y%m%d";
    }
    return text.length() > 40 || !text.matches(".*\\d{4}.*")
        ? null
        : RARER.stream()
            .filter(format -> format.tryParse(text) != null)
            .map(DatetimeFormat::pattern)
            .findFirst()
            .orElse(null);
  }

  /** The format that writes other times just as this one is written, but always in UTC. */
  static @Nullable String formatLike(@Nullable Object value) {
    String text = String.valueOf(value);
    String format = text.matches("9\\d{8}") ? "%s" : formatOf(value);
    if (format == null) {
      return null;
    }
    String exact =
        text.matches(".*:\\d\\d\\.\\d{3}(\\D.*)?") ? format.replace("%f", "%_ms") : format;
    return text.matches(".*[+-]\\d\\d:\\d\\d") ? exact.replace("%z", "+00:00") : exact;
  }

  static @Nullable Instant instant(@Nullable Object value) {
    String text = String.valueOf(value);
    String format = text.matches("9\\d{8}") ? "%s" : formatOf(value);
    OffsetDateTime time = format == null ? null : DatetimeFormat.of(format).tryParseInstant(text);
    return time == null ? null : time.toInstant();
  }

  static String print(Instant time, String format) {
    return DatetimeFormat.of(format).formatInstant(time.atOffset(ZoneOffset.UTC));
  }

  /** The time as a request's value, which is a number if the format writes one. */
  static Object value(Instant time, String format) {
    String text = print(time, format);
    return Rows.count(text) >= 0 ? (Object) Rows.count(text) : text;
  }

  static boolean isEpoch(String format) {
    return !format.contains("%Y");
  }

  /** The smallest step that a format shows, down to a millisecond. */
  static Duration unitOf(String format) {
    if (format.matches(".*(%f|ms|micro|float).*")) {
      return Duration.ofMillis(1);
    } else if (format.matches(".*%[sS].*")) {
      return Duration.ofSeconds(1);
    }
    return format.contains("%M") ? Duration.ofMinutes(1) : Duration.ofDays(1);
  }

  /** Whether the API may mean a zone of its own by it. */
  static boolean lacksZone(String format) {
    return !isEpoch(format) && !format.matches(".*(Z|%z|\\+00:00|GMT|UTC).*");
  }
}
