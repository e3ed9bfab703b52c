package dev.headwater.engine;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cap on simultaneous requests. */
@Component("How many slices are read, and how many requests run, at once.")
record ConcurrencyLevel(
    @Field("The number, or a template that takes it from the config.")
        NumberTemplate defaultConcurrency,
    @Field("The most that a template may ask for.") @Nullable Integer maxConcurrency) {
  private static final int MAX_THREADS = 1000;

  static ConcurrencyLevel one(Location location) {
    Template one = new Template("1", location, Map.of());
    return new ConcurrencyLevel(new NumberTemplate(one, "default_concurrency"), null);
  }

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
