package dev.headwater.tools.infer;

import dev.headwater.time.DatetimeFormat;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JSON Schema that fits every value it was given. A sample proves nothing to be never null. */
public final class SchemaInference {
  // Destinations read a date or a date-time in this shape only.
  private static final Pattern ISO_SHAPE =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?(Z|[+-]\\d\\d:?\\d\\d)?)?");
  private static final BigDecimal MAX_EXACT_DOUBLE = BigDecimal.valueOf(1L << 53);

  private enum Text {
    DATE,
    ZONED,
    LOCAL,
    OTHER
  }

  private final Set<String> types = new TreeSet<>();
  private final Set<Text> texts = new HashSet<>();
  private final Map<String, SchemaInference> properties = new LinkedHashMap<>();
  private @Nullable SchemaInference items;
  private boolean beyondDouble;

  public void add(@Nullable Object value) {
    if (value instanceof Map<?, ?>) {
      types.add("object");
      Values.objectOrEmpty(value)
          .forEach(
              (key, inner) ->
                  properties.computeIfAbsent(key, unused -> new SchemaInference()).add(inner));
    } else if (value instanceof List<?> list) {
      types.add("array");
      items = items == null ? new SchemaInference() : items;
      list.forEach(items::add);
    } else if (value instanceof Boolean) {
      types.add("boolean");
    } else if (value instanceof Number number) {
      types.add(Values.isInteger(number) ? "integer" : "number");
      beyondDouble |= isBeyondDouble(number);
    } else if (value != null) {
      types.add("string");
      if (!texts.contains(Text.OTHER)) {
        texts.add(kindOf(value.toString()));
      }
    }
  }

  /** The schema of records, which unlike their fields are never null. */
  public Map<String, @Nullable Object> schema() {
    Map<String, @Nullable Object> schema = Values.objectOf("type", "object");
    schema.put("additionalProperties", true);
    schema.put("properties", describeProperties());
    return schema;
  }

  private Map<String, @Nullable Object> describe() {
    Map<String, @Nullable Object> schema = new LinkedHashMap<>();
    List<String> names = new ArrayList<>(types);
    if (names.contains("number")) {
      names.remove("integer");
    }
    if (names.isEmpty()) {
      return schema;
    }
    String only = names.size() == 1 ? names.get(0) : "";
    names.add("null");
    schema.put("type", names);
    if (beyondDouble && !only.isEmpty()) {
      schema.put("airbyte_type", "big_" + only);
    } else if (only.equals("string") && texts.equals(Set.of(Text.DATE))) {
      schema.put("format", "date");
    } else if (only.equals("string") && texts.size() == 1 && !texts.contains(Text.OTHER)) {
      schema.put("format", "date-time");
      schema.put(
          "airbyte_type",
          texts.contains(Text.ZONED) ? "timestamp_with_timezone" : "timestamp_without_timezone");
    }
    if (!properties.isEmpty()) {
      schema.put("properties", describeProperties());
    }
    if (items != null && !items.types.isEmpty()) {
      schema.put("items", items.describe());
    }
    return schema;
  }

  private Map<String, @Nullable Object> describeProperties() {
    Map<String, @Nullable Object> described = new LinkedHashMap<>();
    properties.forEach((name, property) -> described.put(name, property.describe()));
    return described;
  }

  private static boolean isBeyondDouble(Number number) {
    BigDecimal exact = Values.exactNumber(number);
    if (exact == null) {
      return false;
    } else if (Values.isInteger(number)) {
      return exact.abs().compareTo(MAX_EXACT_DOUBLE) > 0;
    }
    return Double.isInfinite(exact.doubleValue())
        || BigDecimal.valueOf(exact.doubleValue()).compareTo(exact) != 0;
  }

  private static Text kindOf(String text) {
    DatetimeFormat format = ISO_SHAPE.matcher(text).matches() ? DatetimeFormats.of(text) : null;
    if (format == null) {
      return Text.OTHER;
    } else if (!format.pattern().contains("%H")) {
      return Text.DATE;
    }
    return format.hasZone() ? Text.ZONED : Text.LOCAL;
  }
}
