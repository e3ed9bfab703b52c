package dev.headwater.manifest;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.template.Template;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A node as the value of a field, with all that is needed to bind it or to look into it. */
public record BindingSite(
    Registry registry,
    AtomicInteger bound,
    Node node,
    Parameters parameters,
    String field,
    String impliedType) {
  private static final int MAX_BOUND = 200_000;

  /** The start of another binding, which has a count of its own. */
  BindingSite restart(Node other, Parameters inForce, String implied) {
    return new BindingSite(registry, new AtomicInteger(), other, inForce, field, implied);
  }

  /** The start of a document whose references are resolved. */
  public static BindingSite root(Registry registry, Node node, String role) {
    return new BindingSite(registry, new AtomicInteger(), node, Parameters.NONE, role, "");
  }

  /** Builds what is written here, or fails at its first mistake. */
  public Object bind(Type type) {
    return Binder.bind(restart(node, parameters, impliedType), type);
  }

  /** The record that this object binds to, or null if it names a custom class. */
  public @Nullable Class<?> declarationFor(Class<?> wanted) {
    return Binder.builtInFor(this, wanted);
  }

  /** This component with its own {@code $parameters} in force. */
  public BindingSite inside() {
    return new BindingSite(registry, bound, node, parameters.inside(node), field, impliedType);
  }

  /** The {@code $parameters} in force, as templates see them. */
  public Map<String, @Nullable Object> parameterValues() {
    return parameters.values();
  }

  /** A field's value, its own or a parameter's, or null if it is missing or blank. */
  public @Nullable Node valueOf(String name) {
    Node value = parameters.fill(node, name);
    return value == null || Parameters.isBlank(value) ? null : value;
  }

  /** A value in one of this component's fields. */
  public BindingSite in(FieldType inner, Node value) {
    Parameters inherited =
        value instanceof Node.Scalar ? parameters : parameters.below(inner.name());
    return new BindingSite(registry, bound, value, inherited, inner.name(), inner.impliedType());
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

  /** An item or a value within this field. */
  public BindingSite at(Node other) {
    return new BindingSite(registry, bound, other, parameters, field, impliedType);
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

  public Template template(String source) {
    return new Template(source, location(), parameters.values());
  }
}
