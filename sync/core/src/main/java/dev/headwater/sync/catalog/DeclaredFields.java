package dev.headwater.sync.catalog;

import dev.headwater.schema.JsonSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a schema says of a record, or of a list's item, and the columns that follow from that. */
public final class DeclaredFields {
  private final List<JsonSchema> own;
  private final Map<String, List<JsonSchema>> properties;
  private final Shape shape;

  private DeclaredFields(List<JsonSchema> own, Shape shape) {
    this.own = own;
    this.properties = propertiesOf(own);
    this.shape = shape;
  }

  public static DeclaredFields of(Map<String, @Nullable Object> schema, Shape shape) {
    return of(schema, Map.of(), shape);
  }

  /** Where both schemas have a top-level field, the overlay's counts. */
  static DeclaredFields of(
      Map<String, @Nullable Object> schema, Map<String, @Nullable Object> overlay, Shape shape) {
    DeclaredFields fields = new DeclaredFields(List.of(JsonSchema.of(schema)), shape);
    fields.properties.putAll(propertiesOf(List.of(JsonSchema.of(overlay))));
    return fields;
  }

  /** The fields of the items of the list at a path. */
  public DeclaredFields items(List<String> path) {
    List<JsonSchema> items =
        variantsOf(at(path)).map(JsonSchema::items).filter(item -> !item.isEmpty()).toList();
    return new DeclaredFields(items, shape.within(path));
  }

  /** Whether the schema names a type besides object, as for an item that is an id or its object. */
  public boolean allowsNoObject() {
    return variantsOf(own)
        .flatMap(variant -> variant.types().stream())
        .anyMatch(type -> !type.equals("object"));
  }

  /** The schema's own type for a path, whatever the shape. Null if it is not declared. */
  public @Nullable FieldType typeAt(List<String> path) {
    return typeOf(at(path));
  }

  /**
   * The paths that get a column, in the schema's order, with the columns' types. An item that is
   * declared as no object has the empty path.
   */
  public Map<List<String>, FieldType> columns() {
    FieldType type = typeOf(own);
    if (properties.isEmpty() && type != null && type != FieldType.OBJECT && type != FieldType.ANY) {
      return new LinkedHashMap<>(Map.of(List.of(), shape.typeOf(List.of(), type)));
    }
    return columnsUnder(List.of(), properties);
  }

  private Map<List<String>, FieldType> columnsUnder(
      List<String> parent, Map<String, List<JsonSchema>> fields) {
    Map<List<String>, FieldType> columns = new LinkedHashMap<>();
    fields.forEach(
        (name, schemas) -> {
          List<String> path = Stream.concat(parent.stream(), Stream.of(name)).toList();
          FieldType type = typeOf(schemas);
          if (type == FieldType.OBJECT && shape.opens(path)) {
            Map<List<String>, FieldType> inner = columnsUnder(path, propertiesOf(schemas));
            // The data will show what is in an object of which the schema says no more.
            if (inner.isEmpty() ? shape.infers() : inner.size() <= Shape.MAX_COLUMNS_OF_OBJECT) {
              columns.putAll(inner);
              return;
            }
          }
          columns.put(path, shape.typeOf(path, type == null ? FieldType.ANY : type));
        });
    return columns;
  }

  private List<JsonSchema> at(List<String> path) {
    List<JsonSchema> schemas = own;
    for (int i = 0; i < path.size(); i++) {
      schemas = (i == 0 ? properties : propertiesOf(schemas)).getOrDefault(path.get(i), List.of());
    }
    return schemas;
  }

  private static @Nullable FieldType typeOf(List<JsonSchema> schemas) {
    return schemas.stream().map(FieldType::of).reduce(FieldType::union).orElse(null);
  }

  private static Map<String, List<JsonSchema>> propertiesOf(List<JsonSchema> schemas) {
    Map<String, List<JsonSchema>> properties = new LinkedHashMap<>();
    for (JsonSchema variant : variantsOf(schemas).toList()) {
      variant
          .properties()
          .forEach(
              (name, field) ->
                  properties.computeIfAbsent(name, unused -> new ArrayList<>()).add(field));
    }
    return properties;
  }

  private static Stream<JsonSchema> variantsOf(List<JsonSchema> schemas) {
    return schemas.stream().flatMap(schema -> FieldType.variantsOf(schema).stream());
  }
}
