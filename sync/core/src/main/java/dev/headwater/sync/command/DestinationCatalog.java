package dev.headwater.sync.command;

import dev.headwater.protocol.CatalogEntry;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.destination.WriteContext;
import dev.headwater.sync.progress.Volume;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.StreamPosition;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a destination command is told to write. Each read from the start is a generation, and the
 * destination drops those below the minimum. Generations follow the clock, so that they also rise
 * when the state folder is new. They count seconds, since some destinations keep them in 32 bits.
 */
final class DestinationCatalog {
  private static final long MAX_WAIT_MILLIS = 3000;

  private final WriteContext run;
  private final long runNumber;
  private final List<StreamId> replaced;
  private final List<StreamId> empty;
  private final long newestGeneration;

  /** Gives each read that starts now its generation. */
  DestinationCatalog(WriteContext run, CommandDestination.LocalStore store) {
    this.runNumber = store.runNumber();
    this.run = run;
    List<StreamId> starting =
        run.streams().stream().filter(this::startsOver).map(ConfiguredStream::id).toList();
    // What an earlier round of this run has sent of them no longer counts.
    Map<StreamId, Volume> voided = new HashMap<>();
    for (StreamId id : starting) {
      RunRecord.StreamRun sent = run.progress().of(id).committed();
      if (sent.records() > 0) {
        voided.put(id, new Volume(-sent.records(), -sent.bytes()));
      }
    }
    long now = Instant.now().getEpochSecond();
    run.commit(
        voided, () -> starting.forEach(id -> run.state().move(id, at -> at.startAttemptAt(now))));
    replaced =
        run.streams().stream()
            .filter(stream -> position(stream).inAttempt() && stream.mode() != Mode.FULL_APPEND)
            .map(ConfiguredStream::id)
            .toList();
    empty = replaced.stream().filter(id -> store.wasLeftEmpty(run.state().get(id))).toList();
    newestGeneration =
        replaced.stream()
            .mapToLong(id -> run.state().get(id).position().attemptFrom())
            .max()
            .orElse(0);
  }

  /** The streams whose old rows go when the destination finishes. */
  List<StreamId> replaced() {
    return replaced;
  }

  /** Whether the destination may have rows of the stream that it would drop. */
  boolean mayRemoveRows(StreamId id) {
    return replaced.contains(id) && !empty.contains(id);
  }

  List<CatalogEntry> entries() {
    return run.streams().stream().map(this::entry).toList();
  }

  /** Lets the clock pass the generations, which quick runs in a row put ahead of it. */
  void outlastGeneration() {
    long left = (newestGeneration + 1) * 1000 - System.currentTimeMillis();
    try {
      if (left > 0) {
        Thread.sleep(Math.min(left, MAX_WAIT_MILLIS));
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean startsOver(ConfiguredStream stream) {
    return position(stream).inAttempt()
        && position(stream).state() == null
        && (run.saved().shared() == null || !stream.isIncremental());
  }

  private CatalogEntry entry(ConfiguredStream stream) {
    Mode mode = stream.mode();
    List<String> undeclared = stream.undeclaredIdentity();
    if (mode == Mode.DEDUPLICATE && !undeclared.isEmpty()) {
      mode = Mode.APPEND;
      run.progress()
          .warn(
              "%s: the schema lacks %s, so the destination appends and does not deduplicate; declare the key and the cursor in the source's schema or the catalog's json_schema"
                  .formatted(stream.id(), String.join(" and ", undeclared)));
    }
    StreamPosition position = position(stream);
    return new CatalogEntry(
        stream.offered().withSchema(stream.schema()),
        mode.reading(),
        mode.writing(),
        stream.cursor(),
        stream.key(),
        stream.includesFiles(),
        new CatalogEntry.Generation(
            position.inAttempt() ? position.attemptFrom() : position.refreshedFrom(),
            replaced.contains(stream.id()) ? position.attemptFrom() : 0,
            runNumber));
  }

  private StreamPosition position(ConfiguredStream stream) {
    return run.state().get(stream.id()).position();
  }
}
