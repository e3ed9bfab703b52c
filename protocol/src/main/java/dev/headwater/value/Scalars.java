package dev.headwater.value;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Goes through the text, numbers and booleans in a value, each with the name of its field. */
public final class Scalars {
  private Scalars() {}

  public static @Nullable Object map(
      @Nullable Object value, BiFunction<String, Object, Object> change) {
    return map("", value, change);
  }

  public static void forEach(@Nullable Object value, BiConsumer<String, Object> action) {
    map(
        value,
        (name, leaf) -> {
          action.accept(name, leaf);
          return leaf;
        });
  }

  private static @Nullable Object map(
      String name, @Nullable Object value, BiFunction<String, Object, Object> change) {
    Map<String, @Nullable Object> object = Values.asObject(value);
    if (object != null) {
      Map<String, @Nullable Object> changed = new LinkedHashMap<>();
      object.forEach((key, inner) -> changed.put(key, map(key, inner, change)));
      return changed;
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> changed = new ArrayList<>();
      list.forEach(item -> changed.add(map(name, item, change)));
      return changed;
    }
    return value == null ? null : change.apply(name, value);
  }
}
