package dev.headwater.custom;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.failure.Failure;
import dev.headwater.manifest.PluginInstance;
import dev.headwater.template.Scope;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOBiConsumer;
import org.jspecify.annotations.Nullable;

/** Passes values between the engine and a plug-in, so that neither holds the other's objects. */
final class PluginCalls {
  static final String CLASS_NAME =
      "The class, such as components.NAME from components.py, or one that a plug-in supplies. It gets the other fields.";

  private PluginCalls() {}

  static dev.headwater.spi.Context context(PluginInstance<?> plugin, Scope scope) {
    return template -> Values.copy(plugin.template(template).value(scope));
  }

  static void transform(
      PluginInstance<dev.headwater.spi.Component.Transformation> plugin,
      Map<String, @Nullable Object> object,
      Scope scope) {
    Map<String, @Nullable Object> copy = Values.copyObject(object);
    plugin.call(
        transformation -> {
          transformation.apply(copy, context(plugin, scope));
          return null;
        });
    Map<String, @Nullable Object> changed = object(plugin, copy);
    object.clear();
    object.putAll(changed);
  }

  /**
   * What the sink throws ends the call even if the plug-in catches it, or records would be lost.
   */
  static <T> void stream(
      PluginInstance<T> plugin,
      IOBiConsumer<T, Consumer<Object>> method,
      Consumer<@Nullable Object> sink) {
    AtomicReference<@Nullable RuntimeException> stopped = new AtomicReference<>();
    Consumer<Object> guarded =
        value -> {
          synchronized (stopped) {
            rethrow(stopped.get());
            try {
              sink.accept(value(plugin, value));
            } catch (RuntimeException thrown) {
              stopped.set(thrown);
              throw thrown;
            }
          }
        };
    try {
      plugin.call(
          component -> {
            method.accept(component, guarded);
            return null;
          });
    } catch (Failure failure) {
      stopped.compareAndSet(null, failure);
    }
    rethrow(stopped.get());
  }

  static @Nullable Object value(PluginInstance<?> plugin, @Nullable Object given) {
    if (given instanceof Map<?, ?> object) {
      return object(plugin, object);
    } else if (given instanceof Collection<?> items) {
      List<@Nullable Object> list = new ArrayList<>();
      items.forEach(item -> list.add(value(plugin, item)));
      return list;
    } else if (given instanceof Double || given instanceof Float) {
      return Double.valueOf(given.toString());
    } else if (given instanceof Number) {
      try {
        return Json.parse(given.toString());
      } catch (JsonProcessingException notDecimal) {
        throw plugin.failure("gave the number " + given + ", which JSON cannot hold");
      }
    } else if (given == null || given instanceof String || given instanceof Boolean) {
      return given;
    }
    throw plugin.failure("gave a " + given.getClass().getName() + ", which JSON cannot hold");
  }

  private static Map<String, @Nullable Object> object(PluginInstance<?> plugin, Map<?, ?> given) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    given.forEach((key, item) -> object.put(String.valueOf(key), value(plugin, item)));
    return object;
  }

  private static void rethrow(@Nullable RuntimeException thrown) {
    if (thrown != null) {
      throw thrown;
    }
  }
}
