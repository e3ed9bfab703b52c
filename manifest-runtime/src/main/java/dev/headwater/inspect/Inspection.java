package dev.headwater.inspect;

import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.engine.PluginSet;
import dev.headwater.failure.Failure;
import dev.headwater.manifest.BindingSite;
import dev.headwater.manifest.ComponentType;
import dev.headwater.manifest.FieldType;
import dev.headwater.manifest.References;
import dev.headwater.manifest.UnsupportedComponent;
import dev.headwater.template.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Every use of every component in a manifest, whatever mistakes the manifest has. */
public final class Inspection {
  /** The top-level keys that hold what references lead to. */
  public static final List<String> LIBRARIES = List.of("definitions", "schemas");

  private final Node document;
  private final ComponentNode root;
  private final List<ComponentNode> components = new ArrayList<>();
  private final Set<Node> used;

  /**
   * Fails only for a document that is no object or is too large.
   *
   * @param plugins what supplies custom components
   * @param brokenReferences hears of each, which then counts as an empty object
   */
  public Inspection(Node document, PluginSet plugins, Consumer<Failure> brokenReferences) {
    Node resolved = References.resolve(document, brokenReferences);
    Manifest.requireObject(resolved);
    BindingSite site = BindingSite.root(Manifest.registry(plugins), resolved, "manifest");
    this.document = document;
    root = new ComponentNode(site, Manifest.class, null, Variable.EVERYWHERE, new TemplateIndex());
    used = usedIn(document);
    collect(root);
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

  private static Set<Node> usedIn(Node document) {
    Deque<Node> waiting = new ArrayDeque<>();
    for (FieldType field : ComponentType.of(Manifest.class).fields()) {
      Node value = document.get(field.name());
      if (value != null && !LIBRARIES.contains(field.name())) {
        waiting.add(value);
      }
    }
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
}
