package dev.headwater.python;

import dev.headwater.run.Run;
import dev.headwater.value.Values;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A change that a component made to the config, and announced. */
final class ConfigUpdate {
  private ConfigUpdate() {}

  /** Applies only what differs, so that a token which the engine rotated meanwhile is kept. */
  static void apply(
      Run run, Map<String, @Nullable Object> before, Map<String, @Nullable Object> after) {
    run.config().change(config -> merge(config, before, after));
    run.announceConfig();
  }

  private static void merge(
      Map<String, @Nullable Object> config,
      Map<String, @Nullable Object> before,
      Map<String, @Nullable Object> after) {
    config.keySet().removeIf(key -> before.containsKey(key) && !after.containsKey(key));
    after.forEach(
        (key, value) -> {
          Map<String, @Nullable Object> inner = Values.asObject(config.get(key));
          Map<String, @Nullable Object> changed = Values.asObject(value);
          if (inner != null && changed != null) {
            merge(inner, Values.objectOrEmpty(before.get(key)), changed);
          } else if (!before.containsKey(key) || !Objects.equals(before.get(key), value)) {
            config.put(key, value);
          }
        });
  }
}
