package dev.headwater.sync.catalog;

import dev.headwater.schema.JsonSchema;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type of a field's column. The names are stored. */
public enum FieldType {
  STRING,
  BOOLEAN,
  INTEGER,
  BIG_INTEGER,
  NUMBER,
  BIG_NUMBER,
  DOUBLE,
  DATE,
  TIMESTAMP_WITH_TIMEZONE,
  TIMESTAMP_WITHOUT_TIMEZONE,
  TIME_WITH_TIMEZONE,
  TIME_WITHOUT_TIMEZONE,
  OBJECT,
  ARRAY,
  ANY;

  /** The top-level fields of a stream's JSON Schema, in its order. */
  static Map<String, FieldType> fieldsOf(Map<String, @Nullable Object> schema) {
    Map<String, FieldType> fields = new LinkedHashMap<>();
    for (JsonSchema variant : variantsOf(JsonSchema.of(schema))) {
      variant
          .properties()
          .forEach((name, field) -> fields.merge(name, of(field), FieldType::union));
    }
    return fields;
  }

  /** Whether every value of the other type is one of this type too. */
  public boolean includes(FieldType other) {
    return this == other
        || switch (this) {
          case ANY -> true;
          case STRING -> other != OBJECT && other != ARRAY && other != ANY;
          case BIG_NUMBER -> other == NUMBER || other == BIG_INTEGER || other == INTEGER;
          case NUMBER, BIG_INTEGER, DOUBLE -> other == INTEGER;
          case TIMESTAMP_WITH_TIMEZONE, TIMESTAMP_WITHOUT_TIMEZONE -> other == DATE;
          default -> false;
        };
  }

  public boolean isNumeric() {
    return this == DOUBLE || BIG_NUMBER.includes(this);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  static FieldType of(JsonSchema field) {
    Set<FieldType> types = EnumSet.noneOf(FieldType.class);
    for (JsonSchema variant : variantsOf(field)) {
      if (variant.get("$ref") instanceof String reference) {
        types.add(wellKnown(reference.substring(reference.lastIndexOf('/') + 1)));
      }
      variant.types().forEach(name -> types.add(named(name, variant)));
    }
    return types.stream().reduce(FieldType::union).orElse(ANY);
  }

  /** The one of the two that includes the other, or else {@link #ANY}. */
  public static FieldType union(FieldType first, FieldType second) {
    return first.includes(second) ? first : second.includes(first) ? second : ANY;
  }

  /** What is written beside a local reference does not count, as in draft 7 of JSON Schema. */
  static List<JsonSchema> variantsOf(JsonSchema schema) {
    return schema.unconditionalVariants().stream()
        .filter(variant -> !variant.text("$ref").startsWith("#/"))
        .toList();
  }

  private static FieldType named(String type, JsonSchema schema) {
    String refinement = schema.text("airbyte_type");
    return switch (type) {
      case "boolean" -> BOOLEAN;
      case "object" -> OBJECT;
      case "array" -> ARRAY;
      case "integer" -> refined(refinement, INTEGER);
      case "number" -> numberOf(schema, refinement);
      case "string" ->
          refined(
              refinement,
              switch (schema.text("format")) {
                case "date" -> DATE;
                case "date-time" -> TIMESTAMP_WITH_TIMEZONE;
                case "time" -> TIME_WITHOUT_TIMEZONE;
                default -> STRING;
              });
      default -> ANY;
    };
  }

  private static FieldType numberOf(JsonSchema schema, String airbyteType) {
    if (schema.text("headwater_type").equals("double")) {
      return DOUBLE;
    }
    return airbyteType.equals("integer") ? INTEGER : refined(airbyteType, NUMBER);
  }

  private static FieldType refined(String airbyteType, FieldType otherwise) {
    return switch (airbyteType) {
      case "big_integer" -> BIG_INTEGER;
      case "big_number" -> BIG_NUMBER;
      case "timestamp_with_timezone" -> TIMESTAMP_WITH_TIMEZONE;
      case "timestamp_without_timezone" -> TIMESTAMP_WITHOUT_TIMEZONE;
      case "time_with_timezone" -> TIME_WITH_TIMEZONE;
      case "time_without_timezone" -> TIME_WITHOUT_TIMEZONE;
      default -> otherwise;
    };
  }

  private static FieldType wellKnown(String name) {
    return switch (name) {
      case "String", "BinaryData" -> STRING;
      case "Boolean" -> BOOLEAN;
      case "Integer" -> INTEGER;
      case "Number" -> NUMBER;
      case "Date" -> DATE;
      case "TimestampWithTimezone" -> TIMESTAMP_WITH_TIMEZONE;
      case "TimestampWithoutTimezone" -> TIMESTAMP_WITHOUT_TIMEZONE;
      case "TimeWithTimezone" -> TIME_WITH_TIMEZONE;
      case "TimeWithoutTimezone" -> TIME_WITHOUT_TIMEZONE;
      default -> ANY;
    };
  }
}
