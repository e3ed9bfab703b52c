package dev.headwater.sync.source;

import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a source reads of the chosen streams, from any thread. A call blocks while the
 * destination is behind, and throws {@link dev.headwater.failure.Cancelled} once it has gone.
 */
public interface Sink {
  /**
   * Takes a record.
   *
   * @param extras the other fields of its message, such as {@code file_reference}
   */
  void record(
      StreamId stream,
      long emittedAt,
      Map<String, @Nullable Object> data,
      Map<String, @Nullable Object> extras);

  /** Comes after every record that it covers. */
  void state(Checkpoint checkpoint);

  /**
   * The state of a source that {@linkplain Source#readsLog reads a log}.
   *
   * @param unsettled the streams whose rows so far are no picture of one moment, as in mid-snapshot
   */
  default void state(Checkpoint checkpoint, Set<StreamId> unsettled) {
    state(checkpoint);
  }

  /**
   * From the next state on, a deduplicated stream has only the records that follow this call.
   *
   * @return false if the destination cannot do that
   */
  default boolean emptied(StreamId stream) {
    return false;
  }

  /** The stream could not resume, and sends again what it sent before its state. */
  void startedOver(StreamId stream);

  /** The stream has sent everything. */
  void completed(StreamId stream);
}
