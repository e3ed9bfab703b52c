package dev.headwater.tools.lint;

import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.ComponentType;
import dev.headwater.manifest.References;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A manifest with its references resolved, as far as they can be.
 *
 * @param used the written nodes that the streams, the spec and so on lead to
 * @param complete whether no reference is broken
 */
record Resolution(Node document, Node manifest, Set<Node> used, boolean complete) {
  private static final int MAX_BROKEN_REFERENCES = 20;
  private static final List<String> LIBRARIES = List.of("definitions", "schemas");

  static Resolution of(Node document, Findings findings) {
    Node rest = document;
    for (int broken = 0; ; broken++) {
      try {
        return new Resolution(document, References.resolve(rest), usedIn(document), broken == 0);
      } catch (Failure failure) {
        if (broken == MAX_BROKEN_REFERENCES || !failure.reason().startsWith("the reference")) {
          throw failure;
        }
        findings.add(Rule.INVALID, failure);
        rest = emptiedAt(failure.location(), rest, new IdentityHashMap<>());
      }
    }
  }

  static @Nullable Node targetOrNull(Node document, Node value) {
    try {
      return References.target(document, value);
    } catch (Failure reportedElsewhere) {
      return null;
    }
  }

  /** Whether a top-level key holds something that a reference or an alias leads to. */
  boolean isLibrary(String key) {
    Node value = document.get(key);
    return value != null && isAnyUsed(value);
  }

  void reportUnused(Layout layout, Findings findings) {
    for (String library : LIBRARIES) {
      Node definitions = document.get(library);
      if (definitions != null) {
        reportUnused(definitions, library, 0, layout, findings);
      }
    }
  }

  private void reportUnused(Node group, String path, int depth, Layout layout, Findings findings) {
    Nodes.entriesOf(group)
        .forEach(
            (name, definition) -> {
              if (!isAnyUsed(definition)) {
                findings.add(
                    Rule.UNUSED_DEFINITION,
                    layout.locate(group, name),
                    "nothing refers to " + path + "/" + name);
              } else if (depth == 0 && isGroup(definition)) {
                reportUnused(definition, path + "/" + name, 1, layout, findings);
              }
            });
  }

  private boolean isGroup(Node definition) {
    return !used.contains(definition)
        && definition.children().stream().allMatch(Node.Mapping.class::isInstance);
  }

  private boolean isAnyUsed(Node node) {
    return used.contains(node) || node.children().stream().anyMatch(this::isAnyUsed);
  }

  private static Set<Node> usedIn(Node document) {
    Set<String> roots = new HashSet<>();
    ComponentType.of(Manifest.class).fields().forEach(field -> roots.add(field.name()));
    LIBRARIES.forEach(roots::remove);
    Deque<Node> waiting = new ArrayDeque<>();
    roots.stream().map(document::get).filter(Objects::nonNull).forEach(waiting::add);
    Set<Node> used = Nodes.newSet();
    while (!waiting.isEmpty()) {
      Node node = waiting.pop();
      if (used.add(node)) {
        Node target = targetOrNull(document, node);
        waiting.addAll(target == null ? node.children() : List.of(target));
      }
    }
    return used;
  }

  private static Node emptiedAt(
      @Nullable Location place, Node node, IdentityHashMap<Node, Node> done) {
    if (node instanceof Node.Scalar) {
      return node.location().equals(place) ? new Node.Mapping(Map.of(), node.location()) : node;
    }
    Node copy = done.get(node);
    if (copy == null) {
      if (node instanceof Node.Mapping mapping) {
        Map<String, Node> entries = new LinkedHashMap<>(mapping.entries());
        entries.replaceAll((key, child) -> emptiedAt(place, child, done));
        copy = new Node.Mapping(entries, node.location());
      } else {
        copy =
            new Node.Sequence(
                node.children().stream().map(item -> emptiedAt(place, item, done)).toList(),
                node.location());
      }
      done.put(node, copy);
    }
    return copy;
  }
}
