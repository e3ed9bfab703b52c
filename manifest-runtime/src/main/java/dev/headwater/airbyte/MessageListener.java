package dev.headwater.airbyte;

import dev.headwater.engine.Spec;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.CatalogMessage;
import dev.headwater.protocol.Message.ConnectionStatusMessage;
import dev.headwater.protocol.Message.ControlMessage;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.EstimateTrace;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.SpecMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.Message.Status;
import dev.headwater.protocol.Message.StatusTrace;
import dev.headwater.protocol.StreamDescription;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.FileRecord;
import dev.headwater.run.Limit;
import dev.headwater.run.Listener;
import dev.headwater.run.Origin;
import dev.headwater.run.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a run's events, and the answers of the other commands, into protocol messages. */
public final class MessageListener implements Listener {
  /** Takes the messages, on the thread that caused each. */
  public interface Receiver {
    void accept(Message message);

    /** A page has given all its records, and the next ones may take a while. */
    default void pageEnded() {}
  }

  private final Receiver receiver;
  // Guarded by the receiver's lock, so that a record does not pay for two locks.
  private final Map<String, RecordCount> sinceState = new HashMap<>();

  public MessageListener(Receiver receiver) {
    this.receiver = receiver;
  }

  public void specified(Spec spec) {
    receiver.accept(
        new SpecMessage(
            spec.connectionSpecification(), spec.documentationUrl(), spec.advancedAuth()));
  }

  /** A null problem means success. */
  public void checked(@Nullable Problem problem) {
    receiver.accept(
        new ConnectionStatusMessage(problem == null, problem == null ? "" : problem.message()));
  }

  /**
   * Only a stream with a cursor is called resumable. Airbyte's platform keeps the rows of a failed
   * attempt at such a stream, and cannot be told when a read has to start over.
   */
  public void discovered(List<StreamDescription> streams) {
    receiver.accept(
        new CatalogMessage(
            streams.stream().map(stream -> stream.offer(stream.incremental())).toList()));
  }

  @Override
  public void record(String stream, Map<String, @Nullable Object> data) {
    Map<String, @Nullable Object> extras = FileRecord.extrasOf(data);
    synchronized (receiver) {
      RecordCount count = sinceState.computeIfAbsent(stream, RecordCount::new);
      receiver.accept(new RecordMessage(count.stream, data, System.currentTimeMillis(), extras));
      count.records++;
    }
  }

  @Override
  public void pageRead(Origin origin, long extracted, long kept) {
    receiver.pageEnded();
  }

  @Override
  public void state(String stream, Map<String, @Nullable Object> state) {
    Checkpoint checkpoint = Checkpoint.of(StreamId.of(stream), state);
    synchronized (receiver) {
      RecordCount covered = sinceState.remove(stream);
      receiver.accept(new StateMessage(checkpoint, null, covered == null ? 0 : covered.records));
    }
  }

  @Override
  public void log(Level level, String message) {
    receiver.accept(new LogMessage(level, message, ""));
  }

  @Override
  public void status(String stream, Status status) {
    if (!stream.isEmpty()) {
      receiver.accept(new StatusTrace(StreamId.of(stream), status, System.currentTimeMillis()));
    }
  }

  @Override
  public void estimated(String stream, long records) {
    receiver.accept(new EstimateTrace(StreamId.of(stream), records, System.currentTimeMillis()));
  }

  @Override
  public void limitReached(String stream, Limit limit) {
    log(Level.INFO, "Stopped reading " + stream + " at the limit of " + limit);
  }

  @Override
  public void configChanged(Map<String, @Nullable Object> config) {
    receiver.accept(new ControlMessage(config, System.currentTimeMillis()));
  }

  @Override
  public void failed(String stream, Problem problem) {
    receiver.accept(
        new ErrorTrace(
            stream.isEmpty() ? null : StreamId.of(stream),
            problem.kind(),
            problem.message(),
            "",
            problem.stackTrace(),
            System.currentTimeMillis()));
  }

  private static final class RecordCount {
    private final StreamId stream;
    private long records;

    RecordCount(String name) {
      stream = StreamId.of(name);
    }
  }
}
