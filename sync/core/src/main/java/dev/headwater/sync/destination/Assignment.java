package dev.headwater.sync.destination;

import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.Tally;
import dev.headwater.sync.store.History;
import dev.headwater.sync.store.RunRecord.StreamRun;
import dev.headwater.sync.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a run hands its destination.
 *
 * @param saved where the source resumes
 * @param movesState false for a backfill
 * @param acceptsDoubts whether a read that is in doubt may still remove rows
 */
public record Assignment(
    List<ConfiguredStream> streams,
    Checkpoint saved,
    boolean movesState,
    boolean acceptsDoubts,
    Store store,
    History history,
    Progress progress) {
  /** Commits the work, with the records that it covers and every doubt so far in the history. */
  void commit(Map<StreamId, Volume> volumes, Runnable work) {
    Map<Tally, StreamRun> figures = new HashMap<>();
    store.transaction(
        () -> {
          work.run();
          volumes.forEach(
              (id, volume) ->
                  figures.put(
                      progress.of(id),
                      progress.of(id).committedWith(volume.records(), volume.bytes())));
          progress.tallies().stream()
              .filter(Tally::hasUnrecordedDoubts)
              .forEach(tally -> figures.putIfAbsent(tally, tally.committed()));
          figures.values().forEach(history::update);
        });
    figures.forEach(Tally::committedAs);
  }

  void save(Checkpoint checkpoint) {
    if (movesState) {
      store.save(
          checkpoint,
          streams.stream()
              .filter(stream -> stream.mode().isIncremental())
              .map(ConfiguredStream::id)
              .toList());
    }
  }
}
