package dev.headwater.custom.python;

import dev.headwater.python.PythonObject;
import dev.headwater.python.Slices;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a slice puts into a request, as it crosses to and from {@code slice_options.py}. */
final class SliceOptions {
  private SliceOptions() {}

  /** Asks a router or a cursor for its options. */
  static void addTo(RequestParts parts, PythonObject python, Slice slice, Scope scope) {
    Map<String, @Nullable Object> options =
        Values.objectOrEmpty(
            python.call(Context.of(scope), "slice_options.give", Slices.toValue(slice)));
    for (InjectInto place : InjectInto.values()) {
      parts.addAll(place, Values.objectOrEmpty(options.get(place.toString())), python.location());
    }
  }

  static Map<String, @Nullable Object> toValue(RequestParts parts) {
    Map<String, @Nullable Object> options = new LinkedHashMap<>();
    for (InjectInto place : InjectInto.values()) {
      options.put(place.toString(), parts.valuesAt(place));
    }
    return options;
  }
}
