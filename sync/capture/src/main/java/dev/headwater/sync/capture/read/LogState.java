package dev.headwater.sync.capture.read;

import dev.headwater.sync.capture.database.Position;
import dev.headwater.value.Values;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state that a database's streams share.
 *
 * @param cursor the highest {@code _ab_cdc_cursor} given out so far
 */
public record LogState(Position position, long cursor) {
  /** Null if nothing is saved. */
  public static @Nullable Position positionIn(@Nullable Object saved) {
    LogState state = read(saved);
    return state == null ? null : state.position();
  }

  static @Nullable LogState read(@Nullable Object saved) {
    if (saved == null || StateFormat.isEmpty(saved)) {
      return null;
    }
    Map<String, @Nullable Object> state = StateFormat.open(saved);
    return new LogState(
        new Position(
            StateFormat.number(state, "order"),
            Instant.ofEpochMilli(StateFormat.number(state, "time")),
            Values.objectOrEmpty(state.get("resume"))),
        StateFormat.number(state, "cursor"));
  }

  Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> state = StateFormat.newState();
    state.put("order", position.order());
    state.put("time", position.time().toEpochMilli());
    state.put("resume", position.resume());
    state.put("cursor", cursor);
    return state;
  }
}
