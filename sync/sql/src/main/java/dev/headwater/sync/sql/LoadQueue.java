package dev.headwater.sync.sql;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.source.Sink;
import dev.headwater.sync.sql.tables.RecordSpool;
import dev.headwater.value.JsonBuffer;
import dev.headwater.value.Values;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts what a source sends into steps. Records stay out of the database until a state covers them
 * or their stream completes, so a failure leaves nothing to undo.
 */
final class LoadQueue implements Sink, AutoCloseable {
  private static final long SPILL_BYTES = 256L << 20;
  private static final long MAX_WAITING_BYTES = 256L << 20;
  private static final int MAX_WAITING_SPOOLS = 256;
  private static final long NO_TIMEOUT = 0;
  private static final Set<String> NOTHING_TO_RESUME =
      Set.of("__ab_no_cursor_state_message", "__ab_full_refresh_state_message");

  private static final ThreadLocal<JsonBuffer> BUFFERS =
      ThreadLocal.withInitial(() -> new JsonBuffer(1 << 15));

  private final Progress progress;
  private final Map<StreamId, ConfiguredStream> streams = new HashMap<>();
  private final Map<StreamId, RecordSpool> open = new HashMap<>();
  private final Map<StreamId, @Nullable Object> resumePoints;
  private final Deque<LoadStep> waiting = new ArrayDeque<>();
  private final List<LoadStep> awaitingState = new ArrayList<>();
  private long waitingBytes;
  private int waitingSpools;
  private @Nullable Failure damage;
  private boolean ended;

  LoadQueue(List<ConfiguredStream> chosen, Checkpoint saved, Progress progress) {
    this.progress = progress;
    this.resumePoints = new HashMap<>(saved.streams());
    chosen.forEach(stream -> streams.put(stream.id(), stream));
    chosen.forEach(stream -> open.put(stream.id(), new RecordSpool()));
  }

  @Override
  public void record(
      StreamId stream,
      long emittedAt,
      Map<String, @Nullable Object> data,
      Map<String, @Nullable Object> extras) {
    progress.of(stream).countRead();
    JsonBuffer json = encode(data);
    synchronized (this) {
      awaitRoom();
      RecordSpool spool = requireNonNull(open.get(stream));
      try {
        spool.add(emittedAt, json);
      } catch (Failure diskFull) {
        // The engine would go on to send a state, which must not commit a spool with a hole.
        damage = diskFull;
        end();
        throw new Cancelled();
      }
      if (spool.bytes() >= SPILL_BYTES && !isIncremental(stream)) {
        submit(new LoadStep.Spill(Map.of(stream, seal(stream))));
      }
    }
  }

  @Override
  public void state(Checkpoint checkpoint) {
    state(checkpoint, Set.of());
  }

  /** A shared position covers every incremental stream, whether it names it or not. */
  @Override
  public synchronized void state(Checkpoint checkpoint, Set<StreamId> unsettled) {
    awaitRoom();
    awaitingState.forEach(this::submit);
    awaitingState.clear();
    boolean shared = checkpoint.kind() != Checkpoint.Kind.STREAM;
    Map<StreamId, @Nullable Object> states = new LinkedHashMap<>(checkpoint.streams());
    states
        .entrySet()
        .removeIf(
            entry -> !isIncremental(entry.getKey()) && !resumes(entry.getKey(), entry.getValue()));
    resumePoints.putAll(states);
    Map<StreamId, RecordSpool> rows = new HashMap<>();
    for (StreamId stream : shared ? streams.keySet() : states.keySet()) {
      if ((isIncremental(stream) || states.containsKey(stream))
          && requireNonNull(open.get(stream)).records() > 0) {
        rows.put(stream, seal(stream));
      }
    }
    if (shared || !states.isEmpty()) {
      submit(
          new LoadStep.Advance(
              rows, new Checkpoint(checkpoint.kind(), checkpoint.shared(), states), unsettled));
    }
  }

  @Override
  public synchronized boolean emptied(StreamId stream) {
    awaitRoom();
    awaitingState.add(new LoadStep.Emptying(stream, seal(stream)));
    return true;
  }

  @Override
  public synchronized void startedOver(StreamId stream) {
    awaitRoom();
    if (!isIncremental(stream)) {
      // The old resume point stays known, so that it is ignored if a failure repeats it.
      seal(stream).close();
      submit(new LoadStep.Restart(stream));
    }
  }

  @Override
  public synchronized void completed(StreamId stream) {
    awaitRoom();
    submit(new LoadStep.Completion(requireNonNull(streams.get(stream)), seal(stream)));
  }

  synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** Whether the source has ended, and all that it sent has been taken. */
  synchronized boolean isDrained() {
    if (waiting.isEmpty() && damage != null) {
      throw damage;
    }
    return ended && waiting.isEmpty();
  }

  /**
   * The steps of the next transaction: a completion alone, or all before one. A source that sends
   * many states thus costs few commits. Empty if none arrives in time.
   */
  synchronized List<LoadStep> take(Duration timeout) {
    if (waiting.isEmpty() && !ended) {
      await(timeout.toMillis());
    }
    List<LoadStep> steps = new ArrayList<>();
    while (!waiting.isEmpty() && !(waiting.getFirst() instanceof LoadStep.Completion)) {
      steps.add(waiting.removeFirst());
    }
    if (steps.isEmpty() && !waiting.isEmpty()) {
      steps.add(waiting.removeFirst());
    }
    steps.forEach(step -> weigh(step, -1));
    notifyAll();
    return steps;
  }

  @Override
  public synchronized void close() {
    end();
    open.values().forEach(RecordSpool::close);
    awaitingState.forEach(step -> step.rows().values().forEach(RecordSpool::close));
    waiting.forEach(step -> step.rows().values().forEach(RecordSpool::close));
  }

  /**
   * Whether a full refresh can go on from this state. One that fails repeats its last state, which
   * does not cover the records since.
   */
  private boolean resumes(StreamId stream, @Nullable Object state) {
    return requireNonNull(streams.get(stream)).resumesFullRefresh()
        && state != null
        && !NOTHING_TO_RESUME.containsAll(Values.objectOrEmpty(state).keySet())
        && !state.equals(resumePoints.get(stream));
  }

  /** A record is encoded apart from its spool, so that one that fails leaves no part there. */
  private static JsonBuffer encode(Map<String, @Nullable Object> data) {
    JsonBuffer json = BUFFERS.get();
    try {
      if (json.size() > 0) {
        json.truncate(0);
      }
      json.value(data);
      return json;
    } catch (IOException unwritable) {
      throw Failure.system(null, "a record cannot be written as JSON: " + unwritable.getMessage());
    }
  }

  private boolean isIncremental(StreamId stream) {
    return requireNonNull(streams.get(stream)).mode().isIncremental();
  }

  private RecordSpool seal(StreamId stream) {
    return requireNonNull(open.put(stream, new RecordSpool()));
  }

  private void submit(LoadStep step) {
    waiting.addLast(step);
    weigh(step, 1);
    notifyAll();
  }

  private void weigh(LoadStep step, int sign) {
    waitingSpools += sign * Math.max(1, step.rows().size());
    step.rows().values().forEach(spool -> waitingBytes += sign * spool.bytes());
  }

  private void awaitRoom() {
    while (!ended && (waitingBytes > MAX_WAITING_BYTES || waitingSpools > MAX_WAITING_SPOOLS)) {
      await(NO_TIMEOUT);
    }
    if (ended) {
      throw new Cancelled();
    }
  }

  @SuppressWarnings("WaitNotInLoop")
  private void await(long millis) {
    try {
      wait(millis);
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }
}
