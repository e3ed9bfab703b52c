package dev.headwater.sync.capture.postgres;

import dev.headwater.sync.catalog.FieldType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values become JSON.
 *
 * @param items the type of an array's items; null for any other
 * @param parser takes a value as the server prints it
 */
record ValueType(
    FieldType field, @Nullable FieldType items, Function<String, @Nullable Object> parser) {

  static ValueType of(FieldType field, Function<String, @Nullable Object> parser) {
    return new ValueType(field, null, parser);
  }

  @Nullable Object parse(@Nullable String text) {
    return text == null ? null : parser.apply(text);
  }
}
