package dev.headwater.sync.destination;

import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.store.History;
import dev.headwater.sync.store.Store;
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
  /** Commits the work, with the records that it covers counted in the history. */
  void commit(Map<StreamId, Volume> volumes, Runnable work) {
    store.transaction(
        () -> {
          work.run();
          volumes.forEach(
              (id, volume) ->
                  history.update(progress.of(id).committedWith(volume.records(), volume.bytes())));
        });
    volumes.forEach(
        (id, volume) -> progress.of(id).countCommitted(volume.records(), volume.bytes()));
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
