package dev.headwater.python;

import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A slice as it crosses to and from Python, where {@code slices.py} is the other half. */
public final class Slices {
  private Slices() {}

  public static Map<String, @Nullable Object> toValue(Slice slice) {
    Map<String, @Nullable Object> value = Values.objectOf("partition", slice.partition());
    value.put("cursor_slice", slice.window());
    value.put("extra_fields", slice.extraFields());
    return value;
  }

  /** The slice that templates see in a scope, or an empty one. */
  public static Map<String, @Nullable Object> toValue(Scope scope) {
    return toValue(scope.valueOf("stream_slice") instanceof Slice slice ? slice : Slice.WHOLE);
  }

  public static Slice fromValue(@Nullable Object value) {
    Map<String, @Nullable Object> parts = Values.objectOrEmpty(value);
    return new Slice(
        Values.objectOrEmpty(parts.get("partition")),
        Values.objectOrEmpty(parts.get("cursor_slice")),
        Values.objectOrEmpty(parts.get("extra_fields")));
  }
}
