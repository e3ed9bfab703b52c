package dev.headwater.sync.sql.database;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for what another sync, or another program, holds. */
public final class LockWait {
  // Long enough for a server to notice that the holder of a lock was killed.
  private static final Duration PATIENCE = Duration.ofSeconds(4);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);

  private LockWait() {}

  /** Tries for a few seconds, and then throws with the reason. */
  public static void await(BooleanSupplier attempt, String reason) {
    for (long left = PATIENCE.dividedBy(BETWEEN_TRIES); !attempt.getAsBoolean(); left--) {
      if (left == 0) {
        throw new Failure(SyncError.BUSY, null, reason);
      }
      Ticker.SYSTEM.sleep(BETWEEN_TRIES);
    }
  }
}
