package dev.headwater.sync.plan;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.Catalog;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.SyncMode;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.progress.Progress;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.store.RunRecord;
import java.util.List;
import java.util.Set;

/**
 * The streams that a run asks for, whatever has been synced before.
 *
 * @param refreshed those to read from the start
 */
public record StreamSelection(List<ConfiguredStream> streams, Set<StreamId> refreshed) {
  /** Enters the streams in the run's progress, and reports those that cannot be read. */
  public static StreamSelection of(Catalog catalog, SyncMode mode, Progress progress) {
    List<ConfiguredStream> streams =
        mode.isBackfill() ? incremental(catalog, progress) : catalog.streams();
    List<StreamId> ids = streams.stream().map(ConfiguredStream::id).toList();
    ids.forEach(progress::add);
    for (StreamId id : catalog.missing()) {
      progress.fail(
          Failure.Kind.CONFIG_ERROR, id, "the catalog lists this stream, but the source has none");
    }
    boolean refreshesAll = mode.kind() == RunRecord.Kind.REFRESH && mode.refreshed().isEmpty();
    return new StreamSelection(
        streams,
        refreshesAll
            ? Set.copyOf(ids)
            : Catalog.called(mode.refreshed(), ids, SyncError.UNKNOWN_REFRESH_STREAM));
  }

  private static List<ConfiguredStream> incremental(Catalog catalog, Progress progress) {
    List<ConfiguredStream> incremental =
        catalog.streams().stream().filter(stream -> stream.mode().isIncremental()).toList();
    if (incremental.isEmpty()) {
      throw new Failure(
          SyncError.NOTHING_TO_BACKFILL,
          null,
          "a backfill needs an incremental stream, and this sync has none");
    }
    for (ConfiguredStream stream : catalog.streams()) {
      if (!stream.mode().isIncremental()) {
        progress.report(
            RunMessage.notice(
                stream.id(), "left out of the backfill, since it is not incremental"));
      }
    }
    return incremental;
  }
}
