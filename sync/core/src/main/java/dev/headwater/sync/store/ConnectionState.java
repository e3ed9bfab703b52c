package dev.headwater.sync.store;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.store.RunRecord.StreamRun;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A connection's state while a run changes it. Changes belong inside {@link #commit}, and last only
 * if the rows written there do.
 */
public final class ConnectionState {
  private final StateStore store;
  private final Map<StreamId, StoredStream> streams = new HashMap<>();
  private SharedState shared = SharedState.NONE;

  public ConnectionState(StateStore store) {
    this.store = store;
    reset(store.load());
  }

  public SavedState snapshot() {
    return new SavedState(streams, shared);
  }

  public void reset(SavedState state) {
    streams.clear();
    streams.putAll(state.streams());
    shared = state.shared();
  }

  public StoredStream get(StreamId id) {
    return requireNonNull(streams.get(id));
  }

  public void put(StoredStream stream) {
    streams.put(stream.id(), stream);
  }

  public void forgetSharedState() {
    shared = SharedState.NONE;
  }

  /**
   * Takes a checkpoint's states, all of which must be of known streams. A stream's own state leaves
   * a GLOBAL position standing, and supersedes a LEGACY one, as it does when a source is upgraded.
   *
   * @param incremental the streams that a shared position speaks for
   */
  public void save(Checkpoint checkpoint, List<StreamId> incremental) {
    Set<StreamId> apart = new HashSet<>(shared.apart());
    if (checkpoint.kind() != Checkpoint.Kind.STREAM) {
      if (shared.kind() == Checkpoint.Kind.STREAM) {
        incremental.stream().filter(id -> get(id).position().state() != null).forEach(apart::add);
      }
      apart.removeAll(checkpoint.streams().keySet());
      shared = new SharedState(checkpoint.kind(), checkpoint.shared(), incremental, apart);
    } else if (shared.kind() == Checkpoint.Kind.GLOBAL) {
      apart.addAll(checkpoint.streams().keySet());
      shared = new SharedState(shared.kind(), shared.state(), incremental, apart);
    } else {
      shared = SharedState.NONE;
    }
    checkpoint.streams().forEach((id, state) -> move(id, position -> position.withState(state)));
  }

  /** A stream that goes back to its start leaves the shared position, which is past its rows. */
  public void move(StreamId id, UnaryOperator<StreamPosition> step) {
    StreamPosition before = get(id).position();
    StreamPosition after = step.apply(before);
    put(get(id).at(after));
    if (after.attemptFrom() > before.attemptFrom() && shared.streams().contains(id)) {
      List<StreamId> others = shared.streams().stream().filter(not(id::equals)).toList();
      shared = new SharedState(shared.kind(), shared.state(), others, shared.apart());
    }
  }

  /**
   * Commits the work's rows and its changes to this state, or neither. The run's figures go with
   * them, so that a killed run's are right.
   */
  public void commit(List<StreamRun> figures, Runnable work) {
    SavedState before = snapshot();
    try {
      store.commit(
          figures,
          () -> {
            work.run();
            return snapshot();
          });
    } catch (RuntimeException | Error failed) {
      reset(before);
      throw failed;
    }
  }
}
