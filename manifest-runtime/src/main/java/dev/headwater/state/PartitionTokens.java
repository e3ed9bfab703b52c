package dev.headwater.state;

import dev.headwater.run.Context;
import dev.headwater.slicing.Partitions;
import dev.headwater.time.Ticker;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tokens that a stream's partitions have reached. A stream without a router has one. */
final class PartitionTokens implements Cursor {
  private static final long VERSION = 1;
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofMinutes(1);

  private final TokenCursor spec;
  private final Context context;
  private final Partitions partitions;
  private final Map<Map<String, @Nullable Object>, Object> saved;
  private final Map<Map<String, @Nullable Object>, Object> reached;
  private long checkpointedAt;

  PartitionTokens(
      TokenCursor spec,
      Context context,
      Partitions partitions,
      Map<String, @Nullable Object> state) {
    this.spec = spec;
    this.context = context;
    this.partitions = partitions;
    saved = read(state);
    reached = new LinkedHashMap<>(saved);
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
    partitions.forEach(
        slice -> {
          Map<String, @Nullable Object> partition = slice.partition();
          slices.accept(
              new TokenProgress(
                  spec,
                  context,
                  slice,
                  saved.get(partition),
                  token -> reach(partition, token),
                  () -> checkpoint(partition, checkpoints)));
        },
        unused -> {});
  }

  private synchronized void reach(Map<String, @Nullable Object> partition, Object token) {
    // A child whose read ends before now must visit these parents again for its later records.
    Context.Dependent child = context.dependent();
    if (child == null || child.end() == null) {
      reached.put(partition, token);
    }
  }

  /** A state lists every partition, so one after each would grow with their square. */
  private synchronized void checkpoint(
      Map<String, @Nullable Object> partition,
      Consumer<Map<String, @Nullable Object>> checkpoints) {
    Ticker ticker = context.run().ticker();
    if (partition.isEmpty() || ticker.since(checkpointedAt).compareTo(CHECKPOINT_INTERVAL) >= 0) {
      checkpointedAt = ticker.nanos();
      checkpoints.accept(state());
    }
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
    return state;
  }
}
