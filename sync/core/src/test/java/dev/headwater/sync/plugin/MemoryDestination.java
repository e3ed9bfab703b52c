package dev.headwater.sync.plugin;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.DestinationFactory;
import dev.headwater.sync.destination.DestinationWriter;
import dev.headwater.sync.destination.WriteContext;
import dev.headwater.sync.plan.PlannedStream;
import dev.headwater.sync.progress.Volume;
import dev.headwater.sync.source.Sink;
import dev.headwater.sync.store.ConnectionState;
import dev.headwater.sync.store.RunHistory;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.SavedState;
import dev.headwater.sync.store.StateStore;
import dev.headwater.sync.store.StoredStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A destination that keeps rows, state and history in memory, and logs each commit of rows. */
final class MemoryDestination implements DestinationFactory, Destination, StateStore {
  final List<Object> rows = new CopyOnWriteArrayList<>();
  final List<RunRecord> runs = new ArrayList<>();
  volatile SavedState state = SavedState.EMPTY;
  volatile int capacity = Integer.MAX_VALUE;
  volatile Runnable onLoad = () -> {};

  private final List<String> events;
  private final List<Object> written = new ArrayList<>();

  MemoryDestination(List<String> events) {
    this.events = events;
  }

  @Override
  public String kind() {
    return "memory";
  }

  @Override
  public Destination create(Endpoint endpoint, RunContext context) {
    return this;
  }

  @Override
  public RunHistory history(Endpoint endpoint, Map<String, String> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public StateStore store() {
    return this;
  }

  @Override
  public void prepare(PlannedStream stream, ConnectionState unused) {
    events.add("prepare " + stream.id());
  }

  @Override
  public DestinationWriter write(WriteContext context) {
    return new Writer(context);
  }

  @Override
  public boolean exists() {
    return true;
  }

  @Override
  public boolean lock() {
    return !runs.isEmpty();
  }

  @Override
  public RunRecord beginRun(RunRecord.Kind kind, Instant startedAt) {
    return RunRecord.begun("test", "", runs.size() + 1, kind, startedAt);
  }

  @Override
  public SavedState load() {
    onLoad.run();
    return state;
  }

  @Override
  public void commit(List<RunRecord.StreamRun> figures, Supplier<SavedState> work) {
    written.clear();
    SavedState changed = work.get();
    if (rows.size() + written.size() > capacity) {
      throw new Failure(Failure.Kind.TRANSIENT_ERROR, null, "the memory is full");
    }
    rows.addAll(written);
    state = changed;
    if (!written.isEmpty()) {
      events.add("commit " + written);
    }
  }

  @Override
  public List<Doubt> doubtsOfAttempt(StoredStream stream) {
    return List.of();
  }

  @Override
  public void releaseDoubts(StoredStream stream) {}

  @Override
  public void endRun(RunRecord run) {
    runs.add(run);
  }

  @Override
  public void forget() {
    state = SavedState.EMPTY;
  }

  @Override
  public boolean isLost() {
    return false;
  }

  @Override
  public void close() {}

  /** Commits the records before each state together with it. */
  private final class Writer implements DestinationWriter, Sink {
    private final WriteContext context;
    private final BlockingQueue<Optional<Runnable>> steps = new LinkedBlockingQueue<>();
    private final List<Object> uncovered = new ArrayList<>();

    Writer(WriteContext context) {
      this.context = context;
    }

    @Override
    public Sink sink() {
      return this;
    }

    @Override
    public void record(
        StreamId stream,
        long emittedAt,
        Map<String, @Nullable Object> data,
        Map<String, @Nullable Object> extras) {
      uncovered.add(requireNonNull(data.get("n")));
    }

    @Override
    public void state(Checkpoint checkpoint) {
      List<Object> covered = List.copyOf(uncovered);
      uncovered.clear();
      steps.add(Optional.of(() -> commit(covered, checkpoint)));
    }

    @Override
    public void startedOver(StreamId stream) {}

    @Override
    public void completed(StreamId stream) {
      steps.add(Optional.of(() -> context.progress().of(stream).end(RunRecord.Status.SUCCEEDED)));
    }

    @Override
    public void sourceEnded() {
      steps.add(Optional.empty());
    }

    @Override
    public void commitAll() {
      try {
        for (Optional<Runnable> step = steps.take(); step.isPresent(); step = steps.take()) {
          step.get().run();
        }
      } catch (InterruptedException interrupted) {
        throw Cancelled.after(interrupted);
      }
    }

    @Override
    public void close() {}

    private void commit(List<Object> covered, Checkpoint checkpoint) {
      context.commit(
          Map.of(NumberSource.STREAM, new Volume(covered.size(), 0)),
          () -> {
            written.addAll(covered);
            context.save(checkpoint);
          });
    }
  }
}
