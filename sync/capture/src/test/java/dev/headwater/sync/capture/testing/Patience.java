package dev.headwater.sync.capture.testing;

import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for what another thread or process does. The limit only ends a test that hangs. */
public final class Patience {
  private static final Duration LIMIT = Duration.ofMinutes(3);

  private Patience() {}

  public static void until(Supplier<String> what, BooleanSupplier condition) {
    long start = Ticker.SYSTEM.nanos();
    while (!condition.getAsBoolean()) {
      if (Ticker.SYSTEM.since(start).compareTo(LIMIT) > 0) {
        throw new AssertionError("gave up waiting for " + what.get());
      }
      Ticker.SYSTEM.sleep(Duration.ofMillis(20));
    }
  }
}
