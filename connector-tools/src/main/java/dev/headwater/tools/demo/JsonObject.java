package dev.headwater.tools.demo;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a JSON object whose keys keep their order. */
final class JsonObject {
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

  private JsonObject() {}

  static JsonObject of(String name, @Nullable Object value) {
    return new JsonObject().and(name, value);
  }

  JsonObject and(String name, @Nullable Object value) {
    values.put(name, value instanceof Integer number ? (Object) number.longValue() : value);
    return this;
  }

  Map<String, @Nullable Object> toMap() {
    return values;
  }
}
