package dev.headwater.run;

import dev.headwater.failure.Cancelled;
import java.util.concurrent.Semaphore;

/** Waits for permits, and takes an interrupt as a cancellation. */
public final class Semaphores {
  private Semaphores() {}

  public static void acquire(Semaphore semaphore) {
    try {
      semaphore.acquire();
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }
}
