package dev.headwater.sync.store;

import dev.headwater.failure.Failure;
import dev.headwater.run.Doubt;
import dev.headwater.sync.store.RunRecord.StreamRun;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps one connection's state and history for the length of one run. Each destination chooses its
 * own, since only it can make rows durable together with the state that covers them.
 */
public interface StateStore extends AutoCloseable {
  /** Whether {@link #lock} would make nothing new, such as a file. */
  boolean exists();

  /**
   * Takes the connection's lock until the store is closed, or fails with {@code SyncError.BUSY}.
   * The methods below need it.
   *
   * @return whether the connection has run before
   */
  boolean lock();

  /** Enters a run in the history. Under the lock, any other that seems to be running was killed. */
  RunRecord beginRun(RunRecord.Kind kind, Instant startedAt);

  /** The state of the last commit. It is asked once, after the run has begun. */
  SavedState load();

  /**
   * Makes the rows that the work writes durable together with the state that it returns, or
   * neither.
   *
   * @param figures this run's totals, for the streams where this commit changes them
   */
  void commit(List<StreamRun> figures, Supplier<SavedState> work);

  /** The doubts of the earlier runs that read a part of the stream's unfinished attempt. */
  List<Doubt> doubtsOfAttempt(StoredStream stream);

  /**
   * Parts those doubts from the attempt, inside a commit, since it is read again from its start.
   */
  void releaseDoubts(StoredStream stream);

  /** Does the work, which may begin a run and commit, and then takes all of it back. */
  default <T> T rehearse(Supplier<T> work) {
    throw Failure.config(null, "this destination cannot make a dry run");
  }

  /** Records how the run ended. */
  void endRun(RunRecord run);

  /** Removes the connection's state and history, this run's included. */
  void forget();

  /** Whether the store can no longer be reached, so that nothing more can be recorded. */
  boolean isLost();

  @Override
  void close();
}
