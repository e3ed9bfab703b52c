package dev.headwater.dynamic;

import static dev.headwater.template.Variable.RAW_SCHEMA;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplatePath;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Finds the names and types of a stream's fields in a record that describes them.")
record SchemaTypeIdentifier(
    Location location,
    @Field(value = "The keys that lead to the list of fields.", orElse = "[]")
        TemplatePath schemaPointer,
    @Field("The keys that lead to a field's name.") TemplatePath keyPointer,
    @Field(
            value = "The keys that lead to a field's type. Without one, it is string.",
            orElse = "[]")
        TemplatePath typePointer,
    @Field(value = "Translates the API's types. The first rule that fits applies.", orElse = "[]")
        List<TypesMap> typesMapping) {
  @Component("Translates one of the API's types.")
  record TypesMap(
      @Field(
              value = "The type as the API gives it.",
              schema = "{\"type\": [\"string\", \"array\"], \"items\": {\"type\": \"string\"}}")
          Node currentType,
      @Field(value = "The type in the schema.", impliedType = "ComplexFieldType")
          TargetType targetType,
      @Field(value = "The rule applies only when true.", orElse = "", sees = RAW_SCHEMA)
          Template condition) {}

  Map<String, @Nullable Object> properties(Map<String, @Nullable Object> description, Scope scope) {
    FieldPath path = schemaPointer.resolve(scope);
    Object fields = path.first(description);
    Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    if (!(fields instanceof List<?> || fields instanceof Map<?, ?>)) {
      throw Failure.system(location, "the schema's response has no list of fields at " + path);
    }
    for (Object field :
        fields instanceof List<?> list ? list : Values.objectOrEmpty(fields).keySet()) {
      Object key = keyPointer.resolve(scope).first(field);
      if (!(key instanceof String || key instanceof Number)) {
        throw Failure.system(
            location,
            "a field's name at %s must be text, not %s"
                .formatted(keyPointer.resolve(scope), Values.kindOf(key)));
      }
      properties.put(key.toString(), typeOf(field, scope).schema());
    }
    return properties;
  }

  private TargetType typeOf(@Nullable Object field, Scope scope) {
    Object given =
        requireNonNullElse(
            typePointer.isEmpty() ? null : typePointer.resolve(scope).first(field), "string");
    for (TypesMap rule : typesMapping) {
      if (Python.equal(given, rule.currentType().value())
          && (rule.condition().source().isEmpty()
              || rule.condition().test(scope.with("raw_schema", field)))) {
        return rule.targetType();
      }
    }
    return new TargetType.Named(Node.of(given, location));
  }
}
