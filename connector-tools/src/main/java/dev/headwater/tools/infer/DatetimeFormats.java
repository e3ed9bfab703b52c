package dev.headwater.tools.infer;

import dev.headwater.time.DatetimeFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the format in which values write a time. */
public final class DatetimeFormats {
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

  private DatetimeFormats() {}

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

  /** The top-level fields that hold nothing but times and nulls, with the formats that they use. */
  public static Map<String, List<String>> byField(List<Map<String, @Nullable Object>> records) {
    Map<String, List<String>> formats = new LinkedHashMap<>();
    Set<String> others = new HashSet<>();
    for (Map<String, @Nullable Object> record : records) {
      record.forEach(
          (field, value) -> {
            if (value != null && !others.contains(field)) {
              DatetimeFormat format = of(value);
              List<String> seen = formats.computeIfAbsent(field, unused -> new ArrayList<>());
              if (format == null) {
                others.add(field);
              } else if (!seen.contains(format.pattern())) {
                seen.add(format.pattern());
              }
            }
          });
    }
    formats.keySet().removeAll(others);
    return formats;
  }
}
