package dev.headwater.run;

import dev.headwater.failure.Cancelled;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;

/** Makes a run's threads and waits for them. An interrupted wait throws {@link Cancelled}. */
public final class Threads {
  private static final Set<Thread> AWAITING_PEERS = ConcurrentHashMap.newKeySet();

  private Threads() {}

  /** Makes threads that do not keep the process alive. */
  public static ThreadFactory daemons(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Throws what the work threw. An interrupt ends the wait, but not the work. */
  public static <T> T resultOf(Future<T> work) {
    try {
      return work.get();
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    } catch (ExecutionException failed) {
      if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw failed.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(failed.getCause());
    }
  }

  /** Waits for another thread of the run, which is then the one to blame for a long silence. */
  public static void awaitPeer(Semaphore semaphore) {
    AWAITING_PEERS.add(Thread.currentThread());
    try {
      acquire(semaphore);
    } finally {
      AWAITING_PEERS.remove(Thread.currentThread());
    }
  }

  public static boolean awaitsPeer(Thread thread) {
    return AWAITING_PEERS.contains(thread);
  }

  public static void acquire(Semaphore semaphore) {
    try {
      semaphore.acquire();
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }
}
