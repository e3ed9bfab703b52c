package dev.headwater.records;

import dev.headwater.value.Decimal;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Casts values to the types that a JSON Schema declares, and leaves alone what would lose by it.
 */
final class Casts {
  private static final Set<String> TRUE = Set.of("y", "yes", "t", "true", "on", "1");
  private static final Set<String> FALSE = Set.of("n", "no", "f", "false", "off", "0");
  private static final Set<Object> SCALAR_TYPES =
      Set.of("string", "number", "integer", "boolean", "null");
  private static final Pattern WHOLE = Pattern.compile("\\s*[-+]?[0-9]+\\s*");
  private static final int MAX_DIGITS = 1000;

  private Casts() {}

  /** Casts, in place, what an object or list holds. */
  static void within(
      @Nullable Object container,
      Map<String, @Nullable Object> declared,
      Map<String, @Nullable Object> root) {
    Map<String, @Nullable Object> schema = declared;
    if (schema.get("$ref") instanceof String reference && reference.startsWith("#")) {
      schema =
          reference.equals("#")
              ? root
              : Values.objectOrEmpty(FieldPath.parse(reference.substring(1)).first(root));
    }
    Map<String, @Nullable Object> object = Values.asObject(container);
    List<@Nullable Object> list = Values.asList(container);
    if (object != null) {
      Map<String, @Nullable Object> properties = Values.objectOrEmpty(schema.get("properties"));
      object.replaceAll(
          (key, value) -> cast(value, Values.objectOrEmpty(properties.get(key)), root));
    } else if (list != null) {
      Map<String, @Nullable Object> items = Values.objectOrEmpty(schema.get("items"));
      list.replaceAll(item -> cast(item, items, root));
    }
  }

  private static @Nullable Object cast(
      @Nullable Object value,
      Map<String, @Nullable Object> schema,
      Map<String, @Nullable Object> root) {
    if (value == null || schema.isEmpty()) {
      return value;
    }
    Object result =
        switch (soleType(schema)) {
          case "string" -> Python.str(value);
          case "integer" -> toInteger(value);
          case "number" -> toNumber(value);
          case "boolean" -> toBoolean(value);
          case "array" -> toList(value, Values.objectOrEmpty(schema.get("items")));
          default -> value;
        };
    within(result, schema, root);
    return result;
  }

  private static List<?> typesOf(Map<String, @Nullable Object> schema) {
    Object type = schema.get("type");
    return type instanceof String ? List.of(type) : Values.listOrEmpty(type);
  }

  private static String soleType(Map<String, @Nullable Object> schema) {
    String sole = "";
    for (Object type : typesOf(schema)) {
      if (!"null".equals(type)) {
        if (!sole.isEmpty()) {
          return "";
        }
        sole = String.valueOf(type);
      }
    }
    return sole;
  }

  private static Object toInteger(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    if (Values.isInteger(value)
        || (value instanceof String text && !WHOLE.matcher(text).matches())) {
      return value;
    }
    BigDecimal number = Values.exactNumber(value);
    boolean whole =
        number != null
            && number.stripTrailingZeros().scale() <= 0
            && number.precision() - number.scale() <= MAX_DIGITS;
    return number != null && whole ? Values.integer(number.toBigInteger()) : value;
  }

  private static Object toNumber(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    BigDecimal number = value instanceof String ? Values.exactNumber(value) : null;
    if (number == null || Math.abs(number.scale()) > MAX_DIGITS) {
      return value;
    }
    return number.scale() <= 0
        ? Values.integer(number.toBigInteger())
        : new Decimal(number.toPlainString());
  }

  private static Object toBoolean(Object value) {
    String text = value instanceof String spelled ? spelled.strip().toLowerCase(Locale.ROOT) : "";
    if (TRUE.contains(text) || Python.equal(value, 1L)) {
      return true;
    }
    return FALSE.contains(text) || Python.equal(value, 0L) ? false : value;
  }

  // Airbyte's runtime wraps a value only where the items' type is left out or written as a list.
  private static Object toList(Object value, Map<String, @Nullable Object> items) {
    boolean scalar = !(value instanceof List<?> || value instanceof Map<?, ?>);
    boolean wraps =
        !(items.get("type") instanceof String) && SCALAR_TYPES.containsAll(typesOf(items));
    return scalar && wraps ? new ArrayList<>(List.of(value)) : value;
  }
}
