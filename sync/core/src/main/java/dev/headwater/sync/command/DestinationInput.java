package dev.headwater.sync.command;

import dev.headwater.failure.Cancelled;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.StatusTrace;
import dev.headwater.protocol.MessageWriter;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.destination.WriteContext;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.source.Sink;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Writes messages into a destination's input. There is no queue: a full pipe blocks the source. */
final class DestinationInput implements Sink {
  private final InputGuard guard;
  private final MessageWriter writer;
  private final PendingStates pending;
  private final List<StreamId> streams;
  private final Progress progress;
  private final List<StreamId> completed = new CopyOnWriteArrayList<>();
  private volatile boolean broken;
  private volatile boolean delivered;
  private volatile boolean sharesPosition;

  DestinationInput(InputGuard guard, PendingStates pending, WriteContext run) {
    this.guard = guard;
    this.writer = new MessageWriter(guard.input());
    this.pending = pending;
    this.streams = ConfiguredStream.ids(run.streams());
    this.progress = run.progress();
    this.sharesPosition = run.saved().kind() != Checkpoint.Kind.STREAM;
  }

  @Override
  public void record(
      StreamId stream,
      long emittedAt,
      Map<String, @Nullable Object> data,
      Map<String, @Nullable Object> extras) {
    progress.of(stream).countRead();
    synchronized (this) {
      pending.countRecord(stream, send(new RecordMessage(stream, data, emittedAt, extras)));
    }
  }

  @Override
  public synchronized void state(Checkpoint checkpoint) {
    boolean shared = checkpoint.kind() != Checkpoint.Kind.STREAM;
    sharesPosition |= shared;
    send(pending.add(checkpoint, shared ? streams : checkpoint.streams().keySet()));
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

  /** Whether the source has sent, now or earlier, a position that its streams share. */
  boolean sharesPosition() {
    return sharesPosition;
  }

  /** Sends what is buffered, and returns whether the destination still reads. */
  synchronized boolean flush() {
    try {
      writer.flush();
    } catch (IOException gone) {
      broken = true;
    }
    return !broken && guard.destination().isAlive();
  }

  /**
   * Says which streams are complete, and ends the input. Of the others it says nothing, since
   * Airbyte's destinations throw on any other status.
   */
  synchronized void close() {
    try {
      // Before the statuses, which the destination may answer by ending at once.
      delivered = flush();
      for (StreamId stream : completed) {
        send(new StatusTrace(stream, Message.Status.COMPLETE, System.currentTimeMillis()));
      }
      guard.finish();
    } catch (IOException | Cancelled gone) {
      delivered = false;
    }
  }

  boolean wasDelivered() {
    return delivered;
  }

  private int send(Message message) {
    try {
      return writer.write(message);
    } catch (IOException gone) {
      broken = true;
      throw new Cancelled();
    }
  }
}
