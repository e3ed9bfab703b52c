package dev.headwater.tools.registry;

import static java.util.Comparator.comparingInt;

import dev.headwater.inspect.Nodes;
import dev.headwater.schema.JsonSchema;
import dev.headwater.secret.SecretNames;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A first config for a spec: its constants and defaults, and null for what the user must give. A
 * null fails validation by its name, where an empty text would be sent to the API.
 */
final class ConfigTemplate {
  private static final int MAX_DEPTH = 8;

  /** An input that has no value yet. */
  record Blank(String path, String title) {}

  private final List<Blank> blanks = new ArrayList<>();
  private final List<String> optional = new ArrayList<>();
  private final Map<String, @Nullable Object> values;

  ConfigTemplate(JsonSchema spec) {
    values = fill(spec, "", 0);
  }

  Map<String, @Nullable Object> values() {
    return values;
  }

  List<Blank> blanks() {
    return blanks;
  }

  /** The paths of the inputs that are left out. */
  List<String> optional() {
    return optional;
  }

  private Map<String, @Nullable Object> fill(JsonSchema object, String prefix, int depth) {
    JsonSchema option = optionOf(object);
    Map<String, JsonSchema> inputs = new LinkedHashMap<>(object.properties());
    inputs.putAll(option.properties());
    List<String> required = new ArrayList<>(Nodes.textsOf(object.node().get("required")));
    required.addAll(Nodes.textsOf(option.node().get("required")));

    // Many specs forget to require their credentials, or the secrets of a way to sign in.
    if (required.stream()
        .map(inputs::get)
        .noneMatch(input -> input != null && holdsSecret(input))) {
      inputs.entrySet().stream()
          .filter(input -> holdsSecret(input.getValue()))
          .filter(input -> depth > 0 || isGroup(input.getValue()))
          .forEach(input -> required.add(input.getKey()));
    }

    Map<String, @Nullable Object> filled = new LinkedHashMap<>();
    inputs.forEach(
        (key, input) -> {
          Object known = knownValue(key, input);
          boolean needed = required.contains(key);
          if (known != null) {
            filled.put(key, known);
          } else if (needed && isGroup(input) && depth < MAX_DEPTH) {
            filled.put(key, fill(input, prefix + key + ".", depth + 1));
          } else if (needed) {
            filled.put(key, null);
            blanks.add(new Blank(prefix + key, input.text("title")));
          } else {
            optional.add(prefix + key);
          }
        });
    return filled;
  }

  /** Of several ways to sign in, the shortest is usually the token that a user can get alone. */
  private static JsonSchema optionOf(JsonSchema object) {
    return options(object).stream()
        .min(comparingInt(option -> option.properties().size()))
        .orElse(object);
  }

  private static List<JsonSchema> options(JsonSchema object) {
    return Nodes.itemsOf(object.node().get("oneOf")).stream().map(JsonSchema::ofNode).toList();
  }

  private static boolean isGroup(JsonSchema input) {
    return !input.properties().isEmpty() || !optionOf(input).properties().isEmpty();
  }

  private static boolean holdsSecret(JsonSchema input) {
    return input.isSecret()
        || optionOf(input).properties().values().stream().anyMatch(JsonSchema::isSecret);
  }

  private static @Nullable Object knownValue(String key, JsonSchema input) {
    if (input.isSecret() || SecretNames.isCredential(key)) {
      return null;
    } else if (input.get("const") != null) {
      return input.get("const");
    }
    List<@Nullable Object> allowed = Values.listOrEmpty(input.get("enum"));
    Object value = allowed.size() == 1 ? allowed.get(0) : input.get("default");
    // The default of a choice may only name its option, which is no value for it.
    boolean usable =
        !"".equals(value)
            && (!isGroup(input) || !Values.objectOrEmpty(value).isEmpty())
            && input.walk(value).stream().noneMatch(JsonSchema.Match::isSecret);
    return usable ? value : null;
  }
}
