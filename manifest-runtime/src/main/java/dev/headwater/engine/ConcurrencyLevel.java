package dev.headwater.engine;

import dev.headwater.failure.Failure;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.template.Scope;
import org.jspecify.annotations.Nullable;

/** A cap on simultaneous requests. */
@Component("How many slices are read, and how many requests run, at once.")
public record ConcurrencyLevel(
    @Field("The number, or a template that takes it from the config.")
        NumberTemplate defaultConcurrency,
    @Field("The most that a template may ask for.") @Nullable Integer maxConcurrency) {
  private static final int MAX_THREADS = 1000;

  int resolve(Scope scope) {
    long asked = defaultConcurrency.wholeNumber(scope);
    if (asked < 1) {
      throw Failure.config(
          defaultConcurrency.template().location(),
          "the concurrency must be at least 1, not " + asked);
    }
    return (int)
        Math.min(
            asked, maxConcurrency == null || maxConcurrency < 1 ? MAX_THREADS : maxConcurrency);
  }
}
