package dev.headwater.run;

import dev.headwater.failure.Cancellation;
import dev.headwater.failure.Cancelled;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.tokens.TokenKeeper;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * A run's exchanges of refresh tokens, any of which may work only once. Stopping the run must not
 * break off a request, since the old token is spent and only the answer holds the new one.
 */
public final class Rotations implements AutoCloseable {
  // Less than the ten seconds that a container gets between SIGTERM and SIGKILL.
  private static final int SECONDS_TO_FINISH = 6;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(Threads.daemons("headwater-token"));
  private final Set<Cancellation> underWay = ConcurrentHashMap.newKeySet();
  private final TokenKeeper keeper;

  Rotations(TokenKeeper keeper) {
    this.keeper = keeper;
  }

  public TokenKeeper keeper() {
    return keeper;
  }

  /**
   * Runs an exchange in its turn, even if the calling thread is interrupted. Closing ends only its
   * waits, for that turn or for a retry.
   *
   * @param exchange is given the transport to send through
   */
  public <T> T complete(Transport network, Function<Transport, T> exchange) {
    Cancellation waits = new Cancellation();
    underWay.add(waits);
    try {
      return Threads.resultOf(
          threads.submit(
              () -> {
                waits.enter();
                try {
                  return keeper.inTurn(() -> exchange.apply(uninterrupted(network, waits)));
                } finally {
                  waits.leave();
                  underWay.remove(waits);
                }
              }));
    } catch (RejectedExecutionException closed) {
      throw new Cancelled();
    }
  }

  /** Keeps interrupts away from a request, and from the saving that follows its success. */
  private static Transport uninterrupted(Transport network, Cancellation waits) {
    return request -> {
      waits.leave();
      if (waits.isRequested()) {
        throw new Cancelled();
      }
      try {
        Response response = network.send(request);
        if (!response.isOk()) {
          waits.enter();
        }
        return response;
      } catch (IOException broken) {
        waits.enter();
        throw broken;
      }
    };
  }

  /** Sends no further request, and waits a while for the one under way. */
  @Override
  public void close() {
    threads.shutdown();
    underWay.forEach(Cancellation::request);
    boolean interrupted = Thread.interrupted();
    try {
      threads.awaitTermination(SECONDS_TO_FINISH, TimeUnit.SECONDS);
    } catch (InterruptedException insisted) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
