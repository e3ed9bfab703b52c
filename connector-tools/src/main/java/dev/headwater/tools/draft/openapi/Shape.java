package dev.headwater.tools.draft.openapi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A schema without references and alternatives.
 *
 * @param type a JSON Schema type, or empty if that is not known
 */
record Shape(String type, String format, Map<String, Shape> fields, @Nullable Shape items) {
  static final Shape UNKNOWN = new Shape("", "", Map.of(), null);

  /** A value that fits, so that it can be studied like a real response. */
  @Nullable Object example() {
    return switch (type) {
      case "object" -> {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        fields.forEach((name, field) -> object.put(name, field.example()));
        yield object;
      }
      case "array" ->
          Collections.singletonList(
              items == null || items.type.isEmpty() ? Map.of() : items.example());
      case "integer", "number" -> 1L;
      case "boolean" -> true;
      case "string" ->
          switch (format) {
            case "date-time" -> "2000-01-01T00:00:00Z";
            case "date" -> "2000-01-01";
            case "uri", "url" -> "https://example.com/";
            default -> "text";
          };
      default -> null;
    };
  }

  /** The same without the fields that are lists or objects. */
  Shape flat() {
    Map<String, Shape> plain = new LinkedHashMap<>(fields);
    plain.values().removeIf(field -> field.type.matches("array|object"));
    return new Shape(type, format, plain, items);
  }

  /** The shape of one record, given the path of their list. */
  Shape recordAt(List<Object> path) {
    Shape shape = this;
    for (Object step : path) {
      shape =
          shape.items != null ? shape.items : shape.fields.getOrDefault(step.toString(), UNKNOWN);
    }
    return shape.items == null ? shape : shape.items;
  }

  /** The JSON Schema of each field. Any may be null, whatever the description says. */
  Map<String, @Nullable Object> fieldSchemas() {
    Map<String, @Nullable Object> schemas = new LinkedHashMap<>();
    fields.forEach((name, field) -> schemas.put(name, field.schema()));
    return schemas;
  }

  private Map<String, Object> schema() {
    Map<String, Object> schema = new LinkedHashMap<>();
    if (!type.isEmpty()) {
      schema.put("type", List.of(type, "null"));
    }
    if (type.equals("string") && format.matches("date(-time)?")) {
      schema.put("format", format);
    }
    if (!fields.isEmpty()) {
      schema.put("properties", fieldSchemas());
    }
    if (items != null) {
      schema.put("items", items.schema());
    }
    return schema;
  }

  /** What holds of a value that has this shape and the other one too. */
  Shape and(Shape other) {
    Map<String, Shape> all = new LinkedHashMap<>(fields);
    other.fields.forEach((name, field) -> all.merge(name, field, Shape::and));
    return new Shape(
        type.isEmpty() ? other.type : type,
        format.isEmpty() ? other.format : format,
        all,
        items == null ? other.items : other.items == null ? items : items.and(other.items));
  }

  /** What may hold of a value that has this shape or the other one. */
  Shape or(Shape other) {
    if (!type.equals(other.type)) {
      return UNKNOWN;
    }
    Map<String, Shape> all = new LinkedHashMap<>(fields);
    other.fields.forEach((name, field) -> all.merge(name, field, Shape::or));
    return new Shape(
        type,
        format.equals(other.format) ? format : "",
        all,
        items == null || other.items == null ? null : items.or(other.items));
  }
}
