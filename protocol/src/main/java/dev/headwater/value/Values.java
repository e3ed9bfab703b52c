package dev.headwater.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Small operations on the value model. */
public final class Values {
  private Values() {}

  /** The value as an object, or null if it is something else. */
  @SuppressWarnings("unchecked")
  public static @Nullable Map<String, @Nullable Object> asObject(@Nullable Object value) {
    return value instanceof Map<?, ?> ? (Map<String, @Nullable Object>) value : null;
  }

  public static Map<String, @Nullable Object> objectOrEmpty(@Nullable Object value) {
    Map<String, @Nullable Object> object = asObject(value);
    return object == null ? Map.of() : object;
  }

  /** The value as a list, or null if it is something else. */
  @SuppressWarnings("unchecked")
  public static @Nullable List<@Nullable Object> asList(@Nullable Object value) {
    return value instanceof List<?> ? (List<@Nullable Object>) value : null;
  }

  public static List<@Nullable Object> listOrEmpty(@Nullable Object value) {
    List<@Nullable Object> list = asList(value);
    return list == null ? List.of() : list;
  }

  /** A mutable object of one entry, whose value may be null. */
  public static Map<String, @Nullable Object> objectOf(String key, @Nullable Object value) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    object.put(key, value);
    return object;
  }

  /** A mutable copy that shares no list or object with the original. */
  public static @Nullable Object copy(@Nullable Object value) {
    Map<String, @Nullable Object> object = asObject(value);
    if (object != null) {
      return copyObject(object);
    }
    if (value instanceof List<?> list) {
      List<@Nullable Object> copy = new ArrayList<>(list.size());
      for (Object item : list) {
        copy.add(copy(item));
      }
      return copy;
    }
    return value;
  }

  public static Map<String, @Nullable Object> copyObject(Map<String, @Nullable Object> object) {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>();
    object.forEach((key, value) -> copy.put(key, copy(value)));
    return copy;
  }

  /**
   * Puts the source's fields into the target, and merges the objects that both have under a key.
   */
  public static Map<String, @Nullable Object> mergeInto(
      Map<String, @Nullable Object> target, Map<String, @Nullable Object> source) {
    source.forEach(
        (key, value) -> {
          Map<String, @Nullable Object> present = asObject(target.get(key));
          Map<String, @Nullable Object> added = asObject(value);
          target.put(key, present != null && added != null ? mergeInto(present, added) : value);
        });
    return target;
  }

  public static Object integer(BigInteger number) {
    return number.bitLength() < Long.SIZE ? (Object) number.longValue() : number;
  }

  public static boolean isInteger(@Nullable Object value) {
    return value instanceof Long || value instanceof BigInteger;
  }

  /** The exact number that a value is or that its text spells, or null if there is none. */
  public static @Nullable BigDecimal exactNumber(@Nullable Object value) {
    if (!(value instanceof Number || value instanceof String)) {
      return null;
    }
    try {
      return new BigDecimal(value.toString().strip());
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  /** What kind of value this is, in words for an error message. */
  public static String kindOf(@Nullable Object value) {
    if (value == null) {
      return "null";
    } else if (value instanceof Map<?, ?>) {
      return "an object";
    } else if (value instanceof List<?>) {
      return "a list";
    } else if (value instanceof Boolean) {
      return "a boolean";
    }
    return value instanceof Number ? "a number" : "text";
  }
}
