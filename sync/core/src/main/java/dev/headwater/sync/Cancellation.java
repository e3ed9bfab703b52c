package dev.headwater.sync;

import dev.headwater.failure.Cancelled;
import org.jspecify.annotations.Nullable;

/**
 * Whether a run is to stop. The flag decides. The interrupt only wakes the run's thread from a
 * wait, and is never sent once that thread has moved on to record the run's end.
 */
final class Cancellation {
  private volatile boolean requested;
  private @Nullable Thread working;

  synchronized void request() {
    requested = true;
    if (working != null) {
      working.interrupt();
    }
  }

  boolean isRequested() {
    return requested;
  }

  /** Runs the work on this thread until it ends or is cancelled. An interrupt cancels it too. */
  void run(Runnable work) {
    try {
      begin();
      work.run();
    } catch (Cancelled cancelled) {
      requested = true;
    } finally {
      end();
    }
  }

  private synchronized void begin() {
    if (requested) {
      throw new Cancelled();
    }
    working = Thread.currentThread();
  }

  private synchronized void end() {
    working = null;
    if (Thread.interrupted()) {
      requested = true;
    }
  }
}
