package dev.headwater.run;

import dev.headwater.failure.Cancelled;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * A run's exchanges of tokens that work only once. Stopping the run must not break one off, since
 * the old token is spent and only the answer holds the new one.
 */
public final class Rotations implements AutoCloseable {
  // Less than the ten seconds that a container gets between SIGTERM and SIGKILL.
  private static final int SECONDS_TO_FINISH = 6;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(Threads.daemons("headwater-token"));
  private final Map<List<String>, Object> locks = new ConcurrentHashMap<>();

  Rotations() {}

  /**
   * Runs an exchange to its end, even if the calling thread is interrupted.
   *
   * @param token where the config keeps it. Exchanges of the same token take turns
   */
  public <T> T complete(List<String> token, Callable<T> exchange) {
    Object lock = locks.computeIfAbsent(token, unused -> new Object());
    Callable<T> inTurn =
        () -> {
          synchronized (lock) {
            return exchange.call();
          }
        };
    try {
      return Threads.resultOf(threads.submit(inTurn));
    } catch (RejectedExecutionException closed) {
      throw new Cancelled();
    }
  }

  /** Begins no further exchange, and waits for those under way. */
  @Override
  public void close() {
    threads.shutdown();
    boolean interrupted = Thread.interrupted();
    try {
      threads.awaitTermination(SECONDS_TO_FINISH, TimeUnit.SECONDS);
    } catch (InterruptedException insisted) {
      interrupted = true;
    }
    threads.shutdownNow();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
