package dev.headwater.sync.capture.mongo;

import static java.util.Objects.requireNonNull;

import com.mongodb.MongoSocketReadTimeoutException;
import com.mongodb.ServerAddress;
import com.mongodb.event.ConnectionCheckOutStartedEvent;
import com.mongodb.event.ConnectionPoolListener;
import com.mongodb.event.ServerHeartbeatFailedEvent;
import com.mongodb.event.ServerMonitorListener;
import dev.headwater.failure.Cancelled;
import dev.headwater.run.Threads;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Calls the driver on other threads. It would not wake one that waits for a reply, either when it
 * is closed or when it finds that the server has fallen silent.
 */
final class Calls implements ConnectionPoolListener, ServerMonitorListener, AutoCloseable {
  private static final ThreadLocal<Call<?>> CURRENT = new ThreadLocal<>();

  private final MongoFailures failures;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Threads.daemons("headwater-mongodb"));
  private final Set<Call<?>> awaited = ConcurrentHashMap.newKeySet();

  private static final class Call<T> extends FutureTask<T> {
    private volatile @Nullable ServerAddress server;

    Call(Callable<T> work) {
      super(work);
    }

    @Override
    public void run() {
      CURRENT.set(this);
      super.run();
      CURRENT.remove();
    }

    void fail(Throwable cause) {
      setException(cause);
    }
  }

  Calls(MongoFailures failures) {
    this.failures = failures;
  }

  <T> T await(Callable<T> work) {
    Call<T> call = new Call<>(work);
    awaited.add(call);
    try {
      threads.execute(call);
      return call.get();
    } catch (ExecutionException failed) {
      throw threads.isShutdown()
          ? new Cancelled()
          : failures.explain(requireNonNull(failed.getCause()));
    } catch (CancellationException | RejectedExecutionException afterClose) {
      throw new Cancelled();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new Cancelled();
    } finally {
      awaited.remove(call);
    }
  }

  /** Nothing learns how it ends. */
  void start(Callable<?> work) {
    try {
      threads.execute(new FutureTask<>(work));
    } catch (RejectedExecutionException afterClose) {
      // Closing has ended the sessions that it was for.
    }
  }

  @Override
  public void connectionCheckOutStarted(ConnectionCheckOutStartedEvent event) {
    Call<?> call = CURRENT.get();
    if (call != null) {
      call.server = event.getServerId().getAddress();
    }
  }

  @Override
  public void serverHeartbeatFailed(ServerHeartbeatFailedEvent event) {
    ServerAddress silent = event.getConnectionId().getServerId().getAddress();
    if (event.getThrowable() instanceof MongoSocketReadTimeoutException timeout) {
      awaited.stream()
          .filter(call -> silent.equals(call.server))
          .forEach(call -> call.fail(timeout));
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    awaited.forEach(call -> call.cancel(true));
  }
}
