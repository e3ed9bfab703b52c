package dev.headwater.tools.draft;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of a drafted manifest. Its keys are written in the order in which they were added. */
final class YamlObject extends LinkedHashMap<String, @Nullable Object> {
  static YamlObject ofType(String type) {
    return new YamlObject().with("type", type);
  }

  static YamlObject referenceTo(String path) {
    return new YamlObject().with("$ref", "#/" + path);
  }

  /** A null value leaves the key out. */
  YamlObject with(String key, @Nullable Object value) {
    if (value != null) {
      put(key, value);
    }
    return this;
  }

  YamlObject withUnlessEmpty(String key, Map<String, @Nullable Object> value) {
    return value.isEmpty() ? this : with(key, value);
  }
}
