package dev.headwater.secret;

import dev.headwater.value.Python;
import dev.headwater.value.Scalars;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which values of a config are secret. */
public final class ConfigSecrets {
  /** The keyword by which a spec marks an input as secret. */
  public static final String MARK = "airbyte_secret";

  private ConfigSecrets() {}

  public static boolean isMarked(Map<String, @Nullable Object> schema) {
    return Python.truthy(schema.get(MARK));
  }

  /** Every value that a spec's schema marks, under any of its alternatives. */
  public static List<Object> marked(Map<String, @Nullable Object> schema, @Nullable Object config) {
    List<Object> found = new ArrayList<>();
    findMarked(schema, config, found);
    return found;
  }

  /** Every text whose key suggests a secret, for a connector whose spec cannot be relied on. */
  public static List<Object> named(@Nullable Object config) {
    List<Object> found = new ArrayList<>();
    Scalars.forEach(
        config,
        (key, value) -> {
          if (value instanceof String && SecretNames.mayBeSecretInConfig(key)) {
            found.add(value);
          }
        });
    return found;
  }

  private static void findMarked(
      Map<String, @Nullable Object> schema, @Nullable Object value, List<Object> found) {
    if (value == null || schema.isEmpty()) {
      return;
    }
    if (isMarked(schema)) {
      found.add(value);
    }
    Map<String, @Nullable Object> properties = Values.objectOrEmpty(schema.get("properties"));
    Values.objectOrEmpty(value)
        .forEach(
            (key, inner) -> {
              Object property = properties.getOrDefault(key, schema.get("additionalProperties"));
              findMarked(Values.objectOrEmpty(property), inner, found);
            });
    for (Object item : Values.listOrEmpty(value)) {
      findMarked(Values.objectOrEmpty(schema.get("items")), item, found);
    }
    for (String keyword : List.of("oneOf", "anyOf", "allOf")) {
      for (Object alternative : Values.listOrEmpty(schema.get(keyword))) {
        findMarked(Values.objectOrEmpty(alternative), value, found);
      }
    }
    for (String keyword : List.of("then", "else")) {
      findMarked(Values.objectOrEmpty(schema.get(keyword)), value, found);
    }
  }
}
