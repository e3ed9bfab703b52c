package dev.headwater.inspect;

import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.BindingSite;
import dev.headwater.manifest.ComponentType;
import dev.headwater.manifest.References;
import dev.headwater.manifest.UnsupportedComponent;
import dev.headwater.spi.ComponentFactory;
import dev.headwater.template.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every use of every component in a manifest, whatever mistakes the manifest has. */
public final class Inspection {
  /** The top-level keys that hold what references lead to. */
  public static final List<String> LIBRARIES = List.of("definitions", "schemas");

  private static final int MAX_BROKEN_REFERENCES = 20;

  private final Node document;
  private final ComponentNode root;
  private final List<ComponentNode> components = new ArrayList<>();
  private final Set<Node> used;

  private Inspection(Node document, ComponentNode root) {
    this.document = document;
    this.root = root;
    this.used = usedIn(document);
    collect(root);
  }

  /**
   * Fails only for a document that is no object or is too large, or has too many broken references.
   *
   * @param plugins what supplies custom components, by class name
   * @param brokenReferences hears of each, which then counts as an empty object
   */
  public static Inspection of(
      Node document, Map<String, ComponentFactory> plugins, Consumer<Failure> brokenReferences) {
    Node resolved = resolve(document, brokenReferences);
    Manifest.requireObject(resolved);
    BindingSite site = BindingSite.root(Manifest.REGISTRY.with(plugins), resolved, "manifest");
    return new Inspection(
        document,
        new ComponentNode(site, Manifest.class, null, Variable.EVERYWHERE, new TemplateIndex()));
  }

  /** Whether a binding failed only for a custom class that no plug-in supplies. */
  public static boolean isUnsupportedClass(Failure failure) {
    return failure instanceof UnsupportedComponent;
  }

  /** The manifest as it is written. */
  public Node document() {
    return document;
  }

  public ComponentNode root() {
    return root;
  }

  /** Each comes before those inside it. */
  public List<ComponentNode> components() {
    return Collections.unmodifiableList(components);
  }

  public List<ComponentNode> components(String type) {
    return components.stream().filter(component -> component.is(type)).toList();
  }

  /** Every use of a stream, also as a parent. A template for streams is not one yet. */
  public List<StreamNode> streams() {
    return components("DeclarativeStream").stream()
        .filter(stream -> !stream.isInStreamTemplate())
        .map(StreamNode::new)
        .toList();
  }

  /** Whether the streams, the spec and so on lead to this node of the written document. */
  public boolean isUsed(Node written) {
    return used.contains(written);
  }

  public boolean isAnyPartUsed(Node written) {
    return isUsed(written) || written.children().stream().anyMatch(this::isAnyPartUsed);
  }

  private void collect(ComponentNode component) {
    components.add(component);
    component.children().forEach(this::collect);
  }

  private static Node resolve(Node document, Consumer<Failure> brokenReferences) {
    Node rest = document;
    for (int broken = 0; ; broken++) {
      try {
        return References.resolve(rest);
      } catch (Failure failure) {
        if (broken == MAX_BROKEN_REFERENCES || !failure.reason().startsWith("the reference")) {
          throw failure;
        }
        brokenReferences.accept(failure);
        rest = emptiedAt(failure.location(), rest, new IdentityHashMap<>());
      }
    }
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
        Node target = References.target(document, node);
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
