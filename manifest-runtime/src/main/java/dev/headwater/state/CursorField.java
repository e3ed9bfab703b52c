package dev.headwater.state;

import dev.headwater.value.FieldPath;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The field that holds a record's cursor. A dotted name reaches a nested one. */
record CursorField(String name, @Nullable FieldPath nested) {
  CursorField(String name) {
    this(name, name.contains(".") ? FieldPath.of(List.of(name.split("\\.", -1))) : null);
  }

  /** Whether the record has the field, be it null. For a nested one, its outermost key counts. */
  boolean isIn(Map<String, @Nullable Object> record) {
    return record.containsKey(name)
        || (nested != null && record.containsKey(nested.segments().get(0).text()));
  }

  @Nullable Object valueIn(Map<String, @Nullable Object> record) {
    Object value = record.get(name);
    return value != null || nested == null || record.containsKey(name)
        ? value
        : nested.first(record);
  }
}
