package dev.headwater.server.runs;

import org.jspecify.annotations.Nullable;

/** Interrupts one piece of work on a pooled thread, even if the work has not begun yet. */
public final class Interrupter {
  private @Nullable Thread worker;
  private boolean interrupted;

  public synchronized void enter() {
    worker = Thread.currentThread();
    if (interrupted) {
      worker.interrupt();
    }
  }

  public synchronized void interrupt() {
    interrupted = true;
    if (worker != null) {
      worker.interrupt();
    }
  }

  /** The thread's next task must not inherit the interrupt. */
  public synchronized void leave() {
    worker = null;
    Thread.interrupted();
  }
}
