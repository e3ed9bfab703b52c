package dev.headwater.sync;

import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.Catalog;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.progress.Progress;
import java.util.List;
import java.util.Set;

/**
 * What a run's options ask of a catalog, whatever the database holds.
 *
 * @param refreshed the streams to read from the start
 */
record Choice(List<ConfiguredStream> streams, Set<StreamId> refreshed) {
  static Choice of(Catalog catalog, Settings.Request request, Progress progress) {
    List<ConfiguredStream> streams =
        request.isBackfill() ? incremental(catalog, progress) : catalog.streams();
    List<StreamId> ids = streams.stream().map(ConfiguredStream::id).toList();
    ids.forEach(progress::add);
    catalog
        .missing()
        .forEach(id -> progress.fail(id, "the catalog lists this stream, but the source has none"));
    List<String> refresh = request.refresh();
    if (refresh == null) {
      return new Choice(streams, Set.of());
    }
    return new Choice(
        streams, refresh.isEmpty() ? Set.copyOf(ids) : Catalog.called(refresh, ids, "--refresh"));
  }

  private static List<ConfiguredStream> incremental(Catalog catalog, Progress progress) {
    List<ConfiguredStream> incremental =
        catalog.streams().stream().filter(stream -> stream.mode().isIncremental()).toList();
    if (incremental.isEmpty()) {
      throw Failure.config(
          null, "--from and --until need an incremental stream, and this sync has none");
    }
    catalog.streams().stream()
        .filter(stream -> !stream.mode().isIncremental())
        .forEach(
            stream ->
                progress.notice(
                    stream.id() + ": left out of the backfill, since it is not incremental"));
    return incremental;
  }
}
