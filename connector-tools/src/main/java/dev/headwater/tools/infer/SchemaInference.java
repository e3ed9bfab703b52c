package dev.headwater.tools.infer;

import dev.headwater.time.DatetimeFormat;
import dev.headwater.tools.lint.Spelling;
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

  /** A manifest reads this key as a reference wherever it is, so no schema there can declare it. */
  static final String REFERENCE = "$ref";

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

  /** The schema of one field's values. */
  static Map<String, @Nullable Object> schemaOf(String name, List<@Nullable Object> values) {
    SchemaInference inference = new SchemaInference();
    values.forEach(inference::add);
    return inference.describe(name);
  }

  /** A value's type in JSON Schema. */
  static String typeOf(@Nullable Object value) {
    if (value == null) {
      return "null";
    } else if (value instanceof Map<?, ?>) {
      return "object";
    } else if (value instanceof List<?>) {
      return "array";
    } else if (value instanceof Number) {
      return Values.isInteger(value) ? "integer" : "number";
    }
    return value instanceof Boolean ? "boolean" : "string";
  }

  public void add(@Nullable Object value) {
    if (value == null) {
      return;
    }
    types.add(typeOf(value));
    if (value instanceof Map<?, ?>) {
      Values.objectOrEmpty(value)
          .forEach(
              (key, inner) ->
                  properties.computeIfAbsent(key, unused -> new SchemaInference()).add(inner));
    } else if (value instanceof List<?> list) {
      items = items == null ? new SchemaInference() : items;
      list.forEach(items::add);
    } else if (value instanceof Number number) {
      beyondDouble |= isBeyondDouble(number);
    } else if (!(value instanceof Boolean) && !texts.contains(Text.OTHER)) {
      texts.add(kindOf(value.toString()));
    }
  }

  /** The schema of records, which unlike their fields are never null. */
  public Map<String, @Nullable Object> schema() {
    Map<String, @Nullable Object> schema = Values.objectOf("type", "object");
    schema.put("additionalProperties", true);
    schema.put("properties", describeProperties());
    return schema;
  }

  private Map<String, @Nullable Object> describe(String name) {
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
    boolean exact = beyondDouble || (only.equals("number") && Spelling.needsExactNumbers(name));
    if (exact && !only.isEmpty()) {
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
      schema.put("items", items.describe(name));
    }
    return schema;
  }

  private Map<String, @Nullable Object> describeProperties() {
    Map<String, @Nullable Object> described = new LinkedHashMap<>();
    properties.forEach((name, property) -> described.put(name, property.describe(name)));
    described.remove(REFERENCE);
    return described;
  }

  static boolean isBeyondDouble(Number number) {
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
