package dev.headwater.state;

import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.slicing.Partitions;
import dev.headwater.time.Ticker;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tokens that a stream's partitions have reached. A stream without a router has one. */
final class PartitionTokens implements Cursor {
  private static final long VERSION = 1;
  private static final String PARENTS = "parent_state";
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofMinutes(1);

  private final TokenCursor spec;
  private final Context context;
  private final Partitions partitions;
  private final Map<Map<String, @Nullable Object>, Object> saved;
  private final Map<Map<String, @Nullable Object>, Object> reached;
  private final ParentStates parents;
  private long checkpointedAt;

  PartitionTokens(
      TokenCursor spec,
      Context context,
      @Nullable PartitionRouter router,
      Map<String, @Nullable Object> state) {
    this.spec = spec;
    this.context = context;
    saved = read(state);
    reached = new LinkedHashMap<>(saved);
    parents = new ParentStates(saved.isEmpty() ? null : Values.asObject(state.get(PARENTS)));
    Context.Dependent dependent = CursorDoubts.isStateSaved(context) ? this::childEnd : null;
    partitions =
        router == null
            ? Partitions.WHOLE_STREAM
            : router.open(
                context.withDependent(dependent), Values.objectOf(PARENTS, parents.safe()));
    checkpointedAt = context.run().ticker().nanos();
  }

  /** The state of another kind of cursor holds no token, so the read starts at the beginning. */
  private static Map<Map<String, @Nullable Object>, Object> read(
      Map<String, @Nullable Object> state) {
    List<@Nullable Object> entries = new ArrayList<>(Values.listOrEmpty(state.get("states")));
    entries.add(state);
    Map<Map<String, @Nullable Object>, Object> tokens = new LinkedHashMap<>();
    for (Object item : entries) {
      Map<String, @Nullable Object> entry = Values.objectOrEmpty(item);
      Object token = entry.get(TokenCursor.KEY);
      if (token != null) {
        tokens.put(Values.objectOrEmpty(entry.get("partition")), token);
      }
    }
    Object version = state.getOrDefault("version", VERSION);
    if (!tokens.isEmpty() && !Python.equal(version, VERSION)) {
      throw new InvalidState(
          "its version, " + Python.repr(version) + ", is unknown to this release");
    }
    return tokens;
  }

  @Override
  public void forEachSlice(
      Consumer<SliceProgress> slices, Consumer<Map<String, @Nullable Object>> checkpoints) {
    partitions.forEach(slice -> slices.accept(begin(slice, checkpoints)), this::noteParentState);
    synchronized (this) {
      parents.endListing();
    }
  }

  private synchronized SliceProgress begin(
      Slice slice, Consumer<Map<String, @Nullable Object>> checkpoints) {
    Map<String, @Nullable Object> partition = slice.partition();
    return new TokenProgress(
        spec,
        context,
        slice,
        saved.get(partition),
        new Partition(partition, parents.begin(), checkpoints));
  }

  private synchronized void noteParentState(Map<String, @Nullable Object> state) {
    parents.note(state);
  }

  private @Nullable OffsetDateTime childEnd() {
    Context.Dependent child = context.dependent();
    return child == null ? null : child.end();
  }

  @Override
  public synchronized Map<String, @Nullable Object> state() {
    Map<String, @Nullable Object> state = Values.objectOf("version", VERSION);
    List<Map<String, @Nullable Object>> entries = new ArrayList<>();
    reached.forEach(
        (partition, token) -> {
          if (partition.isEmpty()) {
            state.put(TokenCursor.KEY, token);
          } else {
            Map<String, @Nullable Object> entry = Values.objectOf("partition", partition);
            entry.put(TokenCursor.KEY, token);
            entries.add(entry);
          }
        });
    if (!entries.isEmpty()) {
      state.put("states", entries);
    }
    if (Python.truthy(parents.safe())) {
      state.put(PARENTS, parents.safe());
    }
    return state;
  }

  /** One partition's entry in the state. */
  final class Partition {
    private final Map<String, @Nullable Object> key;
    private final long number;
    private final Consumer<Map<String, @Nullable Object>> checkpoints;

    private Partition(
        Map<String, @Nullable Object> key,
        long number,
        Consumer<Map<String, @Nullable Object>> checkpoints) {
      this.key = key;
      this.number = number;
      this.checkpoints = checkpoints;
    }

    void reach(Object token) {
      // A child whose read ends before now must visit these parents again for its later records.
      if (childEnd() == null) {
        synchronized (PartitionTokens.this) {
          reached.put(key, token);
        }
      }
    }

    /** A state lists every partition, so one after each would grow with their square. */
    void checkpoint() {
      Ticker ticker = context.run().ticker();
      synchronized (PartitionTokens.this) {
        if (key.isEmpty() || ticker.since(checkpointedAt).compareTo(CHECKPOINT_INTERVAL) >= 0) {
          checkpointedAt = ticker.nanos();
          checkpoints.accept(state());
        }
      }
    }

    void finish() {
      synchronized (PartitionTokens.this) {
        parents.finish(number);
      }
      // Without partitions, the final state follows at once.
      if (!key.isEmpty()) {
        checkpoint();
      }
    }
  }
}
