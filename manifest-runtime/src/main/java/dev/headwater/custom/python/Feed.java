package dev.headwater.custom.python;

import dev.headwater.failure.Cancelled;
import dev.headwater.run.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * Lets a caller pull the items of work that pushes them. The work has a thread of its own, but runs
 * only while the caller waits, so it sends no request ahead of need.
 */
final class Feed<T> implements AutoCloseable {
  private static final int MAX_BATCH = 1000;
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(Threads.daemons("headwater-parent"));

  private final Semaphore wanted = new Semaphore(0);
  private final Semaphore ready = new Semaphore(0);
  private final Future<?> work;
  private List<T> batch = new ArrayList<>();
  private volatile boolean ended;
  private volatile boolean closed;

  Feed(Consumer<Feed<T>> producer) {
    work =
        THREADS.submit(
            () -> {
              try {
                awaitDemand();
                producer.accept(this);
              } finally {
                ended = true;
                ready.release();
              }
            });
  }

  /** For the work. */
  void add(T item) {
    batch.add(item);
    if (batch.size() == MAX_BATCH) {
      handOver();
    }
  }

  /** For the work, which goes on when the caller wants more than it has added. */
  void handOver() {
    if (!batch.isEmpty()) {
      ready.release();
      awaitDemand();
    }
  }

  private void awaitDemand() {
    Threads.acquire(wanted);
    if (closed) {
      throw new Cancelled();
    }
  }

  /** The next items, or none at the end. What the work throws follows the items before it. */
  List<T> next() {
    if (!ended) {
      wanted.release();
      Threads.awaitPeer(ready);
    }
    List<T> taken = batch;
    batch = new ArrayList<>();
    if (taken.isEmpty()) {
      Threads.resultOf(work);
    }
    return taken;
  }

  @Override
  public void close() {
    closed = true;
    work.cancel(true);
  }
}
