package dev.headwater.run;

import dev.headwater.failure.Cancelled;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Waits for work on another thread as if it ran on this one. */
public final class Futures {
  private Futures() {}

  /** Throws what the work threw. An interrupt ends the wait, but not the work. */
  public static <T> T resultOf(Future<T> work) {
    try {
      return work.get();
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    } catch (ExecutionException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw failed.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failed.getCause());
    }
  }
}
