package dev.headwater.tools.infer;

import dev.headwater.time.CommonFormats;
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
  private DatetimeFormats() {}

  public static @Nullable DatetimeFormat of(@Nullable Object value) {
    return CommonFormats.of(value);
  }

  /** The format to add for a value. Null if it is no time, or one of the declared reads it. */
  public static @Nullable String missingFor(String value, List<String> declared) {
    DatetimeFormat format = of(value);
    boolean read =
        declared.stream().anyMatch(one -> DatetimeFormat.of(one).tryParse(value) != null);
    return format == null || read ? null : format.pattern();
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
