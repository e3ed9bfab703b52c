package dev.headwater.sync.capture.cli;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.airbyte.MessageListener.Receiver;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.ConnectionStatusMessage;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.LogMessage;
import dev.headwater.protocol.Message.RecordMessage;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.Message.Status;
import dev.headwater.protocol.Message.StatusTrace;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Problem;
import dev.headwater.secret.Secrets;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.Backlog;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.RunListener;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.source.Sink;
import dev.headwater.time.ShortDurations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns all that a source reads and reports into protocol messages. Any thread may call it. */
final class Messages implements Sink, RunListener {
  private final Receiver receiver;
  private final Progress progress = new Progress(this, new Secrets());
  private final Map<StreamId, Tally> streams = new LinkedHashMap<>();
  private UnaryOperator<String> mask = UnaryOperator.identity();
  private boolean failed;

  private static final class Tally {
    private Status status = Status.STARTED;
    private long sinceState;
  }

  Messages(Receiver receiver) {
    this.receiver = receiver;
  }

  Progress progress() {
    return progress;
  }

  synchronized void maskWith(UnaryOperator<String> mask) {
    this.mask = mask;
  }

  void send(Message message) {
    receiver.accept(message);
  }

  void warn(Failure warning) {
    progress.warn(warning);
  }

  /** An empty problem means success. */
  synchronized void checked(String problem) {
    send(new ConnectionStatusMessage(problem.isEmpty(), mask.apply(problem)));
  }

  synchronized void started(List<StreamId> ids) {
    ids.forEach(id -> enter(id, Status.STARTED));
  }

  /** A stream that is not read, which does not fail the others. */
  synchronized void skipped(StreamId stream, Failure reason) {
    warn(reason);
    enter(stream, Status.INCOMPLETE);
  }

  @Override
  public synchronized void record(
      StreamId stream,
      long emittedAt,
      Map<String, @Nullable Object> data,
      Map<String, @Nullable Object> extras) {
    Tally tally = tallyOf(stream);
    if (tally.status == Status.STARTED) {
      enter(stream, Status.RUNNING);
    }
    send(new RecordMessage(stream, data, emittedAt, extras));
    tally.sinceState++;
  }

  /** A GLOBAL state counts the records of all streams. */
  @Override
  public synchronized void state(Checkpoint checkpoint) {
    long covered = 0;
    for (StreamId stream :
        checkpoint.kind() == Checkpoint.Kind.GLOBAL
            ? streams.keySet()
            : checkpoint.streams().keySet()) {
      Tally tally = tallyOf(stream);
      covered += tally.sinceState;
      tally.sinceState = 0;
    }
    send(new StateMessage(checkpoint, null, covered));
  }

  @Override
  public void startedOver(StreamId stream) {
    progress.report(RunMessage.warning(stream, "it could not resume, and is read from the start"));
  }

  @Override
  public synchronized void completed(StreamId stream) {
    enter(stream, Status.COMPLETE);
  }

  @Override
  public synchronized void message(RunMessage message) {
    if (message.level() == Level.ERROR) {
      Failure.Code code = requireNonNullElse(message.code(), Failure.Kind.SYSTEM_ERROR);
      sendError(message.stream(), code.kind(), message.toString(), "");
    } else {
      send(new LogMessage(message.level(), mask.apply(message.toString()), ""));
    }
  }

  @Override
  public void backlog(Backlog backlog) {
    Long bytes = backlog.retainedBytes();
    progress.notice(
        "the acknowledged position is "
            + ShortDurations.print(backlog.lag())
            + " old"
            + (bytes == null ? "" : ", and the server keeps " + bytes + " bytes of log for it"));
  }

  @Override
  public String explain(Failure.Code code, String text) {
    if (code == SyncError.LOG_GAP) {
      return text
          + ". Refresh the whole connection and remove its records, which reads with no state";
    } else if (code == SyncError.TABLE_EMPTIED) {
      return text + ". Refresh this stream and remove its records, which clears its state";
    }
    return text;
  }

  synchronized void failed(Throwable thrown) {
    Problem problem = Problem.of(thrown, new Secrets());
    String text =
        thrown instanceof Failure failure
            ? explain(failure.code(), problem.message())
            : problem.message();
    sendError(null, problem.kind(), text, problem.stackTrace());
  }

  /** Ends the streams that did not complete, and returns whether nothing has failed. */
  synchronized boolean end() {
    streams.forEach(
        (id, tally) -> {
          if (tally.status == Status.STARTED || tally.status == Status.RUNNING) {
            enter(id, Status.INCOMPLETE);
          }
        });
    return !failed;
  }

  private void sendError(@Nullable StreamId stream, Failure.Kind kind, String text, String trace) {
    failed = true;
    long now = System.currentTimeMillis();
    send(new ErrorTrace(stream, kind, mask.apply(text), "", mask.apply(trace), now));
  }

  private void enter(StreamId stream, Status status) {
    tallyOf(stream).status = status;
    send(new StatusTrace(stream, status, System.currentTimeMillis()));
  }

  private Tally tallyOf(StreamId stream) {
    return streams.computeIfAbsent(stream, id -> new Tally());
  }
}
