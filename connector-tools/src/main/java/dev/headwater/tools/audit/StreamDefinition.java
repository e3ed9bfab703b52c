package dev.headwater.tools.audit;

import static java.util.Objects.requireNonNull;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stream as the manifest writes it. Paths are keys joined by dots. */
record StreamDefinition(Node node) {
  static final String CURSOR = "incremental_sync";
  static final String STRATEGY = "retriever.paginator.pagination_strategy";

  /** A field, or the {@code $parameters} value that fills it. Null if it is not set. */
  @Nullable Node find(String path) {
    Map<String, Node> parameters = new HashMap<>();
    Node here = node;
    for (String key : path.split("\\.", -1)) {
      if (here.get("$parameters") instanceof Node.Mapping own) {
        parameters.putAll(own.entries());
      }
      Node next = isSet(here.get(key)) ? here.get(key) : parameters.remove(key);
      if (next == null || !isSet(next)) {
        return null;
      }
      here = next;
    }
    return here;
  }

  String text(String path) {
    Node found = find(path);
    return found instanceof Node.Scalar ? String.valueOf(found.value()) : "";
  }

  boolean hasTokenCursor() {
    return text(CURSOR + ".type").equals("TokenCursor");
  }

  /** The place of the first of these that is set, or else the stream's. */
  Location placeOf(String... paths) {
    return Arrays.stream(paths)
        .map(this::find)
        .filter(Objects::nonNull)
        .map(Node::location)
        .findFirst()
        .orElse(node.location());
  }

  /** Sets a field of a component that is there, and does nothing if the component is not. */
  StreamDefinition with(String path, @Nullable Object value) {
    int dot = path.lastIndexOf('.');
    Node owner = dot < 0 ? node : find(path.substring(0, dot));
    if (!(owner instanceof Node.Mapping mapping)) {
      return this;
    }
    Map<String, Node> entries = new LinkedHashMap<>(mapping.entries());
    entries.put(
        path.substring(dot + 1), value instanceof Node made ? made : Node.of(value, placeOf(path)));
    Node changed = new Node.Mapping(entries, mapping.location());
    return dot < 0 ? new StreamDefinition(changed) : with(path.substring(0, dot), changed);
  }

  /** Replaces one value in the objects of a field, whose keys may hold dots. */
  StreamDefinition with(String path, Node old, Object value) {
    return with(path, replace(requireNonNull(find(path)), old, Node.of(value, old.location())));
  }

  private static Node replace(Node node, Node old, Node replacement) {
    if (!(node instanceof Node.Mapping mapping)) {
      return node.equals(old) ? replacement : node;
    }
    Map<String, Node> entries = new LinkedHashMap<>(mapping.entries());
    entries.replaceAll((key, inner) -> replace(inner, old, replacement));
    return new Node.Mapping(entries, mapping.location());
  }

  /** The field and all that it holds, or nothing if it is not set. */
  Stream<Node> nodesIn(String path) {
    return Stream.ofNullable(find(path)).flatMap(found -> found.distinctNodes().stream());
  }

  private static boolean isSet(@Nullable Node node) {
    return node != null
        && !(node instanceof Node.Scalar && (node.value() == null || "".equals(node.value())));
  }
}
