package dev.headwater.sync.plan;

import dev.headwater.failure.Failure;
import dev.headwater.sync.store.StoredStream;
import java.util.Optional;

/** What a destination holds, as far as planning needs to know. It only looks. */
public interface Inventory {
  /** That of a destination that cannot be asked. */
  Inventory UNKNOWN = new Inventory() {};

  /** Whether the rows of a full refresh that stopped are kept, so that it can go on. */
  default boolean keepsUnfinishedReads() {
    return false;
  }

  /** The name of what held the stream's rows, if that is gone. */
  default Optional<String> lostRows(StoredStream stream) {
    return Optional.empty();
  }

  /** Whether the rows of the stream's unfinished attempt are gone. */
  default boolean lostAttempt(StoredStream stream) {
    return false;
  }

  /** Throws a {@link Failure} that leaves the stream out, if something else has its place. */
  default void requirePlace(StoredStream stream, boolean isNew) {}
}
