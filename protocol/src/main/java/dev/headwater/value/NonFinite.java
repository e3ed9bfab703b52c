package dev.headwater.value;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds NaN and the infinities, which JSON cannot spell. */
public final class NonFinite {
  private NonFinite() {}

  /** It costs nothing for an object that is still its bytes, which cannot hold one. */
  public static boolean occursIn(@Nullable Object value) {
    if (value == null || value instanceof String) {
      return false;
    } else if (value instanceof Number number) {
      return number instanceof Double && !Double.isFinite(number.doubleValue());
    } else if (value instanceof RawObject raw) {
      return raw.anyParsedValue(NonFinite::occursIn);
    } else if (value instanceof Map<?, ?> object) {
      return occursInAny(object.values());
    }
    return value instanceof List<?> items && occursInAny(items);
  }

  private static boolean occursInAny(Iterable<?> values) {
    for (Object value : values) {
      if (occursIn(value)) {
        return true;
      }
    }
    return false;
  }
}
