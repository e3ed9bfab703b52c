package dev.headwater.template.builtins;

import dev.headwater.template.python.AttributeSource;
import dev.headwater.template.python.CalendarDate;
import dev.headwater.template.python.DateTime;
import dev.headwater.template.python.Dicts;
import dev.headwater.template.python.Numbers;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.TimeOfDay;
import dev.headwater.template.python.Tuple;
import dev.headwater.template.python.Undefined;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves {@code a.b} and {@code a[b]}. Each falls back on the other, then gives Undefined. */
public final class Members {
  private static final Object ABSENT = new Object();

  /** All that a Python mapping other than a dict has. */
  private static final Set<String> MAPPING_METHODS = Set.of("get", "keys", "values", "items");

  private Members() {}

  public static @Nullable Object attribute(@Nullable Object owner, String name) {
    Object found = findAttribute(Undefined.refuse(owner), name);
    if (found == ABSENT && owner instanceof Map<?, ?> map) {
      found = Dicts.get(map, name, ABSENT);
    }
    return found == ABSENT ? Undefined.member(owner, name) : found;
  }

  public static @Nullable Object item(@Nullable Object owner, @Nullable Object key) {
    Object found = ABSENT;
    if (Undefined.refuse(owner) instanceof Map<?, ?> map) {
      found = Dicts.get(map, key, ABSENT);
    } else if (Numbers.isInteger(key) && (owner instanceof List || owner instanceof String)) {
      return Sequences.at(owner, Numbers.index(key));
    }
    if (found == ABSENT && key instanceof String name) {
      found = findAttribute(owner, name);
    }
    return found == ABSENT ? Undefined.member(owner, key) : found;
  }

  static @Nullable Object attributeOnly(@Nullable Object owner, String name) {
    Object found = findAttribute(Undefined.refuse(owner), name);
    return found == ABSENT ? Undefined.member(owner, name) : found;
  }

  /**
   * Follows a path such as {@code "a.0.b"}. A fallback other than null replaces what is missing.
   */
  static @Nullable Object path(
      @Nullable Object start, @Nullable Object path, @Nullable Object fallback) {
    if (!(path instanceof String steps)) {
      return path == null ? start : item(start, path);
    }
    Object value = start;
    for (String part : steps.split("\\.", -1)) {
      value = item(value, keyOf(part));
      if (fallback != null && value instanceof Undefined) {
        value = fallback;
      }
    }
    return value;
  }

  static @Nullable Object keyOf(String part) {
    return !part.isEmpty() && Texts.stripStart(part, "0123456789").isEmpty()
        ? Numbers.parseInteger(part, 10)
        : part;
  }

  private static @Nullable Object findAttribute(@Nullable Object owner, String name) {
    if (owner instanceof AttributeSource source) {
      Object found = Dicts.get(source.attributes(), name, ABSENT);
      if (found != ABSENT || (owner instanceof Map && !MAPPING_METHODS.contains(name))) {
        return found;
      }
    }
    CheckedBuiltin method = findMethod(owner, name);
    return method == null ? ABSENT : method.boundTo(owner);
  }

  private static @Nullable CheckedBuiltin findMethod(@Nullable Object owner, String name) {
    if (owner instanceof Map) {
      return DictMethod.TABLE.find(name);
    } else if (owner instanceof String) {
      return StringMethod.TABLE.find(name);
    } else if (owner instanceof List) {
      return owner instanceof Tuple && !name.equals("index") && !name.equals("count")
          ? null
          : ListMethod.TABLE.find(name);
    } else if (owner instanceof DateTime) {
      return DatetimeMethod.TABLE.find(name);
    } else if (owner instanceof CalendarDate) {
      return DatetimeMethod.OF_DATES.find(name);
    } else if (owner instanceof TimeOfDay) {
      return DatetimeMethod.OF_TIMES.find(name);
    }
    return owner == null ? null : ScalarMethod.find(owner, name);
  }
}
