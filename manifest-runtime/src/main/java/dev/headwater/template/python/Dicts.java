package dev.headwater.template.python;

import dev.headwater.value.Python;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and builds dicts, without making a lazy one load more than the key asked for. */
public final class Dicts {
  private Dicts() {}

  public static @Nullable Object get(
      Map<?, ?> map, @Nullable Object key, @Nullable Object fallback) {
    if (!mayHold(map, key)) {
      return fallback;
    }
    Object value = map.get(key);
    return value != null || map.containsKey(key) ? value : fallback;
  }

  public static boolean contains(Map<?, ?> map, @Nullable Object key) {
    return mayHold(map, key) && (map.get(key) != null || map.containsKey(key));
  }

  /** Bound maps have only string keys, and may throw when asked for another kind. */
  private static boolean mayHold(Map<?, ?> map, @Nullable Object key) {
    return key instanceof String
        || ((map instanceof HashMap || map instanceof PrivateCopies.MapCopy) && isHashable(key));
  }

  /** Returns the value if it is a dict, which the error calls {@code what}. */
  public static Map<?, ?> require(@Nullable Object value, String what) {
    if (Undefined.refuse(value) instanceof Map<?, ?> map) {
      return map;
    }
    throw PythonError.expected(what, value);
  }

  /** Returns the value if it can be a key. */
  public static @Nullable Object key(@Nullable Object value) {
    if (!isHashable(value)) {
      throw PythonError.type("a " + Python.typeName(value) + " cannot be a key");
    }
    return value;
  }

  private static boolean isHashable(@Nullable Object value) {
    if (value instanceof Tuple tuple) {
      Limits.checkWalkable(tuple);
      return tuple.stream().allMatch(Dicts::isHashable);
    }
    return !(value instanceof Iterable || value instanceof Map);
  }

  public static List<Tuple> items(Map<?, ?> map) {
    List<Tuple> items = new ArrayList<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      items.add(Tuple.pair(entry.getKey(), entry.getValue()));
    }
    return items;
  }

  /** Python's {@code dict()}: a dict or pairs, then keywords. */
  public static Map<@Nullable Object, @Nullable Object> from(Arguments arguments) {
    if (arguments.has(1)) {
      throw PythonError.type("a dict is built from at most one positional argument");
    }
    Map<@Nullable Object, @Nullable Object> dict = new LinkedHashMap<>();
    if (Undefined.refuse(arguments.get(0)) instanceof Map<?, ?> map) {
      dict.putAll(map);
    } else if (arguments.has(0)) {
      for (Object item : Sequences.items(arguments.get(0))) {
        List<?> pair = Sequences.unpack(item, 2);
        dict.put(key(pair.get(0)), pair.get(1));
      }
    }
    dict.putAll(arguments.keywords());
    return dict;
  }
}
