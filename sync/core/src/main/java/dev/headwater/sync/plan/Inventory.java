package dev.headwater.sync.plan;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.store.Identifiers;
import dev.headwater.sync.store.StoredStream;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What a destination holds, as far as planning needs to know. It only looks. */
public interface Inventory {
  /** That of a destination that cannot be asked. */
  Inventory UNKNOWN = new Inventory() {};

  /** Names a new stream so that it meets none of the connection's others. */
  default String nameFor(StreamId stream, Collection<StoredStream> others) {
    Predicate<String> isFree =
        name -> others.stream().map(StoredStream::name).noneMatch(name::equalsIgnoreCase);
    return Identifiers.choose(stream.toString(), stream.toString(), Identifiers.MAX_BYTES, isFree);
  }

  /** The names that no field's column can have. */
  default List<String> reservedColumns() {
    return List.of();
  }

  /** Whether the destination lays out its tables as a stream's choices about columns say. */
  default boolean shapesTables() {
    return false;
  }

  /** Whether the stream's tables can take another name with nothing of the user's broken. */
  default boolean canRename(StoredStream stream, String name) {
    return false;
  }

  /** How many of the stream's typed rows a rebuild would lose, since their raw rows are gone. */
  default long rowsWithoutRaw(StoredStream stream) {
    return 0;
  }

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

  /** Whether a plan's {@link Purge} is carried out. */
  default boolean canPurge() {
    return false;
  }

  /** Throws a {@link Failure} if the stream's new layout takes rows that have expired. */
  default void requireUnexpiredRows(StoredStream stream) {}
}
