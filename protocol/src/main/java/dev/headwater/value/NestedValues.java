package dev.headwater.value;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and changes nested objects by paths of plain keys. A list counts as one value. */
public final class NestedValues {
  private NestedValues() {}

  public static Map<List<String>, @Nullable Object> flatten(Map<String, @Nullable Object> object) {
    Map<List<String>, @Nullable Object> leaves = new LinkedHashMap<>();
    object.forEach(
        (key, value) -> {
          Map<String, @Nullable Object> inner = Values.objectOrEmpty(value);
          if (inner.isEmpty()) {
            leaves.put(List.of(key), value);
          }
          flatten(inner)
              .forEach(
                  (rest, leaf) -> {
                    List<String> path = new ArrayList<>(List.of(key));
                    path.addAll(rest);
                    leaves.put(path, leaf);
                  });
        });
    return leaves;
  }

  public static void put(
      Map<String, @Nullable Object> object, List<String> path, @Nullable Object value) {
    if (path.size() == 1) {
      object.put(path.get(0), value);
    } else {
      Map<String, @Nullable Object> inner =
          new LinkedHashMap<>(Values.objectOrEmpty(object.get(path.get(0))));
      put(inner, path.subList(1, path.size()), value);
      object.put(path.get(0), inner);
    }
  }

  /** The paths at which a value lies. */
  public static List<List<String>> pathsOf(Map<String, @Nullable Object> object, Object value) {
    return flatten(object).entrySet().stream()
        .filter(leaf -> value.equals(leaf.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Also removes the objects that this leaves empty. */
  public static void remove(Map<String, @Nullable Object> object, List<String> path) {
    Map<String, @Nullable Object> inner = Values.asObject(object.get(path.get(0)));
    if (path.size() > 1 && inner != null) {
      remove(inner, path.subList(1, path.size()));
    }
    if (path.size() == 1 || (inner != null && inner.isEmpty())) {
      object.remove(path.get(0));
    }
  }
}
