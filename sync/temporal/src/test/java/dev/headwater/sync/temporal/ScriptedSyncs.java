package dev.headwater.sync.temporal;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.RunRequest;
import dev.headwater.sync.schedule.Syncs;
import dev.headwater.sync.store.RunRecord.Status;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Syncs that end when, and as, a test says. */
final class ScriptedSyncs implements Syncs {
  /** What a source may put into any text. */
  static final String RECORD = "ada@example.com";

  record Started(RunRequest request, Instant at, CompletableFuture<RunLine.Result> result)
      implements Running {
    @Override
    public void cancel() {
      end(Status.INTERRUPTED, null);
    }

    void succeed() {
      end(Status.SUCCEEDED, null);
    }

    void fail(Failure.Code code) {
      end(Status.FAILED, code);
    }

    private void end(Status status, Failure.Code code) {
      result.complete(
          new RunLine.Result(
              "shop",
              1L,
              request.kind(),
              status,
              code != null && code.retryable(),
              at,
              Instant.now(),
              code == null
                  ? List.of()
                  : List.of(
                      new RunLine.Message(Level.ERROR, code.name(), null, "bad " + RECORD),
                      new RunLine.Message(Level.ERROR, code.name(), null, "worse " + RECORD)),
              List.of(new RunLine.Stream("orders", status, 7, 70, 1, 0)),
              List.of(new RunLine.Doubt("orders", "more-pages", RECORD)),
              List.of(new RunLine.Flag("orders", RECORD)),
              List.of(new RunLine.SchemaChange("orders", List.of(RECORD))),
              new RunLine.Backlog(4096L, 1500)));
    }
  }

  private final BlockingQueue<Started> started = new LinkedBlockingQueue<>();

  @Override
  public Running start(Path file, RunRequest request, Consumer<RunLine> listener) {
    Started sync = new Started(request, Instant.now(), new CompletableFuture<>());
    listener.accept(new RunLine.Message(Level.INFO, null, null, "read " + RECORD));
    listener.accept(
        new RunLine.Progress(
            List.of(new RunLine.Moving("orders", Status.RUNNING, RECORD, 9, 0, 7, 70))));
    started.add(sync);
    return sync;
  }

  Started next() throws InterruptedException {
    return requireNonNull(started.poll(3, TimeUnit.MINUTES), "no sync started");
  }
}
