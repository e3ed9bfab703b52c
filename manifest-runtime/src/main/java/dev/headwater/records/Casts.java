package dev.headwater.records;

import dev.headwater.document.Node;
import dev.headwater.schema.JsonSchema;
import dev.headwater.template.Scope;
import dev.headwater.value.Decimal;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Casts values to the types that a JSON Schema declares, and leaves alone what would lose by it.
 */
final class Casts implements Transformation.OneByOne {
  private static final Set<String> TRUE = Set.of("y", "yes", "t", "true", "on", "1");
  private static final Set<String> FALSE = Set.of("n", "no", "f", "false", "off", "0");
  private static final Set<String> SCALAR_TYPES = Set.of("string", "number", "integer", "boolean");
  private static final Pattern WHOLE = Pattern.compile("\\s*[-+]?[0-9]+\\s*");
  private static final int MAX_DIGITS = 1000;

  private final Supplier<Map<String, @Nullable Object>> declared;
  private volatile @Nullable Rule root;

  /** The schema is asked for at the first record, since finding it may take a request. */
  Casts(Supplier<Map<String, @Nullable Object>> declared) {
    this.declared = declared;
  }

  @Override
  public void apply(Map<String, @Nullable Object> record, Scope scope) {
    Rule rule = root;
    if (rule == null) {
      rule = new Rule(JsonSchema.of(declared.get()), new IdentityHashMap<>());
      root = rule;
    }
    rule.castWithin(record);
  }

  /** What a schema asks of a value, read once so that no record pays for looking it up. */
  private static final class Rule {
    private final String type;
    private final boolean wrapsScalars;
    private final Map<String, Rule> properties = new HashMap<>();
    private final @Nullable Rule items;

    /** Takes the rules made so far, since references may form a circle. */
    Rule(JsonSchema schema, Map<Node, Rule> known) {
      known.put(schema.node(), this);
      type = schema.types().size() == 1 ? schema.types().get(0) : "";
      // Airbyte's runtime wraps a value only where the items' type is left out or written as a
      // list.
      wrapsScalars =
          schema.items().text("type").isEmpty() && SCALAR_TYPES.containsAll(schema.items().types());
      JsonSchema resolved = schema.resolved();
      resolved.properties().forEach((name, inner) -> properties.put(name, of(inner, known)));
      items = resolved.items().isEmpty() ? null : of(resolved.items(), known);
    }

    private static Rule of(JsonSchema schema, Map<Node, Rule> known) {
      Rule rule = known.get(schema.node());
      return rule == null ? new Rule(schema, known) : rule;
    }

    /** Casts, in place, what an object or list holds. */
    void castWithin(Object container) {
      Map<String, @Nullable Object> object = Values.asObject(container);
      List<@Nullable Object> list = Values.asList(container);
      if (object != null && !properties.isEmpty()) {
        object.replaceAll((key, value) -> cast(value, properties.get(key)));
      } else if (list != null && items != null) {
        list.replaceAll(item -> cast(item, items));
      }
    }
  }

  private static @Nullable Object cast(@Nullable Object value, @Nullable Rule rule) {
    if (value == null || rule == null) {
      return value;
    }
    Object result =
        switch (rule.type) {
          case "string" -> Python.str(value);
          case "integer" -> toInteger(value);
          case "number" -> toNumber(value);
          case "boolean" -> toBoolean(value);
          case "array" -> rule.wrapsScalars ? toList(value) : value;
          default -> value;
        };
    rule.castWithin(result);
    return result;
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
    if (number == null || number.precision() - number.scale() > MAX_DIGITS) {
      return value;
    }
    return number.stripTrailingZeros().scale() <= 0 ? Values.integer(number.toBigInteger()) : value;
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

  private static Object toList(Object value) {
    return value instanceof List<?> || value instanceof Map<?, ?>
        ? value
        : new ArrayList<>(List.of(value));
  }
}
