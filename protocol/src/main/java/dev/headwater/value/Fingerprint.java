package dev.headwater.value;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A 64-bit hash of a value that is the same in every process. {@code Map.hashCode} will not do: it
 * is equal for {@code {a: 1, b: 1}} and {@code {a: 2, b: 2}}.
 */
public final class Fingerprint {
  private Fingerprint() {}

  /** Extends the hash of the values before this one. */
  public static long extend(long before, @Nullable Object value) {
    long hash = before;
    Long ofBytes = value instanceof RawObject raw ? raw.fingerprint() : null;
    if (ofBytes != null) {
      return mix(hash, ofBytes);
    } else if (value instanceof Map<?, ?> object) {
      long members = 0;
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        members += extend(entry.getKey().hashCode(), entry.getValue());
      }
      return mix(hash, members);
    } else if (value instanceof List<?> items) {
      for (Object item : items) {
        hash = extend(hash, item);
      }
      return mix(hash, items.size());
    } else if (value instanceof String text) {
      for (int i = 0; i < text.length(); i++) {
        hash = step(hash, text.charAt(i));
      }
      return mix(hash, text.length());
    }
    return mix(hash, value instanceof Long number ? number : Objects.hashCode(value));
  }

  /** Adds one character or byte of a text. */
  public static long step(long hash, int character) {
    return (hash ^ character) * 0x100000001B3L;
  }

  /** Adds a whole value, and spreads it over all bits. */
  public static long mix(long hash, long value) {
    long mixed = (hash * 31 + value + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }
}
