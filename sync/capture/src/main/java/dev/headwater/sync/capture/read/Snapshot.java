package dev.headwater.sync.capture.read;

import dev.headwater.run.Threads;
import dev.headwater.sync.capture.database.KeyRange;
import dev.headwater.sync.capture.database.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads tables in ranges of their keys, several at once. A state can follow each round. */
final class Snapshot implements AutoCloseable {
  private static final int MAX_RANGES_IN_ROUND = 64;

  private final ReadContext context;
  private final Records records;
  private final ExecutorService readers;

  Snapshot(ReadContext context, Records records) {
    this.context = context;
    this.records = records;
    this.readers =
        Executors.newFixedThreadPool(
            context.settings().parallelReads(), Threads.daemons("headwater-snapshot"));
  }

  /** Reads the next ranges of these tables, and returns the tables that have none left. */
  List<TableState> readRound(List<TableState> tables) {
    List<Future<?>> reads = new ArrayList<>();
    List<TableState> finished = new ArrayList<>();
    int fullRanges = 2 * context.settings().parallelReads();
    Iterator<TableState> waiting = tables.iterator();
    TableState state = waiting.next();
    while (fullRanges > 0 && reads.size() < MAX_RANGES_IN_ROUND) {
      Table table = state.table();
      List<String> after = state.snapshotAfter();
      List<String> upTo = context.database().keyAfter(table, after, context.settings().chunkRows());
      Consumer<Map<String, @Nullable Object>> rows = records.ofSnapshot(state);
      context.progress().of(table.id()).nowDoing("taking a snapshot");
      reads.add(
          readers.submit(() -> context.database().read(table, new KeyRange(after, upTo), rows)));
      if (upTo != null) {
        state.snapshotReached(upTo);
        fullRanges--;
      } else {
        finished.add(state);
        if (!waiting.hasNext()) {
          break;
        }
        state = waiting.next();
      }
    }
    reads.forEach(Threads::resultOf);
    return finished;
  }

  @Override
  public void close() {
    readers.shutdownNow();
  }
}
