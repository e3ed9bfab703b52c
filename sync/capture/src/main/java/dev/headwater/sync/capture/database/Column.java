package dev.headwater.sync.capture.database;

import dev.headwater.sync.catalog.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a field of a collection's documents.
 *
 * @param items the type of a list's items, if they have one
 * @param part null for a field that is only known from a sample
 */
public record Column(String name, FieldType type, @Nullable FieldType items, @Nullable Part part) {
  public static Column of(String name, FieldType type) {
    return new Column(name, type, null, null);
  }

  /** The type that holds every decimal of so many digits, as far as one does. */
  public static FieldType decimal(int precision, int scale) {
    int whole = precision - scale;
    if (scale <= 0) {
      return whole <= 18 ? FieldType.INTEGER : FieldType.BIG_INTEGER;
    }
    // In DuckDB a big number has 20 digits before its point, and a plain one has 29.
    return whole > 20 && scale <= 9 ? FieldType.NUMBER : FieldType.BIG_NUMBER;
  }
}
