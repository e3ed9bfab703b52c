package dev.headwater.document;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A value in a user's file, with its place. Nodes are immutable, so trees may share them. */
public sealed interface Node {
  Location location();

  /** The plain value, as a fresh copy. */
  @Nullable Object value();

  /** The entry under a key, or null if there is none or this is no mapping. */
  default @Nullable Node get(String key) {
    return null;
  }

  /** The items of a list, or the values of an object. */
  default Collection<Node> children() {
    if (this instanceof Mapping mapping) {
      return mapping.entries().values();
    }
    return this instanceof Sequence list ? list.items() : List.of();
  }

  /** The plain value under a key, or null if there is none. */
  default @Nullable Object valueAt(String key) {
    Node entry = get(key);
    return entry == null ? null : entry.value();
  }

  /** What a JSON Pointer such as {@code /items/0} leads to, or null. Empty steps are skipped. */
  default @Nullable Node at(String pointer) {
    Node node = this;
    for (String step : pointer.split("/", -1)) {
      if (node instanceof Sequence list && step.matches("[0-9]{1,9}")) {
        int index = Integer.parseInt(step);
        node = index < list.items().size() ? list.items().get(index) : null;
      } else if (node != null && !step.isEmpty()) {
        node = node.get(step.replace("~1", "/").replace("~0", "~"));
      }
    }
    return node;
  }

  /** This node and all below it but under the given keys, each once and before what it holds. */
  default List<Node> distinctNodes(String... skippedKeys) {
    List<Node> nodes = new ArrayList<>();
    collect(Set.of(skippedKeys), Collections.newSetFromMap(new IdentityHashMap<>()), nodes);
    return nodes;
  }

  private void collect(Set<String> skippedKeys, Set<Node> seen, List<Node> nodes) {
    if (!seen.add(this)) {
      return;
    }
    nodes.add(this);
    if (this instanceof Mapping mapping) {
      for (Map.Entry<String, Node> entry : mapping.entries().entrySet()) {
        if (!skippedKeys.contains(entry.getKey())) {
          entry.getValue().collect(skippedKeys, seen, nodes);
        }
      }
    } else {
      children().forEach(item -> item.collect(skippedKeys, seen, nodes));
    }
  }

  /** What kind of node this is, in words for an error message. */
  default String kind() {
    return Values.kindOf(value());
  }

  /** This as an object. Otherwise it fails with the rule, and with what it is instead. */
  default Mapping requireMapping(String rule) {
    if (this instanceof Mapping mapping) {
      return mapping;
    }
    throw Failure.config(
        location(), rule + ", but this is " + (value() == null ? "empty" : kind()));
  }

  /** Gives a plain value one location throughout. */
  static Node of(@Nullable Object value, Location location) {
    Map<String, @Nullable Object> object = Values.asObject(value);
    if (object != null) {
      Map<String, Node> entries = new LinkedHashMap<>();
      object.forEach((key, item) -> entries.put(key, of(item, location)));
      return new Mapping(entries, location);
    }
    return value instanceof List<?> list
        ? new Sequence(list.stream().map(item -> of(item, location)).toList(), location)
        : new Scalar(value, location);
  }

  /** Text, a number, a boolean or null. */
  record Scalar(@Override @Nullable Object value, @Override Location location) implements Node {}

  /** A list. */
  record Sequence(List<Node> items, @Override Location location) implements Node {
    @Override
    public List<@Nullable Object> value() {
      List<@Nullable Object> values = new ArrayList<>(items.size());
      for (Node item : items) {
        values.add(item.value());
      }
      return values;
    }
  }

  /** An object, in the order of its keys. */
  record Mapping(Map<String, Node> entries, @Override Location location) implements Node {
    @Override
    public Map<String, @Nullable Object> value() {
      Map<String, @Nullable Object> values = new LinkedHashMap<>();
      entries.forEach((key, node) -> values.put(key, node.value()));
      return values;
    }

    @Override
    public @Nullable Node get(String key) {
      return entries.get(key);
    }
  }
}
