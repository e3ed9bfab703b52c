package dev.headwater.value;

import java.io.IOException;
import java.util.AbstractMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An object that is still the JSON that it came as. It behaves like any other map, but is written
 * and hashed without being parsed.
 */
public abstract class RawObject extends AbstractMap<String, @Nullable Object> {
  protected abstract void writeTo(JsonBuffer output) throws IOException;

  protected abstract String text() throws IOException;

  /** A hash in which the order of keys does not count, or null if the object may have changed. */
  protected abstract @Nullable Long fingerprint();

  /** Tests the values that are no longer mere bytes. */
  protected abstract boolean anyParsedValue(Predicate<@Nullable Object> test);
}
