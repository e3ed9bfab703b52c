package dev.headwater.inspect;

import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies {@code $parameters} into the fields that they fill.
 *
 * @param outerWin whether a component's own parameters only add to those around it
 */
record ParameterFiller(boolean outerWin) {
  private static final String PARAMETERS = "$parameters";

  private static final Set<String> TYPES =
      Values.objectOrEmpty(Manifests.jsonSchema().get("definitions")).keySet();

  private @Nullable Object fill(@Nullable Object value, Map<String, @Nullable Object> outer) {
    if (value instanceof List<?> list) {
      return list.stream().map(item -> fill(item, outer)).toList();
    }
    return TYPES.contains(String.valueOf(Values.objectOrEmpty(value).get("type")))
        ? fillComponent(value, outer)
        : value;
  }

  Map<String, @Nullable Object> fillComponent(
      @Nullable Object value, Map<String, @Nullable Object> outer) {
    Map<String, @Nullable Object> component = new LinkedHashMap<>(Values.objectOrEmpty(value));
    Map<String, @Nullable Object> inForce = new LinkedHashMap<>(outer);
    Values.objectOrEmpty(component.remove(PARAMETERS))
        .forEach(outerWin ? inForce::putIfAbsent : inForce::put);
    component.replaceAll(
        (field, inner) -> {
          Map<String, @Nullable Object> below = new LinkedHashMap<>(inForce);
          below.remove(field);
          return fill(inner, below);
        });
    inForce.forEach(
        (name, parameter) -> {
          Object own = component.get(name);
          if (!Python.truthy(own) && !(own instanceof Number) && !(own instanceof Boolean)) {
            component.put(name, parameter);
          }
        });
    if (!inForce.isEmpty()) {
      component.put(PARAMETERS, inForce);
    }
    return component;
  }
}
