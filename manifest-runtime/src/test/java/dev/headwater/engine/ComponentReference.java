package dev.headwater.engine;

import dev.headwater.value.Json;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the manual's page of components from the manifest's JSON Schema. */
final class ComponentReference {
  private static final String INTRODUCTION =
      """
      # Components

      A manifest is built from components, which are objects whose `type` says what they do. This page lists
      every type and its fields. If you are writing your first manifest, start with the [tutorial](tutorial.md)
      and come back here to look things up. This paginator, for example, is made of three components:

      ```yaml
      paginator:
        type: DefaultPaginator
        page_token_option: {type: RequestOption, inject_into: request_parameter, field_name: after}
        pagination_strategy:
          type: CursorPagination
          cursor_value: "{{ response['next'] }}"
      ```

      Each component has a table with these columns:

      - **Type** says what the field takes. A link names a component that may stand there. A *template* is
        text that may hold [Jinja](templates.md), as `cursor_value` does above.
      - **Default** is what applies when you leave the field out. A field marked *required* cannot be left out.
      - **Variables** lists what the field's templates can read besides `config` and `parameters`, which every
        template can. Wherever `stream_slice` is listed, its other names `stream_partition` and
        `stream_interval` work too. [Templates](templates.md#variables) explains what each variable holds.

      Some components can stand in several places, and see more in one place than in another. Their
      fields then say which component they *get* a variable from. In that component's table, the fields that
      give the variable say "passes on". For example, an HttpRequester gets `creation_response` from an
      AsyncRetriever when it is the `polling_requester`, but not when it is the `creation_requester`. In the
      same way, everything inside a `components_resolver` sees `stream_template_config`.

      Every component also takes `$parameters`, which [Manifests](manifests.md) explains. A component or field
      that is marked as Headwater's own does not exist in Airbyte's runtime.

      This page is generated from the declarations in the runtime's code, so do not edit it by hand.
      """;

  private final StringBuilder page = new StringBuilder(INTRODUCTION);

  private final FieldVariables variables;

  private ComponentReference(Map<String, Object> schema) {
    variables = new FieldVariables(schema);
  }

  static String of(Map<String, Object> schema) {
    ComponentReference reference = new ComponentReference(schema);
    reference.addSection("DeclarativeSource", schema);
    Values.objectOrEmpty(schema.get("definitions"))
        .forEach((name, type) -> reference.addSection(name, Values.objectOrEmpty(type)));
    return reference.page.toString();
  }

  private void addSection(String name, Map<String, Object> type) {
    page.append("\n## ").append(name).append("\n\n").append(describe(type)).append('\n');
    List<List<String>> rows = rows("", type);
    if (!type.containsKey("properties")) {
      page.append("\nIt has no `type` and no fields. Write its value directly, which is: ")
          .append(typeOf(type))
          .append(".\n");
    } else if (!rows.isEmpty()) {
      // The last column is left out where no field has anything to say in it.
      boolean hasVariables = rows.stream().anyMatch(row -> !row.get(4).isEmpty());
      int columns = hasVariables ? 5 : 4;
      page.append('\n');
      rows.add(0, List.of("Field", "Type", "Default", "Meaning", "Variables"));
      rows.add(1, Collections.nCopies(5, "---"));
      rows.forEach(row -> page.append("| " + String.join(" | ", row.subList(0, columns)) + " |\n"));
    }
  }

  private List<List<String>> rows(String prefix, Map<String, Object> type) {
    List<List<String>> rows = new ArrayList<>();
    Values.objectOrEmpty(type.get("properties"))
        .forEach(
            (name, value) -> {
              Map<String, Object> field = Values.objectOrEmpty(value);
              if (field.containsKey("description")) {
                boolean required = Values.listOrEmpty(type.get("required")).contains(name);
                rows.add(
                    List.of(
                        "`" + prefix + name + "`",
                        typeOf(field),
                        required ? "required" : defaultOf(field),
                        describe(field),
                        variables.describe(field)));
                rows.addAll(rows(prefix + name + ".", field));
                rows.addAll(rows(prefix + name + "[].", Values.objectOrEmpty(field.get("items"))));
                rows.addAll(
                    rows(
                        prefix + name + ".*.",
                        Values.objectOrEmpty(field.get("additionalProperties"))));
              }
            });
    return rows;
  }

  private static String describe(Map<String, Object> schema) {
    String text = String.valueOf(schema.get("description")).replaceAll("[*|<\\[]", "\\\\$0");
    return schema.containsKey("x-headwater-extension") ? text + " This is Headwater's own." : text;
  }

  private static String defaultOf(Map<String, Object> field) {
    Object value = field.get("default");
    if (Python.truthy(value) || value instanceof Number || value instanceof Boolean) {
      return "`" + (value instanceof String ? value : Json.print(value)) + "`";
    }
    return value instanceof Map<?, ?> && field.get("x-implied-type") instanceof String implied
        ? implied
        : "";
  }

  private static String typeOf(Object value) {
    Map<String, Object> schema = Values.objectOrEmpty(value);
    if (schema.get("$ref") instanceof String reference) {
      String name = reference.substring(reference.lastIndexOf('/') + 1);
      return "[" + name + "](#" + name.toLowerCase(Locale.ROOT) + ")";
    } else if (schema.get("anyOf") instanceof List<?> alternatives) {
      return alternatives.stream()
          .map(ComponentReference::typeOf)
          .collect(Collectors.joining(", "));
    } else if (schema.get("enum") instanceof List<?> choices) {
      return choices.stream().map(choice -> "`" + choice + "`").collect(Collectors.joining(", "));
    }
    Object type = schema.getOrDefault("type", "any");
    return (type instanceof List<?> several ? several : List.of(type))
        .stream()
            .map(
                name ->
                    switch (name.toString()) {
                      case "string" -> schema.containsKey("x-template") ? "template" : "text";
                      case "array" -> "list of " + typeOf(schema.get("items"));
                      case "object" ->
                          schema.get("additionalProperties") instanceof Map<?, ?> each
                              ? "map of " + typeOf(each)
                              : "object";
                      default -> name.toString();
                    })
            .collect(Collectors.joining(" or "));
  }
}
