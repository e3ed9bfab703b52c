package dev.headwater.engine;

import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Works out from the manifest's JSON Schema which variables each field sees, wherever it is used.
 */
final class FieldVariables {
  /** The reference page says once that every template has these, or what they stand for. */
  private static final List<String> UNLISTED =
      List.of("config", "parameters", "stream_partition", "stream_interval");

  private final Map<String, Object> definitions;

  /** For each part of the schema and each of its places: the component that gives each variable. */
  private final IdentityHashMap<Object, Set<Map<Object, String>>> places = new IdentityHashMap<>();

  FieldVariables(Map<String, Object> schema) {
    definitions = Values.objectOrEmpty(schema.get("definitions"));
    visit(schema, "DeclarativeSource", Map.of());
  }

  String describe(Map<String, Object> field) {
    if (isTemplate(field)) {
      return describeTemplate(places.get(field));
    } else if (field.get("x-variables") instanceof List<?> added) {
      return "Passes on " + list(added::contains) + ".";
    }
    return field.containsKey("x-hidden-variables")
        ? "Is set up once for the stream, so the variables of a single request do not reach it."
        : "";
  }

  private static String describeTemplate(Set<Map<Object, String>> places) {
    Map<String, Set<String>> sometimes = new LinkedHashMap<>();
    for (TemplateLanguage.Word variable : TemplateLanguage.variables()) {
      String name = variable.name();
      List<String> givers =
          places.stream().map(place -> place.get(name)).filter(Objects::nonNull).toList();
      // Anything inside a components resolver has stream_template_config, which would fill the
      // page.
      if (!givers.isEmpty()
          && givers.size() < places.size()
          && !name.equals("stream_template_config")) {
        sometimes
            .computeIfAbsent(String.join(" or ", new TreeSet<>(givers)), unused -> new HashSet<>())
            .add(name);
      }
    }
    String always = list(name -> places.stream().allMatch(place -> place.containsKey(name)));
    if (sometimes.isEmpty()) {
      return "Sees " + (always.isEmpty() ? "only `config` and `parameters`" : always) + ".";
    }
    return (always.isEmpty() ? "Gets " : "Sees " + always + ". Also gets ")
        + sometimes.entrySet().stream()
            .map(group -> list(group.getValue()::contains) + " from " + group.getKey())
            .collect(Collectors.joining("; "))
        + ".";
  }

  private void visit(Map<String, Object> schema, String component, Map<Object, String> around) {
    Map<Object, String> inside = new HashMap<>(around);
    Values.listOrEmpty(schema.get("x-hidden-variables")).forEach(inside::remove);
    Values.listOrEmpty(schema.get("x-variables")).forEach(name -> inside.put(name, component));
    if (schema.isEmpty()
        || !places.computeIfAbsent(schema, unused -> new HashSet<>()).add(inside)) {
      return;
    }
    List<Object> inner = new ArrayList<>(Values.objectOrEmpty(schema.get("properties")).values());
    inner.addAll(Values.listOrEmpty(schema.get("anyOf")));
    inner.add(schema.get("items"));
    inner.add(schema.get("additionalProperties"));
    inner.forEach(part -> visit(Values.objectOrEmpty(part), component, inside));
    if (schema.get("$ref") instanceof String reference) {
      String name = reference.substring(reference.lastIndexOf('/') + 1);
      visit(Values.objectOrEmpty(definitions.get(name)), name, inside);
    }
  }

  private static boolean isTemplate(Object value) {
    Map<String, Object> schema = Values.objectOrEmpty(value);
    return schema.containsKey("x-template")
        || (schema.containsKey("items") && isTemplate(schema.get("items")))
        || Values.listOrEmpty(schema.get("anyOf")).stream().anyMatch(FieldVariables::isTemplate);
  }

  private static String list(Predicate<String> isListed) {
    return TemplateLanguage.variables().stream()
        .map(TemplateLanguage.Word::name)
        .filter(name -> !UNLISTED.contains(name) && isListed.test(name))
        .map(name -> "`" + name + "`")
        .collect(Collectors.joining(", "));
  }
}
