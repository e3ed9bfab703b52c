package dev.headwater.time;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The formats in which APIs commonly write times. */
public final class CommonFormats {
  private static final List<DatetimeFormat> KNOWN =
      List.of(
              "%Y-%m-%dT%H:%M:%SZ",
              "%Y-%m-%dT%H:%M:%S.%fZ",
              "%Y-%m-%dT%H:%M:%S%z",
              "%Y-%m-%dT%H:%M:%S.%f%z",
              "%Y-%m-%dT%H:%M:%S",
              "%Y-%m-%dT%H:%M:%S.%f",
              "%Y-%m-%d %H:%M:%S",
              "%Y-%m-%d %H:%M:%S.%f",
              "%Y-%m-%d %H:%M:%S%z",
              "%Y-%m-%d %H:%M:%S.%f%z",
              "%Y-%m-%d",
              "%Y/%m/%d %H:%M:%S",
              "%Y/%m/%d",
              "%a, %d %b %Y %H:%M:%S %z",
              "%a, %d %b %Y %H:%M:%S GMT")
          .stream()
          .map(DatetimeFormat::of)
          .toList();

  /** The coarsest comes first. */
  public static final List<String> EPOCH_UNITS =
      List.of("%s", "%s_as_float", "%ms", "%epoch_microseconds");

  private CommonFormats() {}

  /** Whether both are epoch units, and the first would read the other's times as days of 1970. */
  public static boolean isFiner(String format, String other) {
    return EPOCH_UNITS.contains(other) && EPOCH_UNITS.indexOf(format) > EPOCH_UNITS.indexOf(other);
  }

  /** A number counts only if it lies between the years 2001 and 2033. */
  public static @Nullable DatetimeFormat of(@Nullable Object value) {
    String text = String.valueOf(value);
    if (text.matches("1[0-9]{9}([0-9]{3})?")) {
      return DatetimeFormat.of(text.length() == 10 ? "%s" : "%ms");
    }
    return !(value instanceof String) || text.length() > 40
        ? null
        : KNOWN.stream().filter(format -> format.tryParse(text) != null).findFirst().orElse(null);
  }
}
