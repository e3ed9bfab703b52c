package dev.headwater.time;

import dev.headwater.failure.Cancelled;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** A monotonic clock that moves only by sleeping, which takes no real time. */
public final class VirtualTicker implements Ticker {
  private final AtomicLong nanos = new AtomicLong();

  @Override
  public long nanos() {
    return nanos.get();
  }

  @Override
  public void sleep(Duration duration) {
    if (Thread.currentThread().isInterrupted()) {
      throw new Cancelled();
    }
    nanos.addAndGet(duration.toNanos());
  }
}
