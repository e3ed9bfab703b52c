package dev.headwater.dynamic;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.records.ValueType;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Sets a value in a stream's template. ")
record ComponentMappingDefinition(
    Location location,
    @Field("The keys that lead to the value; * matches every key or item, and ** any depth.")
        TemplatePath fieldPath,
    @Field("The value.") Template value,
    @Field("Keeps the value as text unless it reads as this type.") @Nullable ValueType valueType,
    @Field(
            "Whether a path that the template lacks is created, for a value that is not empty. It is not under HttpComponentsResolver.")
        boolean createOrUpdate,
    @Field(value = "Sets the value only when true.", orElse = "") Template condition) {
  ComponentMappingDefinition {
    if (fieldPath.isEmpty()) {
      throw Failure.config(location, "\"field_path\" needs at least one key");
    }
  }

  /** Only a value that the config or the manifest gives may hold YAML, or add to the template. */
  Node applyTo(Node template, Scope scope, boolean local) {
    if (!condition.source().isEmpty() && !condition.test(scope)) {
      return template;
    }
    List<FieldPath.Segment> path = fieldPath.resolve(scope).segments();
    Object result = render(path.get(path.size() - 1).text(), scope, local);
    NodeEdit edit = new NodeEdit(path, Node.of(result, value.location()));
    Node edited = edit.replaceIn(template);
    if (edit.hasReplaced() || !createOrUpdate || !Python.truthy(result)) {
      return edited;
    } else if (!local) {
      scope.warn(
          location
              + ": create_or_update has no effect under HttpComponentsResolver; put the field into the template");
      return template;
    }
    return edit.createIn(template);
  }

  private @Nullable Object render(String field, Scope scope, boolean local) {
    // A stream may be named 2024, 1.50 or null.
    if (valueType == ValueType.STRING || field.equals("name")) {
      return value.text(scope);
    }
    Object result = valueType == null ? value.value(scope) : valueType.render(value, scope);
    return local && result instanceof String text ? asYaml(text) : result;
  }

  /** Other text stays as it is, since YAML would make false of "NO" and 7 of "007". */
  private static @Nullable Object asYaml(String text) {
    String bare = text.strip();
    if (bare.isEmpty() || bare.equals("null")) {
      return null;
    }
    try {
      Object parsed = Documents.parse(text, "value.yaml").value();
      boolean meant =
          parsed instanceof Map<?, ?>
              || parsed instanceof List<?>
              || bare.matches("(?s)true|false|'.*'|\".*\"");
      return meant && !bare.startsWith("{{") ? parsed : text;
    } catch (Failure notYaml) {
      return text;
    }
  }
}
