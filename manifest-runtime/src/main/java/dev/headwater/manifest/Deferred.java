package dev.headwater.manifest;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;

/** A component that is bound only if it is needed, as a stream is when a read selects it. */
public final class Deferred<T> {
  private final BindingSite site;
  private final Class<T> type;

  Deferred(BindingSite site, Class<T> type) {
    this.site = site;
    this.type = type;
  }

  public T bind() {
    return type.cast(site.bind(type));
  }

  /** Binds only the fields that a plain record declares, whatever the component's type. */
  public <V extends Record> V bindPart(Class<V> part) {
    return part.cast(site.bind(part));
  }

  /** One field's text without binding the rest, or empty text if it is not set. */
  public String peek(String field) {
    if (!(site.node() instanceof Node.Mapping)) {
      throw site.expected("an object");
    }
    Node node = site.inside().parameters().fill(site.node(), field);
    return node instanceof Node.Scalar ? String.valueOf(node.value()) : "";
  }

  /** The same definition, where a wider type is asked for. */
  public <W> Deferred<W> as(Class<W> wider) {
    return new Deferred<>(site, wider);
  }

  public Location location() {
    return site.location();
  }

  /** What is written here, with its references resolved. */
  public Node node() {
    return site.node();
  }

  /**
   * Another definition in this one's place.
   *
   * @param outerParametersWin whether its {@code $parameters} win over those of its parts
   */
  public Deferred<T> rewritten(Node node, boolean outerParametersWin) {
    Parameters own = site.parameters().inside(node);
    Parameters inForce = outerParametersWin ? own.withOuterWinning() : own;
    return new Deferred<>(site.restart(node, inForce, site.impliedType()), type);
  }
}
