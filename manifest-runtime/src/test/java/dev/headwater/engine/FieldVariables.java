package dev.headwater.engine;

import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /** For each part of the schema, the sets of variables that it has in its different places. */
  private final IdentityHashMap<Object, Set<Set<Object>>> places = new IdentityHashMap<>();

  FieldVariables(Map<String, Object> schema) {
    definitions = Values.objectOrEmpty(schema.get("definitions"));
    visit(schema, Set.of());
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

  private static String describeTemplate(Set<Set<Object>> places) {
    Predicate<String> everywhere = name -> places.stream().allMatch(place -> place.contains(name));
    String always = list(everywhere);
    // Anything inside a components resolver has stream_template_config, which would fill the page.
    String sometimes =
        list(
            name ->
                !everywhere.test(name)
                    && !name.equals("stream_template_config")
                    && places.stream().anyMatch(place -> place.contains(name)));
    return "Sees "
        + (always.isEmpty() ? "only `config` and `parameters`" : always)
        + (sometimes.isEmpty() ? "." : ". In some places it also sees " + sometimes + ".");
  }

  private void visit(Map<String, Object> schema, Set<Object> around) {
    Set<Object> inside = new HashSet<>(around);
    inside.removeAll(Values.listOrEmpty(schema.get("x-hidden-variables")));
    inside.addAll(Values.listOrEmpty(schema.get("x-variables")));
    if (schema.isEmpty()
        || !places.computeIfAbsent(schema, unused -> new HashSet<>()).add(inside)) {
      return;
    }
    List<Object> inner = new ArrayList<>(Values.objectOrEmpty(schema.get("properties")).values());
    inner.addAll(Values.listOrEmpty(schema.get("anyOf")));
    inner.add(schema.get("items"));
    inner.add(schema.get("additionalProperties"));
    if (schema.get("$ref") instanceof String reference) {
      inner.add(definitions.get(reference.substring(reference.lastIndexOf('/') + 1)));
    }
    inner.forEach(part -> visit(Values.objectOrEmpty(part), inside));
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
