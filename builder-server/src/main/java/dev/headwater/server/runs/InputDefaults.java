package dev.headwater.server.runs;

import dev.headwater.document.Node;
import dev.headwater.inspect.Nodes;
import dev.headwater.schema.JsonSchema;
import dev.headwater.server.workspace.BlankValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Fills the inputs that have no test value with their defaults. No runtime does that: on Airbyte's
 * platform it is the form that puts them into the config, and the IDE stands in for that form.
 */
final class InputDefaults {
  private InputDefaults() {}

  static Node.Mapping fill(Node.Mapping given, JsonSchema schema) {
    Map<String, JsonSchema> inputs = schema.properties();
    Nodes.itemsOf(schema.node().get("oneOf")).stream()
        .map(JsonSchema::ofNode)
        .filter(option -> isChosen(option, given))
        .findFirst()
        .ifPresent(option -> inputs.putAll(option.properties()));
    Map<String, Node> entries = new LinkedHashMap<>(given.entries());
    entries
        .entrySet()
        .removeIf(
            entry ->
                BlankValues.isBlank(entry.getValue().value(), schema.at(List.of(entry.getKey()))));
    inputs.forEach((key, input) -> entries.compute(key, (same, value) -> valueOf(input, value)));
    return new Node.Mapping(entries, given.location());
  }

  private static @Nullable Node valueOf(JsonSchema input, @Nullable Node given) {
    // The default of a choice may only name its option, which is no value for it.
    Node fallback = input.node().get("default");
    boolean namesOption = input.get("oneOf") != null && input.types().contains("object");
    boolean usable =
        fallback != null
            && !"".equals(fallback.value())
            && fallback.value() != null
            && (!namesOption || fallback instanceof Node.Mapping);
    Node value = given == null && usable ? fallback : given;
    if (value != null) {
      return value instanceof Node.Mapping object ? fill(object, input) : value;
    }
    Node.Mapping group = fill(new Node.Mapping(Map.of(), input.node().location()), input);
    List<String> required = Nodes.textsOf(input.node().get("required"));
    return group.entries().isEmpty() || !group.entries().keySet().containsAll(required)
        ? null
        : group;
  }

  /** Constant fields tell the options apart. */
  private static boolean isChosen(JsonSchema option, Node.Mapping given) {
    Map<String, Node> constants = new LinkedHashMap<>();
    option
        .properties()
        .forEach(
            (key, field) -> {
              Node constant = field.node().get("const");
              List<Node> allowed =
                  Nodes.itemsOf(constant == null ? field.node().get("enum") : constant);
              if (allowed.size() == 1) {
                constants.put(key, allowed.get(0));
              }
            });
    return !constants.isEmpty()
        && constants.entrySet().stream()
            .allMatch(
                entry -> Objects.equals(entry.getValue().value(), given.valueAt(entry.getKey())));
  }
}
