package dev.headwater.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.BindingSite;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.ComponentType;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.DurationTemplate;
import dev.headwater.manifest.FieldType;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.template.Template;
import dev.headwater.template.Variable;
import dev.headwater.time.IsoDuration;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One use of a component, as binding would see it. A definition that several streams refer to has
 * one for each of them. Unlike binding, this goes on past mistakes.
 */
public final class ComponentNode {
  private static final int MAX_MONTHS = 12 * 10_000;
  private static final Set<Type> TEMPLATE_TYPES =
      Set.of(
          Template.class,
          NumberTemplate.class,
          DurationTemplate.class,
          TemplatePath.class,
          TemplateTree.class);
  private static final Set<String> WITH_OWN_REQUESTS =
      Set.of("stream", "retriever", "authenticator");

  private final Class<?> wanted;
  private final @Nullable ComponentNode parent;
  private final TemplateIndex index;
  private final List<ComponentNode> children = new ArrayList<>();
  private final List<TemplateNode> templates = new ArrayList<>();
  private final BindingSite site;
  private final @Nullable Class<?> declaration;

  /** Explores the component at a site, and everything inside it. */
  ComponentNode(
      BindingSite written,
      Class<?> wanted,
      @Nullable ComponentNode parent,
      Set<Variable> around,
      TemplateIndex index) {
    this.wanted = wanted;
    this.parent = parent;
    this.index = index;
    BindingSite inside = written;
    Class<?> found = null;
    if (written.node() instanceof Node.Mapping) {
      try {
        inside = written.inside();
        found = written.declarationFor(wanted);
      } catch (Failure leftToBinding) {
        // The component stays opaque, and bindingFailure tells why.
      }
    }
    site = inside;
    declaration = found;
    for (FieldType field : fields()) {
      Node value = get(field.name());
      if (value != null) {
        Set<Variable> variables = EnumSet.copyOf(around);
        variables.removeAll(field.hiddenVariables());
        variables.addAll(field.addedVariables());
        explore(site.in(field, value), field.type(), variables);
      }
    }
  }

  /** The component's name, or empty text if it is unknown or has none. */
  public String type() {
    return declaration == null ? "" : requireNonNullElse(ComponentType.nameOf(declaration), "");
  }

  public boolean is(String type) {
    return type().equals(type);
  }

  /** Whether custom code or a mistake hides what it does. */
  public boolean isOpaque() {
    return declaration == null;
  }

  /** Whether Airbyte's runtime lacks this type. */
  public boolean isExtension() {
    Component component = declaration == null ? null : declaration.getAnnotation(Component.class);
    return component != null && component.extension();
  }

  /** The fields of its type that Airbyte's runtime lacks. */
  public List<String> extensionFieldNames() {
    return fields().stream()
        .filter(field -> field.declared().extension())
        .map(FieldType::name)
        .toList();
  }

  /** The fields that its type declares, set or not. */
  public List<String> fieldNames() {
    return fields().stream().map(FieldType::name).toList();
  }

  /** A type that could stand in its place and has a field of this name. */
  public Optional<String> alternativeWithField(String name) {
    return site.registry().candidatesFor(wanted).stream()
        .filter(
            other ->
                ComponentType.of(other).fields().stream()
                    .anyMatch(field -> field.name().equals(name)))
        .map(ComponentType::nameOf)
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** The first mistake that a read would meet in this component or inside it, if there is one. */
  public @Nullable Failure bindingFailure() {
    return failureOf(site, wanted);
  }

  /** Builds the component, or fails at its first mistake. */
  Object bind() {
    return site.bind(wanted);
  }

  /** Whether a value would bind in one of its fields. */
  public boolean accepts(String name, Node value) {
    FieldType field = declared(name);
    return failureOf(site.in(field, value), field.type()) == null;
  }

  /** The parent's field that holds this component. */
  public String field() {
    return site.field();
  }

  public Node node() {
    return site.node();
  }

  /** Where its type is written, which all uses of one definition have in common. */
  public Location location() {
    return requireNonNullElse(node().get("type"), node()).location();
  }

  /** Where a field's value is written, or else the component. */
  public Location locationOf(String field) {
    return get(field) instanceof Node.Scalar value ? value.location() : location();
  }

  public @Nullable ComponentNode parent() {
    return parent;
  }

  public List<ComponentNode> children() {
    return Collections.unmodifiableList(children);
  }

  public List<ComponentNode> children(String field) {
    return children.stream().filter(child -> child.field().equals(field)).toList();
  }

  /**
   * The components of a type that are written anywhere in it, also where binding does not look: in
   * a custom component, or in a definition that nothing uses.
   */
  public List<ComponentNode> writtenInside(String type) {
    return node().distinctNodes().stream()
        .filter(inner -> Nodes.textOf(inner.get("type")).equals(type))
        .map(
            inner ->
                new ComponentNode(site.at(inner), Object.class, this, Variable.EVERYWHERE, index))
        .toList();
  }

  /** The first component in a field, then the first in that one's next field, and so on. */
  public @Nullable ComponentNode child(String... path) {
    ComponentNode found = this;
    for (int i = 0; i < path.length && found != null; i++) {
      found = found.children(path[i]).stream().findFirst().orElse(null);
    }
    return found;
  }

  /**
   * Itself and the components inside it, apart from parent streams, nested retrievers and
   * authenticators, which work on other requests and records.
   */
  public List<ComponentNode> withInnerComponents() {
    List<ComponentNode> found = new ArrayList<>(List.of(this));
    for (ComponentNode child : children) {
      if (!WITH_OWN_REQUESTS.contains(child.field())) {
        found.addAll(child.withInnerComponents());
      }
    }
    return found;
  }

  /** The components in a field, each {@link #withInnerComponents}. */
  public List<ComponentNode> componentsIn(String field) {
    return children(field).stream().flatMap(child -> child.withInnerComponents().stream()).toList();
  }

  /** The templates of {@link #componentsIn}. */
  public List<TemplateNode> templatesIn(String field) {
    return componentsIn(field).stream().flatMap(inner -> inner.templates.stream()).toList();
  }

  /** Itself, or else the nearest component around it that passes a test. */
  public @Nullable ComponentNode nearest(Predicate<ComponentNode> test) {
    ComponentNode at = this;
    while (at != null && !test.test(at)) {
      at = at.parent;
    }
    return at;
  }

  public boolean isInside(String type) {
    return nearest(outer -> outer.is(type)) != null;
  }

  public boolean isUnder(String field) {
    return nearest(outer -> outer.field().equals(field)) != null;
  }

  /** A resolver may fill in or replace anything in the template of dynamic streams. */
  public boolean isInStreamTemplate() {
    return isUnder("stream_template");
  }

  /** A field's value, its own or from {@code $parameters}, or null if it is not set. */
  public @Nullable Node get(String field) {
    Node value = site.valueOf(field);
    boolean fromParameter = value != null && site.node().get(field) == null;
    return fromParameter
            && fields().stream()
                .anyMatch(each -> each.name().equals(field) && !each.declared().takesParameter())
        ? null
        : value;
  }

  /** A declared field's value, or else its default. */
  public Node getOrDefault(String field) {
    return requireNonNullElse(get(field), Node.of(declared(field).defaultValue(), location()));
  }

  /** A field's text as it is written, or empty text. */
  public String text(String field) {
    return Nodes.textOf(get(field));
  }

  /** The items of a field's list, or its single value as a list of one. */
  public List<Node> items(String field) {
    return Nodes.itemsOf(get(field));
  }

  public List<String> texts(String field) {
    return Nodes.textsOf(get(field));
  }

  public boolean isTrue(String field) {
    return text(field).equalsIgnoreCase("true");
  }

  /** The {@code $parameters} in force. */
  public Map<String, @Nullable Object> parameters() {
    return site.parameterValues();
  }

  /** The templates in its own fields. */
  public List<TemplateNode> templates() {
    return Collections.unmodifiableList(templates);
  }

  /** The first template in a field. */
  public @Nullable TemplateNode template(String field) {
    return templates.stream()
        .filter(template -> template.field().equals(field))
        .findFirst()
        .orElse(null);
  }

  /** What a field renders as, or null if that depends on more than its parameters. */
  public @Nullable String constant(String field, String ifUnset) {
    TemplateNode template = template(field);
    return template == null ? ifUnset : template.constant();
  }

  /** A field's duration, or null if it is not set, not constant or makes no sense. */
  public @Nullable IsoDuration duration(String field) {
    String text = constant(field, "");
    try {
      IsoDuration duration = text == null || text.isEmpty() ? null : IsoDuration.parse(text);
      return duration == null || Math.abs(duration.totalMonths()) > MAX_MONTHS ? null : duration;
    } catch (DateTimeException leftToBinding) {
      return null;
    }
  }

  private List<FieldType> fields() {
    return declaration == null ? List.of() : ComponentType.of(declaration).fields();
  }

  private FieldType declared(String name) {
    return fields().stream().filter(field -> field.name().equals(name)).findFirst().orElseThrow();
  }

  private static @Nullable Failure failureOf(BindingSite site, Type type) {
    try {
      site.bind(type);
      return null;
    } catch (Failure refused) {
      return refused;
    }
  }

  private void explore(BindingSite value, Type type, Set<Variable> variables) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      boolean single = generic.getRawType().equals(Deferred.class);
      boolean list = generic.getRawType().equals(List.class);
      if (single || list == (value.node() instanceof Node.Sequence)) {
        for (Node item : single ? List.of(value.node()) : value.node().children()) {
          explore(value.at(item), arguments[arguments.length - 1], variables);
        }
      }
    } else if (TEMPLATE_TYPES.contains(type)) {
      collectTemplates(value, value.field(), variables);
    } else if (type instanceof Class<?> kind
        && kind != Node.class
        && (kind.isRecord() || kind.isInterface())) {
      exploreComponent(value, kind, variables);
    }
  }

  private void exploreComponent(BindingSite value, Class<?> kind, Set<Variable> variables) {
    if (!(value.node() instanceof Node.Mapping)) {
      for (Class<?> candidate : site.registry().candidatesFor(kind)) {
        FieldType shorthand = ComponentType.of(candidate).shorthand();
        if (shorthand != null) {
          explore(value, shorthand.type(), variables);
          return;
        }
      }
    }
    children.add(new ComponentNode(value, kind, this, variables, index));
  }

  private void collectTemplates(BindingSite value, String key, Set<Variable> variables) {
    Node node = value.node();
    if (node instanceof Node.Scalar) {
      if (node.value() != null) {
        Template template = value.template(Nodes.textOf(node));
        templates.add(new TemplateNode(value, key, template, variables, index));
      }
    } else if (value.field().equals("request_parameters")
        && List.of("QueryProperties", "PropertiesFromEndpoint")
            .contains(Nodes.textOf(node.get("type")))) {
      // Like the requester's own query_properties, these are worked out once for the stream.
      Set<Variable> perStream = EnumSet.copyOf(variables);
      perStream.removeAll(Variable.PER_REQUEST);
      children.add(new ComponentNode(value, Object.class, this, perStream, index));
    } else if (node instanceof Node.Mapping mapping) {
      mapping.entries().forEach((name, inner) -> collectEntry(value.at(inner), name, variables));
    } else {
      node.children().forEach(item -> collectTemplates(value.at(item), key, variables));
    }
  }

  private void collectEntry(BindingSite value, String key, Set<Variable> variables) {
    Template name = value.template(key);
    if (!name.isConstant()) {
      templates.add(new TemplateNode(value, "", name, variables, index));
    }
    collectTemplates(value, key, variables);
  }
}
