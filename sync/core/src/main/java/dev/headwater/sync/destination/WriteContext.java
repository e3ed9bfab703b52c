package dev.headwater.sync.destination;

import dev.headwater.failure.Cancelled;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.StreamId;
import dev.headwater.run.Doubt;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.Volume;
import dev.headwater.sync.source.Source;
import dev.headwater.sync.store.ConnectionState;
import dev.headwater.sync.store.SavedState;
import dev.headwater.time.DatetimeFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a run hands a {@link DestinationWriter}, and the one way in which that commits. */
public final class WriteContext {
  private final RunContext run;
  private final ConnectionState state;
  private final Source source;
  private final List<ConfiguredStream> streams;
  private final Checkpoint saved;
  private final boolean movesState;
  private final List<Checkpoint> uncommitted = new ArrayList<>();

  /** Describes one read. Its checkpoints are saved if it holds the position, and is no backfill. */
  public WriteContext(
      RunContext run,
      ConnectionState state,
      Source source,
      List<ConfiguredStream> streams,
      boolean holdsPosition) {
    this.run = run;
    this.state = state;
    this.source = source;
    this.streams = streams;
    boolean backfills = run.options().isBackfill();
    this.saved = backfills ? SavedState.NO_CHECKPOINT : state.snapshot().checkpointFor(streams);
    this.movesState = holdsPosition && !backfills;
  }

  /**
   * Commits the rows that the work writes, the checkpoints that it saves, and the run's figures and
   * doubts, all or none. Only then does the source hear that the checkpoints are durable.
   *
   * @param volumes the records that this commit adds to each stream
   * @throws Cancelled before any work, if the run has been cancelled
   */
  public void commit(Map<StreamId, Volume> volumes, Runnable work) {
    run.throwIfCancelled();
    uncommitted.clear();
    progress().count(volumes, figures -> state.commit(figures, work));
    uncommitted.forEach(source::acknowledge);
  }

  /** Belongs in the work of the commit that holds the last record that the checkpoint covers. */
  public void save(Checkpoint checkpoint) {
    if (movesState) {
      state.save(checkpoint, ConfiguredStream.incrementalIds(streams));
      uncommitted.add(checkpoint);
    }
  }

  public List<ConfiguredStream> streams() {
    return streams;
  }

  /** Where the source resumes. */
  public Checkpoint saved() {
    return saved;
  }

  /** Changes to it belong in the work of a commit. */
  public ConnectionState state() {
    return state;
  }

  public Progress progress() {
    return run.progress();
  }

  /** The doubts that forbid removing rows on the word of the stream's read. None if accepted. */
  public List<Doubt.Code> doubtsAgainstRemoving(StreamId stream) {
    return run.connection().policies().acceptsDoubts()
        ? List.of()
        : progress().of(stream).doubts().stream()
            .map(Doubt::code)
            .filter(Doubt.Code::questionsRows)
            .toList();
  }

  /** The streams that are read from a log. See {@link Source#readsLog}. */
  public List<StreamId> logged() {
    return ConfiguredStream.incrementalIds(streams).stream().filter(source::readsLog).toList();
  }

  /** Whether the run goes on until it is stopped, so that each commit should be shown at once. */
  public boolean follows() {
    return run.options().follows();
  }

  /** See {@link Source#resumesExactly}. */
  public boolean resumesExactly(ConfiguredStream stream) {
    return source.resumesExactly(stream);
  }

  /** See {@link Source#cursorFormats}. */
  public List<DatetimeFormat> cursorFormats(StreamId stream) {
    return source.cursorFormats(stream);
  }
}
