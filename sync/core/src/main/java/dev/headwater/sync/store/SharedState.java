package dev.headwater.sync.store;

import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The position that a source's streams share, if its kind is not {@code STREAM}.
 *
 * @param apart those of the streams whose last state came in a message of its own
 */
public record SharedState(
    Checkpoint.Kind kind, @Nullable Object state, List<StreamId> streams, Set<StreamId> apart) {
  public static final SharedState NONE =
      new SharedState(Checkpoint.Kind.STREAM, null, List.of(), Set.of());
}
