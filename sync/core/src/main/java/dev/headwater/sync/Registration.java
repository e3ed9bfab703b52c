package dev.headwater.sync;

import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.StateStore;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's lock on its connection, and its entry in the history. A connection that has run before
 * gets both from the start. A new one leaves no trace, not even a file, until it has a stream.
 */
final class Registration {
  private final StateStore store;
  private final RunRecord.Kind kind;
  private final Instant startedAt = Instant.now();
  private boolean locked;
  private boolean known;
  private @Nullable RunRecord entry;

  Registration(StateStore store, RunRecord.Kind kind) {
    this.store = store;
    this.kind = kind;
  }

  void registerIfKnown() {
    if (store.exists()) {
      lock();
    }
    if (known) {
      register();
    }
  }

  /** Enters the run in the history, unless it is there. */
  void register() {
    if (!locked) {
      lock();
    }
    if (entry == null) {
      entry = store.beginRun(kind, startedAt);
    }
  }

  /** Takes back a connection that this run registered. */
  void withdrawIfNew() {
    if (!known) {
      store.forget();
      entry = null;
    }
  }

  /** Records the end if the store can still be reached. Returns null if the run has no entry. */
  @Nullable RunRecord end(
      RunRecord.Status status, String error, List<RunRecord.StreamRun> streams) {
    if (entry == null) {
      return null;
    }
    RunRecord ended = entry.ended(status, Instant.now(), error, streams);
    if (!store.isLost()) {
      store.endRun(ended);
    }
    return ended;
  }

  private void lock() {
    known = store.lock();
    locked = true;
  }
}
