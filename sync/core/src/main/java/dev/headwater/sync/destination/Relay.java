package dev.headwater.sync.destination;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Daemons;
import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.source.Child;
import dev.headwater.sync.source.ConnectorProgram;
import dev.headwater.sync.source.Sink;
import dev.headwater.sync.store.Position;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.value.Values;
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
final class Relay implements DestinationWriter {
  private static final Map<String, @Nullable Object> END = Map.of("type", "the end of the output");
  private static final Duration ECHO_PATIENCE = Duration.ofSeconds(3);

  private final WriteContext run;
  private final ConnectorProgram program;
  private final WriteCatalog catalog;
  private final Child child;
  private final Feed feed;
  private final BlockingQueue<Map<String, @Nullable Object>> answers = new LinkedBlockingQueue<>();
  private volatile @Nullable RuntimeException unreadable;
  private volatile boolean abandoned;
  private List<ConfiguredStream> toRepeat = List.of();

  Relay(WriteContext run, CommandDestination.LocalStore store, ConnectorProgram program) {
    this.run = run;
    this.program = program;
    try {
      catalog = new WriteCatalog(run, store);
      child = program.write(catalog.asFile());
    } catch (RuntimeException failed) {
      program.close();
      throw failed;
    }
    feed = new Feed(child, ids(run.streams()), run.progress());
    Daemons.named("headwater-destination").newThread(this::readAnswers).start();
  }

  @Override
  public Sink sink() {
    return feed;
  }

  /** A destination takes the end of its input for success, and would swap in half a table. */
  @Override
  public void sourceEnded() {
    List<ConfiguredStream> whole = whole();
    if (ids(whole).containsAll(catalog.replaced())) {
      feed.close();
    } else if (feed.flush()) {
      // What it has written and not yet echoed would be sent twice.
      feed.awaitEchoes(
          ids(whole.stream().filter(stream -> stream.mode() != Mode.OVERWRITE).toList()),
          ECHO_PATIENCE);
      abandoned = true;
      child.kill();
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
      if (!feed.wasDelivered() || feed.completed().size() == run.streams().size()) {
        throw failed;
      }
      run.progress().fail(failed.code(), null, failed.reason());
      rescue();
      return;
    }
    succeed(feed.completed());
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
      List<Feed.Sent> confirmed = new ArrayList<>();
      for (Map<String, @Nullable Object> answer : takeAnswers()) {
        Map<String, @Nullable Object> error =
            Values.asObject(Values.objectOrEmpty(answer.get("trace")).get("error"));
        if ("STATE".equals(answer.get("type"))) {
          confirmed.addAll(feed.confirm(Values.objectOrEmpty(answer.get("state"))));
        } else if (error != null) {
          refused = true;
          run.progress()
              .fail(Failure.Kind.SYSTEM_ERROR, null, "destination: " + program.explain(error));
        }
        ended |= answer.equals(END);
      }
      save(confirmed);
    }
    return refused;
  }

  /** The streams that were read to their end, and that no doubt holds back. */
  private List<ConfiguredStream> whole() {
    List<StreamId> completed = feed.completed();
    return run.streams().stream()
        .filter(stream -> completed.contains(stream.id()) && !isHeldBack(stream.id()))
        .toList();
  }

  private boolean isHeldBack(StreamId id) {
    return !run.acceptsDoubts()
        && catalog.mayRemoveRows(id)
        && run.progress().of(id).doubts().stream().anyMatch(doubt -> doubt.code().questionsRows());
  }

  /** A refresh in doubt starts over, since the next run would otherwise resume it at its end. */
  private void refuseDoubted() {
    List<StreamId> doubted = feed.completed().stream().filter(this::isHeldBack).toList();
    doubted.forEach(
        id ->
            run.progress()
                .fail(
                    SyncError.READ_IN_DOUBT,
                    id,
                    "the read is in doubt, so the destination was stopped before it could replace the old rows"));
    List<StreamId> refreshed = doubted.stream().filter(incremental()::contains).toList();
    if (!refreshed.isEmpty()) {
      List<StreamId> restarted = sharesPosition() ? incremental() : refreshed;
      run.commit(
          Map.of(),
          () -> {
            restarted.forEach(id -> run.state().move(id, Position::startAttempt));
            run.state().forgetSharedState();
          });
    }
  }

  /** Settles the streams that were read well, when the destination has not finished them. */
  private void rescue() {
    List<ConfiguredStream> left = new ArrayList<>(whole());
    if (sharesPosition() && !ids(left).containsAll(incremental())) {
      left.removeIf(stream -> stream.mode().isIncremental());
    }
    List<ConfiguredStream> appended =
        left.stream()
            .filter(stream -> stream.mode() == Mode.FULL_APPEND && feed.isConfirmed(stream.id()))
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
    child.requireSuccess();
    if (refused) {
      throw Failure.system(null, "the destination did not finish");
    } else if (!feed.wasDelivered()) {
      throw Failure.system(null, "the destination ended before it had read everything");
    } else if (feed.awaitsEcho()) {
      throw Failure.system(
          null, "the destination ended without echoing the last STATE, so that is not saved");
    }
  }

  private void succeed(List<StreamId> completed) {
    run.commit(
        feed.uncovered(completed),
        () -> {
          for (StreamId id : completed) {
            boolean replaced = catalog.replaced().contains(id);
            run.state().move(id, position -> position.endAttempt(replaced));
          }
        });
    completed.forEach(id -> run.progress().of(id).end(RunRecord.Status.SUCCEEDED));
  }

  /** A full refresh never resumes here, since its staged rows are not ours to keep. */
  private void save(List<Feed.Sent> confirmed) {
    if (confirmed.isEmpty()) {
      return;
    }
    Map<StreamId, Volume> volumes = new HashMap<>();
    confirmed.forEach(
        sent -> sent.covered().forEach((id, volume) -> volumes.merge(id, volume, Volume::plus)));
    run.commit(
        volumes,
        () -> {
          for (Feed.Sent sent : confirmed) {
            Checkpoint checkpoint = sent.checkpoint();
            Map<StreamId, @Nullable Object> states = new LinkedHashMap<>(checkpoint.streams());
            states.keySet().removeIf(id -> !run.state().get(id).mode().isIncremental());
            run.save(new Checkpoint(checkpoint.kind(), checkpoint.shared(), states));
          }
        });
  }

  private boolean sharesPosition() {
    return feed.sharesPosition() || run.saved().kind() != Checkpoint.Kind.STREAM;
  }

  private List<StreamId> incremental() {
    return ids(run.streams().stream().filter(stream -> stream.mode().isIncremental()).toList());
  }

  private static List<StreamId> ids(List<ConfiguredStream> streams) {
    return streams.stream().map(ConfiguredStream::id).toList();
  }

  private List<Map<String, @Nullable Object>> takeAnswers() {
    try {
      List<Map<String, @Nullable Object>> taken = new ArrayList<>(List.of(answers.take()));
      answers.drainTo(taken);
      return taken;
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  private void readAnswers() {
    try {
      program.listen(child, answers::add);
    } catch (RuntimeException failed) {
      unreadable = failed;
    } finally {
      answers.add(END);
    }
  }
}
