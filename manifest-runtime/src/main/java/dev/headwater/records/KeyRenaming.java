package dev.headwater.records;

import dev.headwater.failure.Location;
import dev.headwater.template.Scope;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Renames keys, and says so when two end up the same and one value is lost. */
final class KeyRenaming {
  private KeyRenaming() {}

  /**
   * Renames in place.
   *
   * @param nested whether to go into objects too. Lists are never entered
   */
  static void rename(
      Map<String, @Nullable Object> object,
      UnaryOperator<String> rename,
      boolean nested,
      Location location,
      Scope scope) {
    Map<String, @Nullable Object> original = new LinkedHashMap<>(object);
    object.clear();
    original.forEach(
        (key, value) -> {
          Map<String, @Nullable Object> inner = Values.asObject(value);
          if (nested && inner != null) {
            rename(inner, rename, true, location, scope);
          }
          put(object, rename.apply(key), value, location, scope);
        });
  }

  static void put(
      Map<String, @Nullable Object> object,
      String key,
      @Nullable Object value,
      Location location,
      Scope scope) {
    if (object.containsKey(key) && !Python.equal(object.get(key), value)) {
      scope.warn(location + ": two fields become \"" + key + "\", and only one value is kept");
    }
    object.put(key, value);
  }
}
