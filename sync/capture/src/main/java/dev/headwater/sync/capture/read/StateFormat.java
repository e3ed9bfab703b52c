package dev.headwater.sync.capture.read;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.value.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The version that each of this source's states begins with. */
final class StateFormat {
  private static final String KEY = "headwater_database";
  private static final long VERSION = 1;

  private StateFormat() {}

  static Map<String, @Nullable Object> newState() {
    return Values.objectOf(KEY, VERSION);
  }

  static Map<String, @Nullable Object> open(Object saved) {
    Map<String, @Nullable Object> state = Values.objectOrEmpty(saved);
    if (!(state.get(KEY) instanceof Long version)) {
      throw ofOtherSource();
    } else if (version > VERSION) {
      throw new Failure(
          SyncError.FORMAT_TOO_NEW,
          null,
          "the saved state has version %s, and this Headwater knows version %s; upgrade Headwater"
              .formatted(version, VERSION));
    }
    return state;
  }

  static long number(Map<String, @Nullable Object> state, String name) {
    if (state.get(name) instanceof Long number) {
      return number;
    }
    throw ofOtherSource();
  }

  static Failure ofOtherSource() {
    return new Failure(
        SyncError.STATE_OF_OTHER_SOURCE, null, "the saved state is that of another source");
  }

  /** Airbyte's platform gives a stream that was cleared an empty state, or none. */
  static boolean isEmpty(@Nullable Object saved) {
    return saved == null || saved.equals(Map.of());
  }
}
