package dev.headwater.sync.schedule;

import dev.headwater.sync.report.RunLine;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Starts syncs. */
public interface Syncs {
  /** A sync that was started. */
  interface Running {
    /** Completes when the sync has ended and the listener has heard all. It never fails. */
    CompletableFuture<RunLine.Result> result();

    /** Asks it to stop, and returns at once. What it has committed stays. */
    void cancel();
  }

  /** The listener hears the messages and the progress, one at a time, on other threads. */
  Running start(Path file, RunRequest request, Consumer<RunLine> listener);
}
