package dev.headwater.state;

import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Run;
import dev.headwater.run.Slice;
import dev.headwater.slicing.Partitions;
import dev.headwater.value.Python;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The datetime cursor of a partitioned stream. Each partition has windows of its own. The overall
 * cursor moves only when every partition has been listed and read, and a parent's state only when
 * the partitions from before it have.
 */
final class PartitionedCursor implements Cursor {
  private static final int MAX_PARTITIONS = 10_000;
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofMinutes(1);

  private final Timeline timeline;
  private final PartitionedState saved;
  private final Partitions partitions;
  private final Run run;
  private final String stream;

  private final Map<Map<String, @Nullable Object>, Map<String, @Nullable Object>> cursors;
  private final Set<Map<String, @Nullable Object>> listed = new HashSet<>();
  private final ParentStates parents;
  private final boolean isParent;
  private volatile boolean gaveSlice;
  private boolean global;
  private boolean sawRecord;
  private @Nullable OffsetDateTime newest;
  private long startedAt;
  private @Nullable Long checkpointedAt;

  PartitionedCursor(
      Timeline timeline, PartitionedState saved, Partitions partitions, Context context) {
    this.timeline = timeline;
    this.saved = saved;
    this.partitions = partitions;
    this.run = context.run();
    this.stream = context.origin().reading();
    this.isParent = context.origin().purpose() == Origin.Purpose.PARENT;
    this.cursors = new LinkedHashMap<>(saved.cursors());
    this.global = saved.global();
    this.newest = saved.overall();
    this.parents = new ParentStates(saved.parents());
  }

  @Override
  public void forEachSlice(
      Consumer<SliceProgress> slices, Consumer<Map<String, @Nullable Object>> checkpoints) {
    synchronized (this) {
      startedAt = run.ticker().nanos();
    }
    Consumer<SliceProgress> noted =
        slice -> {
          gaveSlice = true;
          slices.accept(slice);
        };
    partitions.forEach(
        partition -> readPartition(partitionOf(partition), noted, checkpoints),
        this::noteParentState);
    synchronized (this) {
      parents.endListing();
      weighDoubts();
    }
  }

  /** A custom router may cut windows of its own. Each is then a partition, with its own cursor. */
  private static Slice partitionOf(Slice given) {
    return given.window().isEmpty()
        ? given
        : new Slice(new LinkedHashMap<>(given), Map.of(), given.extraFields());
  }

  private void readPartition(
      Slice partition,
      Consumer<SliceProgress> slices,
      Consumer<Map<String, @Nullable Object>> checkpoints) {
    Unfinished entry = begin(partition.partition());
    if (entry == null) {
      run.warnOnce("The parents of " + stream + " name a partition twice; it is read once");
      return;
    }
    entry.windows().forEachWindow(partition, slices, () -> windowFinished(entry, checkpoints));
    settle(entry);
  }

  private synchronized @Nullable Unfinished begin(Map<String, @Nullable Object> partition) {
    if (!listed.add(partition)) {
      return null;
    }
    Map<String, @Nullable Object> cursor = cursors.get(partition);
    if (cursor == null) {
      cursor = cursors.remove(legacyKey(partition));
    }
    PartitionWindows windows =
        new PartitionWindows(
            timeline, cursor == null ? saved.cursorForNewPartition(timeline) : cursor);
    if (!global) {
      cursors.put(partition, windows.state());
      if (cursors.size() > MAX_PARTITIONS) {
        run.log(
            Level.INFO,
            stream
                + " has over "
                + MAX_PARTITIONS
                + " partitions; from now on they share one cursor");
        global = true;
      }
    }
    return new Unfinished(parents.begin(), partition, windows);
  }

  /** A migrated state knows a partition only by its value, as text. */
  private static Map<String, @Nullable Object> legacyKey(Map<String, @Nullable Object> partition) {
    Map<String, @Nullable Object> key = new HashMap<>(partition);
    key.remove("parent_slice");
    key.replaceAll((field, value) -> Python.str(value));
    return key;
  }

  private synchronized void noteParentState(Map<String, @Nullable Object> state) {
    parents.note(state);
    if (!state.isEmpty()) {
      // A child may have a cursor only so that its parents' states are saved.
      timeline.doubts().expectNoValue();
    }
  }

  private synchronized void windowFinished(
      Unfinished entry, Consumer<Map<String, @Nullable Object>> checkpoints) {
    if (!global) {
      cursors.put(entry.partition(), entry.windows().state());
    }
    settle(entry);
    boolean due =
        checkpointedAt == null
            || run.ticker().since(checkpointedAt).compareTo(CHECKPOINT_INTERVAL) >= 0;
    if (due && !parents.isComplete() && !(global && !Python.truthy(parents.safe()))) {
      checkpointedAt = run.ticker().nanos();
      checkpoints.accept(state());
    }
  }

  private synchronized void settle(Unfinished entry) {
    if (!entry.windows().isDone() || !parents.finish(entry.number())) {
      return;
    }
    OffsetDateTime record = entry.windows().newestRecord();
    if (record != null) {
      sawRecord = true;
      newest = Times.later(record, newest);
    }
    if (global) {
      // Nothing is kept per partition, so that memory stays flat however many there are.
      listed.remove(entry.partition());
    } else {
      newest = Times.later(entry.windows().cursor(), newest);
    }
    weighDoubts();
  }

  private void weighDoubts() {
    if (parents.isComplete()) {
      timeline.doubts().finish();
    }
  }

  @Override
  public synchronized Map<String, @Nullable Object> state() {
    boolean advance = parents.isComplete() && sawRecord;
    long seconds =
        advance ? run.ticker().since(startedAt).toSeconds() + 1 : saved.lookbackSeconds();
    // As in Airbyte's runtime, a parent that had nothing to read leaves its own parents' state
    // alone.
    Map<String, @Nullable Object> above = isParent && !gaveSlice ? saved.parents() : parents.safe();
    return new PartitionedState(global, cursors, advance ? newest : saved.overall(), seconds, above)
        .write(timeline);
  }

  private record Unfinished(
      long number, Map<String, @Nullable Object> partition, PartitionWindows windows) {}
}
