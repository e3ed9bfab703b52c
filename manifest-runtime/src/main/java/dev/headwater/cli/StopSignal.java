package dev.headwater.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** On Ctrl-C or SIGTERM, stops the work and keeps the process alive until this is closed. */
public final class StopSignal implements AutoCloseable {
  private static final int SECONDS_TO_STOP = 10;

  private final Runnable stopWork;
  private final Thread hook = new Thread(this::stop);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private volatile boolean received;

  /** Stops the work by interrupting this thread. */
  public StopSignal() {
    this(Thread.currentThread()::interrupt);
  }

  public StopSignal(Runnable stopWork) {
    this.stopWork = stopWork;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  public boolean wasReceived() {
    return received;
  }

  private void stop() {
    received = true;
    stopWork.run();
    ended.completeOnTimeout(false, SECONDS_TO_STOP, TimeUnit.SECONDS).join();
  }

  @Override
  public void close() {
    ended.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running already.
    }
  }
}
