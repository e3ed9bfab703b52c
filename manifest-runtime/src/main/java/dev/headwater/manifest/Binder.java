package dev.headwater.manifest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import dev.headwater.template.Template;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Checks nodes against the components' declarations and builds the records. */
public final class Binder {
  private Binder() {}

  /** Binds a node whose references are resolved. */
  public static <T> T bind(Registry registry, Node node, Class<T> type, String role) {
    return type.cast(bind(BindingSite.root(registry, node, role), type));
  }

  static Object bind(BindingSite site, Type type) {
    site.count();
    if (type instanceof ParameterizedType generic) {
      return bindGeneric(site, generic);
    }
    Class<?> wanted = (Class<?>) type;
    if (wanted == Node.class) {
      return site.node();
    } else if (wanted == String.class) {
      return site.text();
    } else if (wanted == Template.class) {
      return site.template(site.text());
    } else if (wanted == NumberTemplate.class) {
      return new NumberTemplate(site.template(site.text()), site.field());
    } else if (wanted == DurationTemplate.class) {
      return new DurationTemplate(site.template(site.text()), site.field());
    } else if (wanted == FieldPath.class) {
      return FieldPath.of(items(site, BindingSite::text));
    } else if (wanted == Pattern.class) {
      return pattern(site);
    } else if (wanted == TemplateTree.class) {
      return TemplateTree.of(site);
    } else if (wanted == TemplatePath.class) {
      return new TemplatePath(items(site, item -> item.template(item.text())));
    } else if (wanted == boolean.class || wanted == Boolean.class) {
      return flag(site);
    } else if (wanted == int.class || wanted == Integer.class) {
      return wholeNumber(site);
    } else if (wanted == double.class || wanted == Double.class) {
      return number(site, "a number").doubleValue();
    } else if (wanted.isEnum()) {
      return choice(site, wanted);
    }
    return component(site, wanted);
  }

  private static Object bindGeneric(BindingSite site, ParameterizedType type) {
    Type[] arguments = type.getActualTypeArguments();
    Type element = arguments[arguments.length - 1];
    if (type.getRawType().equals(Deferred.class)) {
      return new Deferred<>(site, (Class<?>) element);
    }
    if (type.getRawType().equals(List.class)) {
      return items(site, item -> bind(item, element));
    }
    if (!(site.node() instanceof Node.Mapping mapping)) {
      throw site.expected("an object");
    }
    if (element.equals(Object.class)) {
      return mapping.value();
    }
    Map<String, Object> bound = new LinkedHashMap<>();
    mapping.entries().forEach((key, node) -> bound.put(key, bind(site.at(node), element)));
    return Collections.unmodifiableMap(bound);
  }

  private static <T> List<T> items(BindingSite site, Function<BindingSite, T> bind) {
    if (!(site.node() instanceof Node.Sequence sequence)) {
      throw site.expected("a list");
    }
    List<T> items = new ArrayList<>(sequence.items().size());
    for (Node item : sequence.items()) {
      items.add(bind.apply(site.at(item)));
    }
    return Collections.unmodifiableList(items);
  }

  private static Pattern pattern(BindingSite site) {
    try {
      return Pattern.compile(site.text().replace("(?P<", "(?<"));
    } catch (PatternSyntaxException malformed) {
      throw Failure.config(site.location(), "not a valid pattern: " + malformed.getDescription());
    }
  }

  private static boolean flag(BindingSite site) {
    String text = site.node() instanceof Node.Scalar ? String.valueOf(site.node().value()) : "";
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw site.expected("true or false");
    }
    return Boolean.parseBoolean(text);
  }

  private static BigDecimal number(BindingSite site, String what) {
    BigDecimal number =
        site.node() instanceof Node.Scalar ? Values.exactNumber(site.node().value()) : null;
    if (number == null) {
      throw site.expected(what);
    }
    return number;
  }

  private static int wholeNumber(BindingSite site) {
    try {
      return number(site, "a whole number").intValueExact();
    } catch (ArithmeticException inexact) {
      throw Failure.config(
          site.location(),
          "\"%s\" must be a whole number below 2^31, not %s".formatted(site.field(), site.text()));
    }
  }

  private static Object choice(BindingSite site, Class<?> choices) {
    String given = site.text();
    List<String> names = new ArrayList<>();
    for (Object choice : choices.getEnumConstants()) {
      if (choice.toString().equalsIgnoreCase(given)) {
        return choice;
      }
      names.add(choice.toString());
    }
    throw unknown(site.location(), site.field(), given, names);
  }

  private static Object component(BindingSite site, Class<?> wanted) {
    List<Class<?>> candidates = site.registry().candidatesFor(wanted);
    if (!(site.node() instanceof Node.Mapping)) {
      for (Class<?> candidate : candidates) {
        FieldType shorthand = ComponentType.of(candidate).shorthand();
        if (shorthand != null) {
          Node expanded = new Node.Mapping(Map.of(shorthand.name(), site.node()), site.location());
          return construct(site.at(expanded), candidate);
        }
      }
      throw site.expected("an object");
    }
    Class<?> builtIn = builtInFor(site, wanted);
    return builtIn != null
        ? construct(site, builtIn)
        : custom(site, wanted, requireNonNull(site.node().get("class_name")));
  }

  /** The record that an object binds to, or null if it names a custom class. */
  static @Nullable Class<?> builtInFor(BindingSite site, Class<?> wanted) {
    if (wanted.isRecord() && ComponentType.nameOf(wanted) == null) {
      return wanted;
    }
    Node type = site.node().get("type");
    return site.node().get("class_name") != null
            && (type == null || site.at(type).text().startsWith("Custom"))
        ? null
        : choose(site, site.registry().candidatesFor(wanted));
  }

  private static Object custom(BindingSite site, Class<?> wanted, Node className) {
    Object foreign =
        site.registry().foreign(new CustomDefinition(site.inside(), className), wanted);
    if (foreign != null) {
      return foreign;
    }
    Class<?> custom = site.registry().customFor(wanted);
    if (custom == null) {
      throw new UnsupportedComponent(
          className.location(),
          "this needs the Python class %s, and a plug-in cannot stand in \"%s\"%s"
              .formatted(
                  className.value(),
                  site.field(),
                  site.registry().whyNotForeign(String.valueOf(className.value()))));
    }
    Object built = construct(site, custom);
    return built instanceof StandIn standIn ? standIn.resolve() : built;
  }

  private static Class<?> choose(BindingSite site, List<Class<?>> candidates) {
    Node typeNode = site.node().get("type");
    String type = typeNode == null ? site.impliedType() : site.at(typeNode).text();
    if (type.startsWith("Custom")) {
      throw Failure.config(site.location(), type + " needs \"class_name\"");
    }
    List<String> names = new ArrayList<>();
    for (Class<?> candidate : candidates) {
      String name = ComponentType.nameOf(candidate);
      if (type.equals(name) || (type.isEmpty() && candidates.size() == 1)) {
        return candidate;
      } else if (name != null) {
        names.add(name);
      }
    }
    if (typeNode == null) {
      throw Failure.config(
          site.location(),
          "\"%s\" needs a type, one of %s".formatted(site.field(), String.join(", ", names)));
    }
    throw unknown(typeNode.location(), site.field(), type, names);
  }

  private static Object construct(BindingSite site, Class<?> record) {
    BindingSite inside = site.inside();
    return ComponentType.of(record)
        .construct(site.node(), field -> bindField(inside, record, field));
  }

  private static @Nullable Object bindField(BindingSite owner, Class<?> record, FieldType field) {
    Node node = owner.parameters().fill(owner.node(), field);
    if (node == null || field.isUnsetBy(node)) {
      Object fallback = field.defaultValue();
      if (fallback == null && field.nullable()) {
        return null;
      } else if (fallback == null) {
        throw missing(owner, record, field);
      }
      node = Node.of(fallback, owner.location());
    }
    if (field.type() instanceof ParameterizedType generic
        && generic.getRawType().equals(PluginInstance.class)) {
      return new PluginInstance<>(owner, node, (Class<?>) generic.getActualTypeArguments()[0]);
    }
    return bind(owner.in(field, node), field.type());
  }

  private static Failure missing(BindingSite owner, Class<?> record, FieldType field) {
    String name = requireNonNullElse(ComponentType.nameOf(record), "\"" + owner.field() + "\"");
    String message = name + " needs \"" + field.name() + "\"";
    List<String> declared =
        ComponentType.of(record).fields().stream().map(FieldType::name).toList();
    for (Map.Entry<String, Node> entry : ((Node.Mapping) owner.node()).entries().entrySet()) {
      String suggestion = Suggestions.didYouMean(entry.getKey(), List.of(field.name()));
      if (!declared.contains(entry.getKey()) && !suggestion.isEmpty()) {
        return Failure.config(
            entry.getValue().location(),
            message + " and has the unknown \"" + entry.getKey() + "\"" + suggestion);
      }
    }
    return Failure.config(owner.location(), message);
  }

  private static Failure unknown(
      Location location, String field, String given, List<String> known) {
    String suggestion = Suggestions.didYouMean(given, known);
    String cure = suggestion.isEmpty() ? "; use one of " + String.join(", ", known) : suggestion;
    return Failure.config(location, "unknown " + field + " \"" + given + "\"" + cure);
  }
}
