package dev.headwater.python;

import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What crosses to or from Python: a JSON value, and bytes that travel beside it as they are. */
public final class Payload {
  private static final byte[] NO_BYTES = {};
  public static final Payload NONE = of(null);

  private final @Nullable Object value;
  private final byte[] data;

  private Payload(@Nullable Object value, byte[] data) {
    this.value = value;
    this.data = data;
  }

  public static Payload of(@Nullable Object value) {
    return new Payload(value, NO_BYTES);
  }

  public static Payload of(@Nullable Object value, byte[] data) {
    return new Payload(value, data);
  }

  public @Nullable Object value() {
    return value;
  }

  /** The value as an object, which is empty if it is none. */
  public Map<String, @Nullable Object> object() {
    return Values.objectOrEmpty(value);
  }

  /** The value as a list, which is empty if it is none. */
  public List<@Nullable Object> list() {
    return Values.listOrEmpty(value);
  }

  public byte[] data() {
    return data;
  }
}
