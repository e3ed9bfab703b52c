package dev.headwater.secret;

import dev.headwater.schema.JsonSchema;
import dev.headwater.value.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which values of a config are secret. */
public final class ConfigSecrets {
  private ConfigSecrets() {}

  /** Every value that a spec's schema marks, under any of its alternatives. */
  public static List<Object> marked(Map<String, @Nullable Object> schema, @Nullable Object config) {
    List<Object> found = new ArrayList<>();
    for (JsonSchema.Match match : JsonSchema.of(schema).walk(config)) {
      if (match.isSecret() && match.value() != null) {
        found.add(match.value());
      }
    }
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
}
