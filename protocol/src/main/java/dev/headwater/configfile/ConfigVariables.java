package dev.headwater.configfile;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.schema.JsonSchema;
import dev.headwater.value.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The config values that {@code --config-env} takes from environment variables. */
public final class ConfigVariables {
  private final Map<List<String>, Node> values = new LinkedHashMap<>();

  /**
   * Reads the variables.
   *
   * @param pairs each as {@code KEY=VAR}
   * @param schema the spec's, which gives the values their types
   */
  ConfigVariables(
      List<String> pairs, Map<String, String> environment, Map<String, @Nullable Object> schema) {
    for (String pair : pairs) {
      int split = pair.indexOf('=');
      if (split < 1) {
        throw Failure.config(null, "--config-env takes KEY=VAR, such as api_key=SHOP_API_KEY");
      }
      String key = pair.substring(0, split);
      String variable = pair.substring(split + 1);
      String text = environment.get(variable);
      if (text == null) {
        // What stands where the name should may be the secret itself.
        String named = variable.matches("[A-Z_][A-Z0-9_]*") ? " " + variable : "";
        throw Failure.config(
            null, "--config-env %s: the environment variable%s is not set".formatted(key, named));
      }
      add(new ArrayList<>(), key, text, JsonSchema.of(schema), Location.of("$" + variable));
    }
  }

  /** The places in the config that the variables fill. */
  Set<List<String>> paths() {
    return values.keySet();
  }

  Node.Mapping applyTo(Node.Mapping config) {
    Node.Mapping result = config;
    for (Map.Entry<List<String>, Node> value : values.entrySet()) {
      result = put(result, value.getKey(), value.getValue());
    }
    return result;
  }

  private void add(List<String> path, String key, String text, JsonSchema schema, Location source) {
    int dot = schema.properties().containsKey(key) ? -1 : key.indexOf('.');
    String name = dot < 0 ? key : key.substring(0, dot);
    JsonSchema declared = schema.property(name);
    path.add(name);
    if (dot < 0) {
      values.put(List.copyOf(path), Node.of(typed(text, declared.types()), source));
    } else {
      add(path, key.substring(dot + 1), text, declared, source);
    }
  }

  private static Node.Mapping put(Node.Mapping object, List<String> path, Node value) {
    Map<String, Node> entries = new LinkedHashMap<>(object.entries());
    String name = path.get(0);
    if (path.size() == 1) {
      entries.put(name, value);
    } else {
      Node.Mapping inner =
          entries.get(name) instanceof Node.Mapping present
              ? present
              : new Node.Mapping(Map.of(), value.location());
      entries.put(name, put(inner, path.subList(1, path.size()), value));
    }
    return new Node.Mapping(entries, object.location());
  }

  /** A variable stays text unless the spec wants something else there. */
  public static @Nullable Object typed(String text, List<String> types) {
    if (types.isEmpty() || types.contains("string")) {
      return text;
    }
    try {
      return Json.parse(text);
    } catch (JsonProcessingException notJson) {
      return text;
    }
  }
}
