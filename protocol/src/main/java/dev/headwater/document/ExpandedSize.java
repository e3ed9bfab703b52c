package dev.headwater.document;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.util.IdentityHashMap;

/** Refuses a document that aliases or references blow up beyond what could be held in memory. */
public final class ExpandedSize {
  /** A long text counts as one value for each 32 of its characters. */
  public static final long MAX_VALUES = 2_000_000;

  private static final Size ONE_VALUE = new Size(1, 0);

  private final IdentityHashMap<Node, Size> sizes = new IdentityHashMap<>();

  private ExpandedSize() {}

  public static Node requireBounded(Node root) {
    new ExpandedSize().sizeOf(root, 0);
    return root;
  }

  public static Failure tooLarge(Location location) {
    return Failure.config(
        location,
        "this holds more than %s values once its aliases and references are expanded"
            .formatted(MAX_VALUES));
  }

  private Size sizeOf(Node node, int depth) {
    if (node instanceof Node.Scalar) {
      int extra = node.value() instanceof String text ? text.length() / 32 : 0;
      return extra == 0 ? ONE_VALUE : new Size(1 + extra, 0);
    }
    Size size = sizes.get(node);
    if (size == null && depth <= Documents.MAX_DEPTH) {
      long values = 1;
      int height = 0;
      for (Node child : node.children()) {
        Size part = sizeOf(child, depth + 1);
        values += part.values();
        height = Math.max(height, part.height() + 1);
      }
      size = new Size(values, height);
      sizes.put(node, size);
    }
    if (size == null || depth + size.height() > Documents.MAX_DEPTH) {
      throw Documents.tooDeep(node.location());
    } else if (size.values() > MAX_VALUES) {
      throw tooLarge(node.location());
    }
    return size;
  }

  private record Size(long values, int height) {}
}
