package dev.headwater.inspect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.ComponentType;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.DurationTemplate;
import dev.headwater.manifest.FieldType;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.manifest.PluginInstance;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.template.Template;
import dev.headwater.template.Variable;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;

/** Derives the manifest's JSON Schema from the components' declarations. */
final class ManifestSchema {
  private static final Map<Class<?>, String> PLAIN_TYPES =
      Map.of(
          String.class, "string",
          Pattern.class, "string",
          Boolean.class, "boolean",
          Integer.class, "integer",
          Double.class, "number");
  private static final Map<Class<?>, Object> TEMPLATE_TYPES =
      Map.of(
          Template.class,
          "string",
          DurationTemplate.class,
          "string",
          NumberTemplate.class,
          List.of("number", "string"),
          TemplateTree.class,
          List.of("object", "string"));

  private final Map<String, Object> definitions = new TreeMap<>();

  /**
   * The schema describes a manifest once its references and {@code $parameters} are resolved.
   * Before that, any value may be a reference and any field may come from a parameter.
   */
  Map<String, Object> build() {
    Map<String, Object> schema = object("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("title", "Headwater manifest");
    schema.putAll(describe(Manifest.class));
    putVariables(schema, "x-variables", Variable.EVERYWHERE);
    schema.put("definitions", definitions);
    return schema;
  }

  private Map<String, Object> describe(Class<?> record) {
    Map<String, Object> schema = object("type", "object");
    Map<String, Object> properties = new LinkedHashMap<>();
    Component component = record.getAnnotation(Component.class);
    if (component != null) {
      schema.put("description", component.value());
      if (component.extension()) {
        schema.put("x-headwater-extension", true);
      }
      properties.put("type", object("const", requireNonNull(ComponentType.nameOf(record))));
    }
    List<String> required = new ArrayList<>();
    for (FieldType field : ComponentType.of(record).fields()) {
      properties.put(field.name(), describe(field));
      if (field.required()) {
        required.add(field.name());
      }
    }
    if (component != null) {
      properties.put("$parameters", object("type", "object"));
    }
    schema.put("properties", properties);
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    return schema;
  }

  private Map<String, Object> describe(FieldType field) {
    Map<String, Object> schema = object("description", field.declared().value());
    schema.putAll(shapeOf(field));
    if (field.declared().extension()) {
      schema.put("x-headwater-extension", true);
    }
    putVariables(schema, "x-variables", field.addedVariables());
    putVariables(schema, "x-hidden-variables", field.hiddenVariables());
    Object fallback = field.defaultValue();
    if (fallback != null) {
      schema.put("default", fallback);
    }
    if (!field.impliedType().isEmpty()) {
      schema.put("x-implied-type", field.impliedType());
    }
    return schema;
  }

  private Map<String, Object> shapeOf(FieldType field) {
    Class<?> describedBy = field.declared().describedBy();
    Map<String, Object> shape = shapeOf(describedBy == Object.class ? field.type() : describedBy);
    if (!field.declared().schema().isEmpty()) {
      try {
        Values.objectOrEmpty(Json.parse(field.declared().schema()))
            .forEach((keyword, value) -> shape.put(keyword, requireNonNull(value)));
      } catch (JsonProcessingException malformed) {
        throw new IllegalStateException(
            "the schema of " + field.name() + " is not JSON", malformed);
      }
    }
    return shape;
  }

  private Map<String, Object> shapeOf(Type type) {
    if (type instanceof ParameterizedType generic) {
      if (generic.getRawType().equals(PluginInstance.class)) {
        return object("type", "string");
      }
      Type[] arguments = generic.getActualTypeArguments();
      Map<String, Object> element = shapeOf(arguments[arguments.length - 1]);
      if (generic.getRawType().equals(Deferred.class)) {
        return element;
      }
      boolean list = generic.getRawType().equals(List.class);
      Map<String, Object> schema = object("type", list ? "array" : "object");
      if (!element.isEmpty()) {
        schema.put(list ? "items" : "additionalProperties", element);
      }
      return schema;
    }
    Class<?> wanted = ClassUtils.primitiveToWrapper((Class<?>) type);
    if (wanted == Node.class || wanted == Object.class) {
      return new LinkedHashMap<>();
    } else if (PLAIN_TYPES.containsKey(wanted)) {
      return object("type", PLAIN_TYPES.get(wanted));
    } else if (TEMPLATE_TYPES.containsKey(wanted)) {
      Map<String, Object> schema = object("type", TEMPLATE_TYPES.get(wanted));
      schema.put("x-template", true);
      return schema;
    } else if (wanted == TemplatePath.class || wanted == FieldPath.class) {
      Map<String, Object> schema = object("type", "array");
      schema.put("items", shapeOf(wanted == FieldPath.class ? String.class : Template.class));
      return schema;

    } else if (wanted.isEnum()) {
      return object(
          "enum", Arrays.stream(wanted.getEnumConstants()).map(Object::toString).toList());
    }
    return alternatives(wanted);
  }

  private Map<String, Object> alternatives(Class<?> wanted) {
    List<Map<String, Object>> alternatives = new ArrayList<>();
    List<Class<?>> builtIn = Manifest.REGISTRY.candidatesFor(wanted);
    for (Class<?> candidate : builtIn) {
      String name = ComponentType.nameOf(candidate);
      FieldType shorthand = ComponentType.of(candidate).shorthand();
      if (name != null) {
        alternatives.add(define(name, () -> describe(candidate)));
      }
      if (shorthand != null) {
        alternatives.add(
            name == null
                ? define(candidate.getSimpleName(), () -> describe(shorthand))
                : shapeOf(shorthand));
      } else if (name == null) {
        alternatives.add(describe(candidate));
      }
    }
    Class<?> custom = Manifest.REGISTRY.customFor(wanted);
    if (custom == null) {
      return alternatives.size() == 1 ? alternatives.get(0) : object("anyOf", alternatives);
    }
    alternatives.add(define(custom.getSimpleName(), () -> describeCustom(custom)));
    Map<String, Object> schema = object("anyOf", alternatives);

    String only = builtIn.size() == 1 ? ComponentType.nameOf(builtIn.get(0)) : null;
    if (only != null) {
      schema.put("x-implied-type", only);
    }
    return schema;
  }

  private Map<String, Object> describeCustom(Class<?> custom) {
    Map<String, Object> schema = describe(custom);
    schema.put("additionalProperties", true);
    return schema;
  }

  private Map<String, Object> define(String name, Supplier<Map<String, Object>> schema) {
    // The placeholder ends the recursion of components that contain their own kind.
    if (definitions.putIfAbsent(name, Map.of()) == null) {
      definitions.put(name, schema.get());
    }
    return object("$ref", "#/definitions/" + name);
  }

  private static void putVariables(
      Map<String, Object> schema, String keyword, Set<Variable> variables) {
    if (!variables.isEmpty()) {
      schema.put(keyword, variables.stream().sorted().map(Variable::toString).toList());
    }
  }

  private static Map<String, Object> object(String key, Object value) {
    return new LinkedHashMap<>(Map.of(key, value));
  }
}
