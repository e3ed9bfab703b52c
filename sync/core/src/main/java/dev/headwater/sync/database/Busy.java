package dev.headwater.sync.database;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Another sync, or another program, holds what this one needs. Nothing was changed. */
final class Busy extends Failure {
  // Long enough for a server to notice that the holder of a lock was killed.
  private static final Duration PATIENCE = Duration.ofSeconds(4);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);

  Busy(String reason) {
    super(SyncError.BUSY, null, reason);
  }

  /** Tries for a few seconds, and then throws with the reason. */
  static void await(BooleanSupplier attempt, String reason) {
    for (long left = PATIENCE.dividedBy(BETWEEN_TRIES); !attempt.getAsBoolean(); left--) {
      if (left == 0) {
        throw new Busy(reason);
      }
      try {
        Thread.sleep(BETWEEN_TRIES.toMillis());
      } catch (InterruptedException interrupted) {
        throw Cancelled.after(interrupted);
      }
    }
  }
}
