package dev.headwater.time;

import dev.headwater.failure.Cancelled;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The monotonic clock behind waits and rate limits. Tests pass one that does not sleep. */
public interface Ticker {
  Ticker SYSTEM =
      new Ticker() {
        @Override
        public long nanos() {
          return System.nanoTime();
        }

        @Override
        public void sleep(Duration duration) {
          try {
            TimeUnit.MILLISECONDS.sleep(duration.plusNanos(999_999).toMillis());
          } catch (InterruptedException interrupted) {
            throw Cancelled.after(interrupted);
          }
        }
      };

  long nanos();

  /** Throws {@link Cancelled} if the thread is interrupted. */
  void sleep(Duration duration);

  /** The same, with a cause in words for a ticker that shows its waits. It holds no secret. */
  default void sleep(Duration duration, String cause) {
    sleep(duration);
  }

  default Duration since(long startNanos) {
    return Duration.ofNanos(nanos() - startNanos);
  }

  static Duration seconds(double seconds) {
    return Duration.ofMillis((long) Math.ceil(Math.max(0, seconds) * 1000));
  }
}
