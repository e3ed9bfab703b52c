package dev.headwater.manifest;

import dev.headwater.document.Node;
import dev.headwater.failure.Location;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Free-form data in which every key and every text is a template, such as a request's body. */
public final class TemplateTree {
  private final BindingSite site;
  private final @Nullable Template template;
  private final List<Branch> branches;

  private TemplateTree(BindingSite site, @Nullable Template template, List<Branch> branches) {
    this.site = site;
    this.template = template;
    this.branches = branches;
  }

  static TemplateTree of(BindingSite site) {
    site.count();
    List<Branch> branches = new ArrayList<>();
    if (site.node() instanceof Node.Mapping mapping) {
      for (Map.Entry<String, Node> entry : mapping.entries().entrySet()) {
        BindingSite value = site.at(entry.getValue());
        branches.add(new Branch(value.template(entry.getKey()), of(value)));
      }
    } else if (site.node() instanceof Node.Sequence sequence) {
      for (Node item : sequence.items()) {
        branches.add(new Branch(site.template(""), of(site.at(item))));
      }
    } else if (site.node().value() instanceof String text) {
      return new TemplateTree(site, site.template(text), branches);
    }
    return new TemplateTree(site, null, branches);
  }

  public Location location() {
    return site.location();
  }

  /** The template that is the whole tree, or null if the tree is anything but text. */
  public @Nullable Template template() {
    return template;
  }

  /** The items of a list, or the values of an object. */
  public List<TemplateTree> items() {
    return branches.stream().map(Branch::tree).toList();
  }

  /** The data as written, with no template rendered. */
  public @Nullable Object literal() {
    return site.node().value();
  }

  /** Renders the whole tree to typed values. Objects leave out the keys whose value is null. */
  public @Nullable Object value(Scope scope) {
    if (template != null) {
      return template.valueOrNull(scope);
    }
    if (site.node() instanceof Node.Sequence) {
      List<@Nullable Object> items = new ArrayList<>();
      branches.forEach(branch -> items.add(branch.tree().value(scope)));
      return items;
    }
    if (site.node() instanceof Node.Scalar) {
      return literal();
    }
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (Branch branch : branches) {
      Object value = branch.tree().value(scope);
      if (value != null) {
        object.put(branch.key().textOrEmpty(scope), value);
      }
    }
    return object;
  }

  /**
   * Renders an object of names and values, or one template that gives such an object. Null values
   * and embedded components are left out.
   *
   * @param render how a value's template is read
   */
  public Map<String, @Nullable Object> pairs(
      Scope scope, Function<Template, @Nullable Object> render) {
    Map<String, @Nullable Object> pairs = new LinkedHashMap<>();
    if (template != null) {
      Object whole = template.value(scope);
      if (!(whole instanceof Map<?, ?>) && Python.truthy(whole)) {
        scope.warn(location() + ": \"" + site.field() + "\" is left out, as it gives no object");
      }
      pairs.putAll(Values.objectOrEmpty(whole));
    }
    for (Branch branch : branches) {
      TemplateTree tree = branch.tree();
      if (tree.template != null) {
        pairs.put(branch.key().textOrEmpty(scope), render.apply(tree.template));
      } else if (tree.site.node().get("type") == null) {
        Object value = tree.value(scope);
        pairs.put(
            branch.key().textOrEmpty(scope), value instanceof Boolean ? value.toString() : value);
      }
    }
    pairs.values().removeIf(Objects::isNull);
    return pairs;
  }

  /** Binds those values of an object that are components, by their key. */
  public <T> Map<String, T> embedded(Class<T> type) {
    Map<String, T> components = new LinkedHashMap<>();
    for (Branch branch : branches) {
      if (branch.tree().site.node().get("type") != null) {
        components.put(branch.key().source(), type.cast(branch.tree().site.bind(type)));
      }
    }
    return components;
  }

  private record Branch(Template key, TemplateTree tree) {}
}
