package dev.headwater.sync.store;

import static java.util.Objects.requireNonNull;

import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that is remembered of a connection at one commit, apart from its history. */
public record SavedState(Map<StreamId, StoredStream> streams, SharedState shared) {
  public static final SavedState EMPTY = new SavedState(Map.of(), SharedState.NONE);

  /** Where a read starts that uses no saved state, as a backfill does. */
  public static final Checkpoint NO_CHECKPOINT =
      new Checkpoint(Checkpoint.Kind.STREAM, null, Map.of());

  public SavedState {
    streams = Collections.unmodifiableMap(new TreeMap<>(streams));
  }

  /** The state to give the source for a read of these streams, in the form in which it sent it. */
  public Checkpoint checkpointFor(List<ConfiguredStream> read) {
    Map<StreamId, @Nullable Object> states = new LinkedHashMap<>();
    for (ConfiguredStream stream : read) {
      Object state = requireNonNull(streams.get(stream.id())).position().state();
      if (state != null) {
        states.put(stream.id(), state);
      }
    }
    boolean goesOn = !states.isEmpty() || read.stream().anyMatch(ConfiguredStream::isIncremental);
    return new Checkpoint(shared.kind(), goesOn ? shared.state() : null, states, shared.apart());
  }
}
