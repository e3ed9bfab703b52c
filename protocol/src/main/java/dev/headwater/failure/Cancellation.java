package dev.headwater.failure;

import org.jspecify.annotations.Nullable;

/**
 * Stops one piece of work from another thread, even if it has not begun. The request decides. The
 * interrupt only wakes the working thread from a wait, and never reaches what that does afterwards.
 */
public final class Cancellation {
  private boolean requested;
  private @Nullable Thread working;

  public synchronized void request() {
    requested = true;
    if (working != null) {
      working.interrupt();
    }
  }

  public synchronized boolean isRequested() {
    return requested;
  }

  /** Runs the work on this thread until it ends or is cancelled. An interrupt cancels it too. */
  public void run(Runnable work) {
    enter();
    try {
      if (!isRequested()) {
        work.run();
      }
    } catch (Cancelled cancelled) {
      request();
    } finally {
      leave();
    }
  }

  /** Lets a request interrupt this thread, at once if there has been one. */
  public synchronized void enter() {
    working = Thread.currentThread();
    if (requested) {
      working.interrupt();
    }
  }

  /** Clears this thread's interrupt, which counts as a request. */
  public synchronized void leave() {
    working = null;
    requested |= Thread.interrupted();
  }
}
