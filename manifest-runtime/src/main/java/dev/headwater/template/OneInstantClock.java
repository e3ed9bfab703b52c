package dev.headwater.template;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** A clock that stops when it is first read, so that a wait before that leaves no stale time. */
final class OneInstantClock extends Clock {
  private final Clock running;
  private @Nullable Instant instant;

  OneInstantClock(Clock clock) {
    running = clock instanceof OneInstantClock stopped ? stopped.running : clock;
  }

  @Override
  public synchronized Instant instant() {
    if (instant == null) {
      instant = running.instant();
    }
    return instant;
  }

  @Override
  public ZoneId getZone() {
    return running.getZone();
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return Clock.fixed(instant(), zone);
  }
}
