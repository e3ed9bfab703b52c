package dev.headwater.inspect;

import dev.headwater.document.Node;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lenient ways through nodes, for manifests in which anything may be missing. */
public final class Nodes {
  private Nodes() {}

  public static Set<Node> newSet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  public static Map<String, Node> entriesOf(@Nullable Node node) {
    return node instanceof Node.Mapping mapping ? mapping.entries() : Map.of();
  }

  /** The items of a list, or anything else as a list of one. */
  public static List<Node> itemsOf(@Nullable Node node) {
    if (node == null) {
      return List.of();
    }
    return node instanceof Node.Sequence list ? list.items() : List.of(node);
  }

  /** A scalar's text, or else empty text. */
  public static String textOf(@Nullable Node node) {
    return node instanceof Node.Scalar && node.value() != null ? String.valueOf(node.value()) : "";
  }

  public static List<String> textsOf(@Nullable Node node) {
    return itemsOf(node).stream().map(Nodes::textOf).toList();
  }
}
