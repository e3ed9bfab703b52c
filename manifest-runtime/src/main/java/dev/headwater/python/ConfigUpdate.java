package dev.headwater.python;

import dev.headwater.run.Run;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change that a component made to the config, and announced. */
final class ConfigUpdate {
  static final String KIND = "config_changed";

  private ConfigUpdate() {}

  /**
   * Takes the config as Python last got it and as it is now. Only the difference is applied, so
   * that a token which the engine rotated meanwhile is kept.
   */
  static Payload apply(Run run, Payload versions) {
    Map<String, @Nullable Object> before = Values.objectOrEmpty(versions.list().get(0));
    Map<String, @Nullable Object> after = Values.objectOrEmpty(versions.list().get(1));
    run.config().change(config -> merge(config, before, after));
    run.findSecrets();
    run.announceConfig();
    return Payload.NONE;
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
          } else if (!before.containsKey(key) || !Python.equal(before.get(key), value)) {
            config.put(key, value);
          }
        });
  }
}
