package dev.headwater.sync;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Cancellation;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.DestinationFactory;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.progress.StreamProgress;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.source.SourceFactory;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.store.RunRecord.StreamRun;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** The handle of one run of a connection. One thread executes it; any may watch or cancel it. */
public final class RunHandle {
  private final RunContext context;
  private final Progress progress;
  private final Cancellation cancellation;
  private final SourceFactory sourceFactory;
  private final DestinationFactory destinationFactory;

  RunHandle(
      RunContext context,
      Cancellation cancellation,
      SourceFactory sourceFactory,
      DestinationFactory destinationFactory) {
    this.context = context;
    this.progress = context.progress();
    this.cancellation = cancellation;
    this.sourceFactory = sourceFactory;
    this.destinationFactory = destinationFactory;
  }

  /** Syncs on the calling thread, once. What goes wrong is in the result, and is not thrown. */
  public RunResult execute() {
    Endpoint endpoint = context.connection().destination();
    try (Destination destination = destinationFactory.create(endpoint, context)) {
      Registration registration = new Registration(destination.store(), context.options().kind());
      cancellation.run(() -> sync(destination, registration));
      return finish(registration);
    } catch (RuntimeException | Error thrown) {
      fail(thrown, UnaryOperator.identity());
      return new RunResult(Status.FAILED, null, progress.errors());
    }
  }

  /**
   * Stops the run, before or while it executes, and returns at once. A commit under way is the
   * last. The source is closed, what is not committed is dropped, and the history has the run as
   * interrupted. The next run goes on from the last commit.
   */
  public void cancel() {
    cancellation.request();
  }

  /** How far each stream has come. */
  public List<StreamProgress> progress() {
    return progress.streams();
  }

  private void sync(Destination destination, Registration registration) {
    Connection connection = context.connection();
    UnaryOperator<String> mask = UnaryOperator.identity();
    try {
      registration.registerIfKnown();
      String file = connection.catalogFile();
      Node catalog = file == null ? null : Documents.read(Path.of(file), "catalog", progress::warn);
      destination.readConfig();
      try (Source source = sourceFactory.create(connection.source(), context)) {
        mask = source::mask;
        new Transfer(context, source, destination, registration).run(catalog);
      }
    } catch (Cancelled cancelled) {
      throw cancelled;
    } catch (RuntimeException | Error thrown) {
      fail(thrown, mask);
    }
  }

  private void fail(Throwable thrown, UnaryOperator<String> mask) {
    Failure failure = asFailure(thrown);
    progress.fail(failure.code(), null, mask.apply(String.valueOf(failure.getMessage())));
  }

  private static Failure asFailure(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
      return Failure.outOfMemory();
    } else if (thrown instanceof UncheckedIOException failed) {
      return Failure.system(null, "a file could not be read or written: " + failed.getMessage());
    } else if (thrown instanceof Failure failure) {
      return failure;
    }
    return Failure.system(
        null,
        "Headwater failed unexpectedly: " + thrown + " at " + List.of(thrown.getStackTrace()));
  }

  private RunResult finish(Registration registration) {
    boolean cancelled = cancellation.isRequested();
    Status unfinished = cancelled ? Status.INTERRUPTED : Status.FAILED;
    progress.streams().forEach(stream -> stream.end(unfinished));
    List<StreamRun> streams = progress.streams().stream().map(StreamProgress::committed).toList();
    List<String> behind =
        streams.stream()
            .filter(stream -> stream.status() != Status.SUCCEEDED)
            .map(StreamRun::stream)
            .toList();
    if (!cancelled && !behind.isEmpty() && progress.errors().isEmpty()) {
      progress.fail(
          SyncError.STREAM_INCOMPLETE,
          null,
          "the source did not complete " + String.join(", ", behind));
    }
    List<RunMessage> errors = progress.errors();
    boolean whole = !streams.isEmpty() && behind.isEmpty() && errors.isEmpty();
    Status status = whole ? Status.SUCCEEDED : unfinished;
    String firstError = errors.isEmpty() ? "" : errors.get(0).toString();
    return new RunResult(status, registration.end(status, firstError, streams), errors);
  }
}
