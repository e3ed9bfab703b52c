package dev.headwater.manifest;

import dev.headwater.document.ExpandedSize;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replaces {@code $ref} and {@code #/...} strings with what they name. */
public final class References {
  private static final String REF = "$ref";
  private static final String PREFIX = "#/";
  private static final int MAX_DEPTH = 400;

  private final Node root;
  private final @Nullable Consumer<Failure> brokenReferences;
  // Resolving each node once keeps shared definitions shared, and the work linear.
  private final IdentityHashMap<Node, Node> resolved = new IdentityHashMap<>();
  private final Set<String> open = new HashSet<>();
  private long copied;

  private References(Node root, @Nullable Consumer<Failure> brokenReferences) {
    this.root = root;
    this.brokenReferences = brokenReferences;
  }

  public static Node resolve(Node manifest) {
    return resolve(manifest, null);
  }

  /** With a listener, a broken reference is reported to it and counts as an empty object. */
  public static Node resolve(Node manifest, @Nullable Consumer<Failure> brokenReferences) {
    References references = new References(manifest, brokenReferences);
    return ExpandedSize.requireBounded(references.resolveNode(manifest, 0));
  }

  /** The node that a value refers to, as it is written. Null for a broken reference or none. */
  public static @Nullable Node target(Node manifest, Node value) {
    if (!(value instanceof Node.Scalar
        && value.value() instanceof String text
        && text.startsWith(PREFIX))) {
      return null;
    }
    try {
      return new References(manifest, null).lookUp(text, value.location());
    } catch (Failure broken) {
      return null;
    }
  }

  private Node resolveNode(Node node, int depth) {
    if (depth > MAX_DEPTH) {
      throw Failure.config(node.location(), "references nest more than " + MAX_DEPTH + " deep");
    }
    if (node instanceof Node.Scalar scalar) {
      return scalar.value() instanceof String text && text.startsWith(PREFIX)
          ? follow(text, node.location(), depth)
          : node;
    }
    Node result = resolved.get(node);
    if (result == null) {
      result =
          node instanceof Node.Mapping mapping
              ? resolveMapping(mapping, depth)
              : resolveSequence((Node.Sequence) node, depth);
      resolved.put(node, result);
    }
    return result;
  }

  private Node resolveSequence(Node.Sequence sequence, int depth) {
    List<Node> items = null;
    for (int i = 0; i < sequence.items().size(); i++) {
      Node item = resolveOrNull(sequence.items().get(i), depth + 1);
      if (item != null) {
        items = items == null ? new ArrayList<>(sequence.items()) : items;
        items.set(i, item);
      }
    }
    return items == null ? sequence : new Node.Sequence(items, sequence.location());
  }

  private Node resolveMapping(Node.Mapping mapping, int depth) {
    Map<String, Node> entries = null;
    Node reference = mapping.get(REF);
    if (reference != null) {
      Node target = resolveNode(reference, depth + 1);
      if (!(target instanceof Node.Mapping base) || mapping.entries().size() == 1) {
        return target;
      }
      copied += base.entries().size();
      if (copied > ExpandedSize.MAX_VALUES) {
        throw ExpandedSize.tooLarge(mapping.location());
      }
      entries = new LinkedHashMap<>(base.entries());
      entries.putAll(mapping.entries());
      entries.remove(REF);
    }
    for (Map.Entry<String, Node> entry : mapping.entries().entrySet()) {
      // In config values, "#/" is plain text.
      boolean skipped = entry.getKey().equals("config_overrides") || entry.getKey().equals(REF);
      Node value = skipped ? null : resolveOrNull(entry.getValue(), depth + 1);
      if (value != null) {
        entries = entries == null ? new LinkedHashMap<>(mapping.entries()) : entries;
        entries.put(entry.getKey(), value);
      }
    }
    return entries == null ? mapping : new Node.Mapping(entries, mapping.location());
  }

  /** Null for a node with no reference in it. Most of a manifest is such, and is not copied. */
  @SuppressWarnings("ReferenceEquality")
  private @Nullable Node resolveOrNull(Node node, int depth) {
    Node result = resolveNode(node, depth);
    return result == node ? null : result;
  }

  private Node follow(String reference, Location location, int depth) {
    Node written;
    try {
      written = lookUp(reference, location);
      if (!open.add(reference)) {
        throw Failure.config(location, "the reference \"" + reference + "\" leads back to itself");
      }
    } catch (Failure broken) {
      if (brokenReferences == null) {
        throw broken;
      }
      brokenReferences.accept(broken);
      return new Node.Mapping(Map.of(), location);
    }
    Node target = resolveNode(written, depth + 1);
    open.remove(reference);
    return target;
  }

  private Node lookUp(String reference, Location location) {
    Node node = root;
    String rest = reference.substring(PREFIX.length());
    while (!rest.isEmpty()) {
      // A key may itself contain slashes.
      Node whole = node.get(rest);
      if (whole != null) {
        return whole;
      }
      int slash = rest.indexOf('/');
      String step = slash < 0 ? rest : rest.substring(0, slash);
      Node next = child(node, step);
      if (next == null) {
        Set<String> known = node instanceof Node.Mapping at ? at.entries().keySet() : Set.of();
        throw Failure.config(
            location,
            "the reference \"%s\" leads nowhere: there is no \"%s\"%s"
                .formatted(reference, step, Suggestions.didYouMean(step, known)));
      }
      node = next;
      rest = slash < 0 ? "" : rest.substring(slash + 1);
    }
    return node;
  }

  private static @Nullable Node child(Node node, String step) {
    if (node instanceof Node.Sequence list && step.matches("-?[0-9]{1,9}")) {
      int index = Integer.parseInt(step);
      int position = index < 0 ? index + list.items().size() : index;
      return position >= 0 && position < list.items().size() ? list.items().get(position) : null;
    }
    return node.get(step);
  }
}
