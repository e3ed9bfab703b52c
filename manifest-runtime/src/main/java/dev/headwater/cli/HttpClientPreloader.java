package dev.headwater.cli;

import dev.headwater.failure.Cancelled;
import dev.headwater.http.Network;
import org.jspecify.annotations.Nullable;

/**
 * Loads the HTTP client's classes on another core, while the command line and files are read. That
 * takes about a fifth of the work of a one-request command off the main thread.
 */
final class HttpClientPreloader implements Runnable {
  private static volatile @Nullable Thread loader;

  private HttpClientPreloader() {}

  static void start() {
    Thread thread = new Thread(new HttpClientPreloader(), "headwater-preload");
    thread.setDaemon(true);
    loader = thread;
    thread.start();
  }

  /** Comes before any other use of those classes: two threads that initialise them can deadlock. */
  static void await() {
    Thread thread = loader;
    try {
      if (thread != null) {
        thread.join();
      }
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  @Override
  public void run() {
    Network.loadClasses();
  }
}
