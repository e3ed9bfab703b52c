package dev.headwater.decoding;

import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which records a path names. With a wildcard, each value reached is one. Without, a list gives its
 * items, and any other value is one record unless it is empty.
 */
final class RecordsAtPath {
  private RecordsAtPath() {}

  static void select(@Nullable Object document, FieldPath path, Consumer<@Nullable Object> sink) {
    for (Object target : path.values(document)) {
      if (path.hasWildcard()) {
        sink.accept(target);
      } else {
        spread(target, sink);
      }
    }
  }

  static void spread(@Nullable Object target, Consumer<@Nullable Object> sink) {
    if (target instanceof List<?> items) {
      items.forEach(sink);
    } else if (Python.truthy(target)) {
      sink.accept(target);
    }
  }
}
