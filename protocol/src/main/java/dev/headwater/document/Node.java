package dev.headwater.document;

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

  /** This node and all below it, each once and before what it holds. */
  default List<Node> distinctNodes() {
    List<Node> nodes = new ArrayList<>();
    collect(Collections.newSetFromMap(new IdentityHashMap<>()), nodes);
    return nodes;
  }

  private void collect(Set<Node> seen, List<Node> nodes) {
    if (seen.add(this)) {
      nodes.add(this);
      children().forEach(child -> child.collect(seen, nodes));
    }
  }

  /** What kind of node this is, in words for an error message. */
  String kind();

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
  record Scalar(@Override @Nullable Object value, @Override Location location) implements Node {
    @Override
    public String kind() {
      return Values.kindOf(value);
    }
  }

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

    @Override
    public String kind() {
      return "a list";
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

    @Override
    public String kind() {
      return "an object";
    }
  }
}
