package dev.headwater.records;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Records that are made as they are passed on. Each step wraps those of the step before, and so may
 * take them one by one or gather a batch first.
 */
public interface Records {
  /** An {@code IOException} says why the response that they come from is unreadable. */
  void forEach(Consumer<Map<String, @Nullable Object>> sink) throws IOException;

  static Records of(List<Map<String, @Nullable Object>> records) {
    return records::forEach;
  }

  /** These records, each after an action that may change it. */
  default Records after(Consumer<Map<String, @Nullable Object>> action) {
    return sink -> forEach(action.andThen(sink));
  }

  default Records where(Predicate<Map<String, @Nullable Object>> test) {
    return sink ->
        forEach(
            record -> {
              if (test.test(record)) {
                sink.accept(record);
              }
            });
  }

  /** Passes on records that are not read straight from a response. */
  default void drainTo(Consumer<Map<String, @Nullable Object>> sink) {
    Uncheck.run(() -> forEach(sink));
  }

  default List<Map<String, @Nullable Object>> toList() {
    List<Map<String, @Nullable Object>> all = new ArrayList<>();
    drainTo(all::add);
    return all;
  }
}
