package dev.headwater.template;

import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** A clock that stops when it is first read, so that a wait before that leaves no stale time. */
final class OneInstantClock implements InstantSource {
  private final InstantSource running;
  private @Nullable Instant instant;

  OneInstantClock(InstantSource clock) {
    running = clock instanceof OneInstantClock stopped ? stopped.running : clock;
  }

  @Override
  public synchronized Instant instant() {
    if (instant == null) {
      instant = running.instant();
    }
    return instant;
  }
}
