package dev.headwater.tools.draft.openapi;

import io.swagger.v3.oas.models.media.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a schema into a {@link Shape} that is as deep as a limit on its size allows. */
final class Shapes {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_SCHEMAS = 3_000;
  // A response's own fields and its records' are worth more work than what is nested in them.
  private static final int RECORD_DEPTH = 3;
  private static final int MAX_SCHEMAS_TO_RECORDS = 30_000;
  private static final int MAX_NESTING = 100;
  private static final Set<String> TYPES =
      Set.of("string", "integer", "number", "boolean", "array", "object");

  private final References references;
  private final Set<Schema<?>> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());
  private int allowed;

  private Shapes(References references, int allowed) {
    this.references = references;
    this.allowed = allowed;
  }

  static Shape of(@Nullable Schema<?> schema, References references) {
    Shape deepest = Shape.UNKNOWN;
    for (int depth = 1; depth <= MAX_DEPTH; depth++) {
      Shapes shapes =
          new Shapes(references, depth <= RECORD_DEPTH ? MAX_SCHEMAS_TO_RECORDS : MAX_SCHEMAS);
      Shape shape = shapes.convert(schema, depth);
      if (shapes.allowed < 0 || shape.equals(deepest)) {
        break;
      }
      deepest = shape;
    }
    return deepest;
  }

  private Shape convert(@Nullable Schema<?> given, int depth) {
    Schema<?> schema = references.schema(given);
    if (schema == null || --allowed < 0 || enclosing.size() > MAX_NESTING) {
      return Shape.UNKNOWN;
    }
    String type = typeOf(schema);
    String format = Objects.toString(schema.getFormat(), "");
    if (!enclosing.add(schema)) {
      return new Shape(type, format, Map.of(), null);
    }
    Map<String, Shape> fields = new LinkedHashMap<>();
    if (depth > 0 && type.equals("object") && schema.getProperties() != null) {
      schema.getProperties().forEach((name, field) -> fields.put(name, convert(field, depth - 1)));
    }
    boolean hasItems = depth > 0 && type.equals("array") && schema.getItems() != null;
    Shape shape =
        new Shape(type, format, fields, hasItems ? convert(schema.getItems(), depth - 1) : null);
    for (Schema<?> part : listOf(schema.getAllOf())) {
      shape = shape.and(convert(part, depth));
    }
    Shape alternatives =
        Stream.concat(listOf(schema.getOneOf()).stream(), listOf(schema.getAnyOf()).stream())
            .filter(alternative -> !writtenTypes(alternative).equals(Set.of("null")))
            .map(alternative -> convert(alternative, depth))
            .reduce(Shape::or)
            .orElse(Shape.UNKNOWN);
    enclosing.remove(schema);
    return shape.and(alternatives);
  }

  private static String typeOf(Schema<?> schema) {
    List<String> types = writtenTypes(schema).stream().filter(TYPES::contains).toList();
    if (!types.isEmpty()) {
      return types.size() == 1 ? types.get(0) : "";
    } else if (schema.getProperties() != null) {
      return "object";
    }
    return schema.getItems() == null ? "" : "array";
  }

  /** OpenAPI 3.0 has one type, and 3.1 a list of them. */
  private static Set<String> writtenTypes(Schema<?> schema) {
    if (schema.getType() != null) {
      return Set.of(schema.getType());
    }
    return schema.getTypes() == null ? Set.of() : schema.getTypes();
  }

  /** The library's lists are of a raw type. */
  private static List<Schema<?>> listOf(@Nullable List<?> schemas) {
    List<Schema<?>> list = new ArrayList<>();
    for (Object schema : schemas == null ? List.of() : schemas) {
      if (schema instanceof Schema<?> each) {
        list.add(each);
      }
    }
    return list;
  }
}
