package dev.headwater.manifest;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.template.Template;
import java.util.concurrent.atomic.AtomicInteger;

/** A node as the value of a field, with all that binding it needs. */
record Site(
    Registry registry,
    AtomicInteger bound,
    Node node,
    Parameters parameters,
    String field,
    String impliedType) {
  private static final int MAX_BOUND = 200_000;

  /** The start of a binding, which has a count of its own. */
  Site(Registry registry, Node node, Parameters parameters, String field, String impliedType) {
    this(registry, new AtomicInteger(), node, parameters, field, impliedType);
  }

  Site anew() {
    return new Site(registry, node, parameters, field, impliedType);
  }

  /** Parameters that fill each other's fields multiply, which the document's size does not show. */
  void count() {
    if (bound.incrementAndGet() > MAX_BOUND) {
      throw Failure.config(
          location(),
          "this is part of a component that has more than "
              + MAX_BOUND
              + " fields once its $parameters are filled in");
    }
  }

  Site at(Node other) {
    return new Site(registry, bound, other, parameters, field, impliedType);
  }

  Location location() {
    return node.location();
  }

  Failure expected(String what) {
    return Failure.config(location(), "\"" + field + "\" must be " + what + ", not " + node.kind());
  }

  String text() {
    if (!(node instanceof Node.Scalar) || node.value() == null) {
      throw expected("text");
    }
    return String.valueOf(node.value());
  }

  Template template(String source) {
    return new Template(source, location(), parameters.values());
  }
}
