package dev.headwater.server.runs;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The time that a run has left. It stands still while a Python environment is being made. */
final class RunTimeLimit implements AutoCloseable {
  private final Duration whole;
  private final ScheduledExecutorService executor;
  private final Runnable expire;
  private Duration left;
  private long resumedAt;
  private @Nullable Future<?> deadline;
  private boolean closed;

  RunTimeLimit(Duration whole, ScheduledExecutorService executor, Runnable expire) {
    this.whole = whole;
    this.executor = executor;
    this.expire = expire;
    left = whole;
    resume();
  }

  Duration whole() {
    return whole;
  }

  synchronized Duration left() {
    return deadline == null ? left : left.minusNanos(System.nanoTime() - resumedAt);
  }

  synchronized void pause() {
    left = left();
    if (deadline != null) {
      deadline.cancel(false);
      deadline = null;
    }
  }

  synchronized void resume() {
    if (deadline == null && !closed) {
      resumedAt = System.nanoTime();
      deadline = executor.schedule(expire, left.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    pause();
  }
}
