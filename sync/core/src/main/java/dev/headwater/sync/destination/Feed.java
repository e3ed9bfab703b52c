package dev.headwater.sync.destination;

import dev.headwater.failure.Cancelled;
import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.source.Child;
import dev.headwater.sync.source.Sink;
import dev.headwater.value.JsonBuffer;
import dev.headwater.value.Values;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Writes messages into a destination's input, and knows which states await their echo. There is no
 * queue: a full pipe blocks the source.
 */
final class Feed implements Sink {
  private final Child destination;
  private final OutputStream input;
  private final List<StreamId> streams;
  private final Progress progress;
  private final Map<StreamId, Volume> sinceState = new ConcurrentHashMap<>();
  private final List<StreamId> completed = new CopyOnWriteArrayList<>();
  // It has a lock of its own, since this object's is held while the pipe is full.
  private final List<Sent> unconfirmed = new ArrayList<>();
  private final JsonLine line = new JsonLine();
  private long states;
  private volatile boolean broken;
  private volatile boolean delivered;
  private volatile boolean sharesPosition;

  /** A state that was sent, and the records since the one before it. */
  record Sent(long id, Checkpoint checkpoint, Map<StreamId, Volume> covered) {}

  Feed(Child destination, List<StreamId> streams, Progress progress) {
    this.destination = destination;
    this.input = new BufferedOutputStream(destination.input(), 1 << 16);
    this.streams = streams;
    this.progress = progress;
  }

  @Override
  public void record(
      StreamId stream,
      long emittedAt,
      Map<String, @Nullable Object> data,
      Map<String, @Nullable Object> extras) {
    Map<String, @Nullable Object> record = stream.describe("stream");
    record.put("emitted_at", emittedAt);
    record.putAll(extras);
    record.put("data", data);
    progress.of(stream).countRead();
    synchronized (this) {
      int bytes = send(message("RECORD", "record", record), false);
      sinceState.merge(stream, new Volume(1, bytes), Volume::plus);
    }
  }

  @Override
  public synchronized void state(Checkpoint checkpoint) {
    sharesPosition |= checkpoint.kind() != Checkpoint.Kind.STREAM;
    Map<StreamId, Volume> covered =
        uncovered(
            checkpoint.kind() == Checkpoint.Kind.STREAM
                ? List.copyOf(checkpoint.streams().keySet())
                : streams);
    synchronized (unconfirmed) {
      unconfirmed.add(new Sent(++states, checkpoint, covered));
    }
    Map<String, @Nullable Object> state = new LinkedHashMap<>(checkpoint.asStates().get(0));
    state.put("id", states);
    state.put(
        "sourceStats",
        Map.of("recordCount", covered.values().stream().mapToLong(Volume::records).sum()));
    send(message("STATE", "state", state), true);
  }

  @Override
  public void startedOver(StreamId stream) {
    // Only an incremental stream resumes here, and its records may repeat.
  }

  @Override
  public void completed(StreamId stream) {
    completed.add(stream);
  }

  List<StreamId> completed() {
    return List.copyOf(completed);
  }

  /** Whether the source has sent a position that its streams share. */
  boolean sharesPosition() {
    return sharesPosition;
  }

  /** Sends what is buffered, and returns whether the destination still reads. */
  synchronized boolean flush() {
    try {
      input.flush();
    } catch (IOException gone) {
      broken = true;
    }
    return !broken && destination.isAlive();
  }

  /**
   * Says which streams are complete, and ends the input. Of the others it says nothing, since
   * Airbyte's destinations throw on any other status.
   */
  synchronized void close() {
    try {
      // Before the statuses, which the destination may answer by ending at once.
      delivered = flush();
      completed.forEach(this::sendComplete);
      destination.endInput();
    } catch (IOException | Cancelled gone) {
      delivered = false;
    }
  }

  boolean wasDelivered() {
    return delivered;
  }

  /**
   * The states that an echo confirms, oldest first: its own, and the earlier ones of its stream. An
   * echo without our id is known by its content, and one that was never sent confirms nothing.
   */
  List<Sent> confirm(Map<String, @Nullable Object> echo) {
    Checkpoint echoed = Checkpoint.read(echo);
    List<Sent> confirmed = new ArrayList<>();
    synchronized (unconfirmed) {
      for (Sent sent : unconfirmed) {
        Checkpoint checkpoint = sent.checkpoint();
        if (isOfSameSeries(checkpoint, echoed)) {
          confirmed.add(sent);
          if (echo.get("id") instanceof Long id ? id == sent.id() : checkpoint.equals(echoed)) {
            unconfirmed.removeIf(
                other -> other.id() <= sent.id() && isOfSameSeries(other.checkpoint(), echoed));
            unconfirmed.notifyAll();
            return confirmed;
          }
        }
      }
    }
    return List.of();
  }

  private static boolean isOfSameSeries(Checkpoint sent, Checkpoint echoed) {
    return sent.kind() == echoed.kind()
        && (sent.kind() != Checkpoint.Kind.STREAM
            || sent.streams().keySet().equals(echoed.streams().keySet()));
  }

  boolean awaitsEcho() {
    synchronized (unconfirmed) {
      return !unconfirmed.isEmpty();
    }
  }

  private boolean awaitsEcho(StreamId stream) {
    synchronized (unconfirmed) {
      return unconfirmed.stream().anyMatch(sent -> sent.covered().containsKey(stream));
    }
  }

  /** Whether echoed states cover all that was sent of the stream. */
  boolean isConfirmed(StreamId stream) {
    return !sinceState.containsKey(stream) && !awaitsEcho(stream);
  }

  /** Gives the destination this long to echo the states that cover these streams' records. */
  void awaitEchoes(List<StreamId> some, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    synchronized (unconfirmed) {
      try {
        while (some.stream().anyMatch(this::awaitsEcho) && deadline - System.nanoTime() > 0) {
          TimeUnit.NANOSECONDS.timedWait(unconfirmed, deadline - System.nanoTime());
        }
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Takes the count of these streams' records that no state has covered. */
  Map<StreamId, Volume> uncovered(List<StreamId> some) {
    Map<StreamId, Volume> volumes = new HashMap<>();
    for (StreamId stream : some) {
      Volume volume = sinceState.remove(stream);
      if (volume != null) {
        volumes.put(stream, volume);
      }
    }
    return volumes;
  }

  private void sendComplete(StreamId stream) {
    Map<String, @Nullable Object> trace =
        message(
            "STREAM_STATUS",
            "stream_status",
            Map.of("stream_descriptor", stream.describe("name"), "status", "COMPLETE"));
    trace.put("emitted_at", System.currentTimeMillis());
    send(message("TRACE", "trace", trace), true);
  }

  private int send(Map<String, @Nullable Object> message, boolean atOnce) {
    JsonBuffer json = line.of(message);
    int bytes = json.size();
    try {
      json.drainTo(input);
      input.write('\n');
      if (atOnce) {
        input.flush();
      }
      return bytes;
    } catch (IOException gone) {
      broken = true;
      throw new Cancelled();
    }
  }

  private static Map<String, @Nullable Object> message(String type, String key, Object body) {
    Map<String, @Nullable Object> message = Values.objectOf("type", type);
    message.put(key, body);
    return message;
  }
}
