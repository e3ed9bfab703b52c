package dev.headwater.sync;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Cancellation;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.sync.command.AfterCommand;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.DestinationFactory;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.plan.Plan;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.progress.StreamProgress;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.source.SourceFactory;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.store.RunRecord.StreamRun;
import dev.headwater.sync.store.StateStore;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The handle of one run of a connection. One thread executes it; any may watch or cancel it. */
public final class RunHandle {
  private final RunContext context;
  private final Progress progress;
  private final Cancellation cancellation;
  private final SourceFactory sourceFactory;
  private final DestinationFactory destinationFactory;
  private UnaryOperator<String> mask = UnaryOperator.identity();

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
      fail(thrown);
      return new RunResult(Status.FAILED, null, progress.errors());
    }
  }

  /** Plans in place of {@link #execute}, and changes nothing. It fails where the plan does. */
  public RunResult plan(Consumer<Plan> planned) {
    return outsideHistory(
        null,
        () -> {
          try (Destination destination =
              destinationFactory.create(context.connection().destination(), context)) {
            rehearse(destination, planned);
          }
        });
  }

  /**
   * In place of {@link #execute}, lets the source give up what its server holds for the connection.
   * The tables stay, and only a refresh can bring them up to date again.
   */
  public RunResult release() {
    return outsideHistory(
        null,
        () -> {
          Connection connection = context.connection();
          try (Destination destination =
              destinationFactory.create(connection.destination(), context)) {
            Object shared = sharedStateIn(destination.store());
            try (Source source = sourceFactory.create(connection.source(), context)) {
              mask = source::mask;
              source.release(shared);
            }
          }
        });
  }

  private static @Nullable Object sharedStateIn(StateStore store) {
    if (!store.exists() || !store.lock()) {
      return null;
    }
    return store
        .rehearse(
            () -> {
              store.beginRun(RunRecord.Kind.SYNC, Instant.now());
              return store.load();
            })
        .shared()
        .state();
  }

  /**
   * Runs a command after {@link #execute}, when the destination is free again, and returns the
   * result of both. It does not touch the history.
   *
   * @param output takes the command's lines, without the run's secrets
   */
  public RunResult follow(RunResult synced, AfterCommand after, Consumer<String> output) {
    return outsideHistory(
        synced.record(),
        () -> {
          context.throwIfCancelled();
          after.run(context.environment(), line -> progress.mask(mask.apply(line)), output);
        });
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
    reportingFailure(
        () -> {
          registration.registerIfKnown();
          withSource(destination, registration, Transfer::run);
        });
  }

  private void rehearse(Destination destination, Consumer<Plan> planned) {
    boolean exists = destination.store().exists();
    if (exists) {
      destination.store().lock();
    }
    withSource(
        destination,
        new Registration(destination.store(), context.options().kind()),
        (transfer, catalog) -> {
          Plan plan = transfer.rehearse(catalog, exists);
          plan.messages().forEach(progress::report);
          planned.accept(plan);
        });
  }

  private void withSource(
      Destination destination,
      Registration registration,
      BiConsumer<Transfer, @Nullable Node> work) {
    Connection connection = context.connection();
    String file = connection.catalogFile();
    Node catalog = file == null ? null : Documents.read(Path.of(file), "catalog", progress::warn);
    destination.readConfig();
    try (Source source = sourceFactory.create(connection.source(), context)) {
      mask = source::mask;
      work.accept(new Transfer(context, source, destination, registration), catalog);
    }
  }

  private void reportingFailure(Runnable work) {
    try {
      work.run();
    } catch (Cancelled cancelled) {
      throw cancelled;
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
    }
  }

  /** Runs a step that the history knows nothing of. */
  private RunResult outsideHistory(@Nullable RunRecord record, Runnable work) {
    cancellation.run(() -> reportingFailure(work));
    List<RunMessage> errors = progress.errors();
    Status ended = errors.isEmpty() ? Status.SUCCEEDED : Status.FAILED;
    return new RunResult(cancellation.isRequested() ? Status.INTERRUPTED : ended, record, errors);
  }

  private void fail(Throwable thrown) {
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
