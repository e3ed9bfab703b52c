package dev.headwater.sync.command;

import static dev.headwater.sync.catalog.ConfiguredStream.ids;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message;
import dev.headwater.protocol.Message.ErrorTrace;
import dev.headwater.protocol.Message.StateMessage;
import dev.headwater.protocol.Message.UnknownMessage;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Threads;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.destination.DestinationWriter;
import dev.headwater.sync.destination.WriteContext;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.Volume;
import dev.headwater.sync.source.Sink;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.StreamPosition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Passes records to an Airbyte destination, and saves a state when that has echoed it. */
final class CommandWriter implements DestinationWriter {
  private static final Message END = new UnknownMessage(Map.of());
  private static final Duration ECHO_PATIENCE = Duration.ofSeconds(3);

  private final WriteContext run;
  private final ConnectorProgram program;
  private final List<StreamId> incremental;
  private final DestinationCatalog catalog;
  private final ConnectorProcess process;
  private final DestinationInput input;
  private final PendingStates pending = new PendingStates();
  private final BlockingQueue<Message> answers = new LinkedBlockingQueue<>();
  private volatile @Nullable RuntimeException unreadable;
  private volatile boolean abandoned;
  private List<ConfiguredStream> toRepeat = List.of();

  CommandWriter(WriteContext run, CommandDestination.LocalStore store, ConnectorProgram program) {
    this.run = run;
    this.program = program;
    this.incremental = ConfiguredStream.incrementalIds(run.streams());
    try {
      catalog = new DestinationCatalog(run, store);
      process = program.write(catalog.entries());
    } catch (RuntimeException failed) {
      program.close();
      throw failed;
    }
    input = new DestinationInput(process.guard(), pending, run);
    Threads.daemons("headwater-destination").newThread(this::readAnswers).start();
  }

  @Override
  public Sink sink() {
    return input;
  }

  /** A destination takes the end of its input for success, and would swap in half a table. */
  @Override
  public void sourceEnded() {
    List<ConfiguredStream> whole = whole();
    if (ids(whole).containsAll(catalog.replaced())) {
      input.close();
    } else if (input.flush()) {
      // What it has written and not yet echoed would be sent twice.
      pending.await(
          ids(whole.stream().filter(stream -> stream.mode() != Mode.OVERWRITE).toList()),
          ECHO_PATIENCE);
      abandoned = true;
      process.kill();
      // A process that it detached may keep its output open.
      answers.add(END);
    }
  }

  @Override
  public void commitAll() {
    boolean refused = saveEchoes();
    refuseDoubted();
    if (abandoned) {
      rescue();
      return;
    }
    try {
      requireSuccess(refused);
    } catch (Failure failed) {
      // Airbyte's destinations fail as a whole when one stream's input ends without a status.
      if (!input.wasDelivered() || input.completed().size() == run.streams().size()) {
        throw failed;
      }
      run.progress().fail(failed.code(), null, failed.reason());
      rescue();
      return;
    }
    succeed(input.completed());
  }

  @Override
  public List<ConfiguredStream> toRepeat() {
    return toRepeat;
  }

  @Override
  public void close() {
    program.close();
    catalog.outlastGeneration();
  }

  /** Saves what is echoed until the output ends. Returns whether an error was reported. */
  private boolean saveEchoes() {
    boolean refused = false;
    for (boolean ended = false; !ended; ) {
      List<PendingStates.Sent> confirmed = new ArrayList<>();
      for (Message answer : takeAnswers()) {
        if (answer instanceof StateMessage echo) {
          confirmed.addAll(pending.confirm(echo));
        } else if (answer instanceof ErrorTrace error) {
          refused = true;
          run.progress().fail(error.kind(), null, "destination: " + program.explain(error));
        }
        ended |= answer.equals(END);
      }
      save(confirmed);
    }
    return refused;
  }

  /** The streams that were read to their end, and that no doubt holds back. */
  private List<ConfiguredStream> whole() {
    List<StreamId> completed = input.completed();
    return run.streams().stream()
        .filter(stream -> completed.contains(stream.id()) && !isHeldBack(stream.id()))
        .toList();
  }

  private boolean isHeldBack(StreamId id) {
    return catalog.mayRemoveRows(id) && !run.doubtsAgainstRemoving(id).isEmpty();
  }

  /** A refresh in doubt starts over, since the next run would otherwise resume it at its end. */
  private void refuseDoubted() {
    List<StreamId> doubted = input.completed().stream().filter(this::isHeldBack).toList();
    String reason =
        "the read is in doubt, so the destination was stopped before it could replace the old rows";
    doubted.forEach(id -> run.progress().fail(SyncError.READ_IN_DOUBT, id, reason));
    List<StreamId> refreshed = doubted.stream().filter(incremental::contains).toList();
    if (!refreshed.isEmpty()) {
      List<StreamId> restarted = input.sharesPosition() ? incremental : refreshed;
      run.commit(
          Map.of(),
          () -> {
            restarted.forEach(id -> run.state().move(id, StreamPosition::startAttempt));
            run.state().forgetSharedState();
          });
    }
  }

  /** Settles the streams that were read well, when the destination has not finished them. */
  private void rescue() {
    List<ConfiguredStream> left = new ArrayList<>(whole());
    if (input.sharesPosition() && !ids(left).containsAll(incremental)) {
      left.removeIf(ConfiguredStream::isIncremental);
    }
    List<ConfiguredStream> appended =
        left.stream()
            .filter(stream -> stream.mode() == Mode.FULL_APPEND && pending.isConfirmed(stream.id()))
            .toList();
    succeed(ids(appended));
    left.removeAll(appended);
    toRepeat = List.copyOf(left);
    left.forEach(
        stream ->
            run.progress().notice(stream.id() + ": sent again, without the streams that failed"));
  }

  private void requireSuccess(boolean refused) {
    RuntimeException failure = unreadable;
    if (failure != null) {
      throw failure;
    }
    process.requireSuccess();
    if (refused) {
      throw Failure.system(null, "the destination did not finish");
    } else if (!input.wasDelivered()) {
      throw Failure.system(null, "the destination ended before it had read everything");
    } else if (!pending.isEmpty()) {
      throw Failure.system(
          null, "the destination ended without echoing the last STATE, so that is not saved");
    }
  }

  private void succeed(List<StreamId> completed) {
    run.commit(
        pending.takeUncovered(completed),
        () -> {
          for (StreamId id : completed) {
            boolean replaced = catalog.replaced().contains(id);
            run.state().move(id, position -> position.endAttempt(replaced));
          }
        });
    completed.forEach(id -> run.progress().of(id).end(RunRecord.Status.SUCCEEDED));
  }

  /** A full refresh never resumes here, since its staged rows are not ours to keep. */
  private void save(List<PendingStates.Sent> confirmed) {
    if (confirmed.isEmpty()) {
      return;
    }
    Map<StreamId, Volume> volumes = new HashMap<>();
    confirmed.forEach(
        sent -> sent.covered().forEach((id, volume) -> volumes.merge(id, volume, Volume::plus)));
    run.commit(
        volumes,
        () -> {
          for (PendingStates.Sent sent : confirmed) {
            Checkpoint checkpoint = sent.checkpoint();
            Map<StreamId, @Nullable Object> states = new LinkedHashMap<>(checkpoint.streams());
            states.keySet().removeIf(id -> !run.state().get(id).mode().isIncremental());
            run.save(new Checkpoint(checkpoint.kind(), checkpoint.shared(), states));
          }
        });
  }

  private List<Message> takeAnswers() {
    try {
      List<Message> taken = new ArrayList<>(List.of(answers.take()));
      answers.drainTo(taken);
      return taken;
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  private void readAnswers() {
    try {
      process.readMessages(
          message -> {
            if (message instanceof StateMessage || message instanceof ErrorTrace) {
              answers.add(message);
            } else {
              program.handle(message);
            }
          });
    } catch (RuntimeException failed) {
      unreadable = failed;
    } finally {
      answers.add(END);
    }
  }
}
