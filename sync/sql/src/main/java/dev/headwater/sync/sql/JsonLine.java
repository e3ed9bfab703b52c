package dev.headwater.sync.sql;

import dev.headwater.failure.Failure;
import dev.headwater.value.JsonBuffer;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Encodes one object after another into the same buffer, so that one that fails leaves no part. */
final class JsonLine {
  private final JsonBuffer buffer = new JsonBuffer(1 << 16);

  /** The caller drains the result. */
  JsonBuffer of(Map<String, @Nullable Object> object) {
    try {
      if (buffer.size() > 0) {
        buffer.truncate(0);
      }
      buffer.value(object);
      return buffer;
    } catch (IOException unwritable) {
      throw Failure.system(null, "a record cannot be written as JSON: " + unwritable.getMessage());
    }
  }
}
