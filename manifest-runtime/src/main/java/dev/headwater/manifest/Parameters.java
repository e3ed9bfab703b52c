package dev.headwater.manifest;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code $parameters} in force at one place of a manifest. */
final class Parameters {
  static final Parameters NONE = new Parameters(Map.of(), false);

  private final Map<String, Node> nodes;
  private final boolean outerWin;
  private final Map<String, @Nullable Object> values = new LazyValues();

  private Parameters(Map<String, Node> nodes, boolean outerWin) {
    this.nodes = nodes;
    this.outerWin = outerWin;
  }

  /** From here down, a component's own parameters only add to those around it. */
  Parameters withOuterWinning() {
    return new Parameters(nodes, true);
  }

  boolean outerWin() {
    return outerWin;
  }

  /** These parameters as a component sees them. */
  Parameters inside(Node component) {
    Node own = component.get("$parameters");
    if (own == null || (own instanceof Node.Scalar && own.value() == null)) {
      return this;
    }
    if (!(own instanceof Node.Mapping mapping)) {
      throw Failure.config(own.location(), "$parameters must be an object, not " + own.kind());
    }
    Map<String, Node> merged = new LinkedHashMap<>(nodes);
    mapping.entries().forEach(outerWin ? merged::putIfAbsent : merged::put);
    return new Parameters(merged, outerWin);
  }

  /** A parameter does not reach into the field that it fills, or it would fill itself forever. */
  Parameters below(String field) {
    if (!nodes.containsKey(field)) {
      return this;
    }
    Map<String, Node> rest = new LinkedHashMap<>(nodes);
    rest.remove(field);
    return new Parameters(rest, outerWin);
  }

  /** A component's field, or the parameter of that name if the field is missing or empty. */
  @Nullable Node fill(Node component, String field) {
    Node own = component.get(field);
    Node found = own == null || isEmpty(own) ? nodes.getOrDefault(field, own) : own;
    return found instanceof Node.Scalar && found.value() == null ? null : found;
  }

  @Nullable Node fill(Node component, FieldType field) {
    return (field.declared().takesParameter() ? this : NONE).fill(component, field.name());
  }

  /** What templates see. */
  Map<String, @Nullable Object> values() {
    return values;
  }

  /** An optional field that is written as an empty list or as empty text is not set. */
  static boolean isBlank(Node node) {
    return !(node instanceof Node.Mapping) && isEmpty(node);
  }

  private static boolean isEmpty(Node node) {
    if (node instanceof Node.Mapping mapping) {
      return mapping.entries().isEmpty();
    }
    if (node instanceof Node.Sequence sequence) {
      return sequence.items().isEmpty();
    }
    return node.value() == null || "".equals(node.value());
  }

  /** Builds only the values that are read, since every component has parameters of its own. */
  private final class LazyValues extends AbstractMap<String, @Nullable Object> {
    @Override
    public @Nullable Object get(@Nullable Object name) {
      Node node = name == null ? null : nodes.get(name);
      return node == null ? null : node.value();
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
      return name != null && nodes.containsKey(name);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
      return new Node.Mapping(nodes, Location.of("")).value().entrySet();
    }
  }
}
