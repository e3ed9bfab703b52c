package dev.headwater.sync.capture.testing;

import dev.headwater.run.Threads;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;

/** An application that writes to the source, on a thread of its own, until it is closed. */
public final class Writer implements AutoCloseable {
  /** One transaction, or whatever else the application does at a time. */
  public interface Step {
    void take(Random random) throws Exception;
  }

  private final AtomicLong steps = new AtomicLong();
  private final FutureTask<Void> writing;
  private volatile boolean closed;

  public Writer(long seed, Duration pause, Step step) {
    Random random = new Random(seed);
    writing =
        new FutureTask<>(
            () -> {
              while (!closed) {
                synchronized (this) {
                  step.take(random);
                }
                steps.incrementAndGet();
                Ticker.SYSTEM.sleep(pause);
              }
              return null;
            });
    Threads.daemons("writer").newThread(writing).start();
  }

  /** No step is taken meanwhile. */
  public synchronized void between(Runnable work) {
    work.run();
  }

  public long steps() {
    return steps.get();
  }

  /** Throws what a step has thrown. */
  @Override
  public void close() {
    closed = true;
    Threads.resultOf(writing);
  }
}
