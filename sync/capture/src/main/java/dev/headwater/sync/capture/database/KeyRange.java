package dev.headwater.sync.capture.database;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows past one key, up to and with another. Null leaves an end open. Each database spells a
 * key's parts in its own way, and they are saved in the state.
 */
public record KeyRange(@Nullable List<String> after, @Nullable List<String> upTo) {
  /** The only range of a table that has no key. */
  public static final KeyRange ALL = new KeyRange(null, null);
}
