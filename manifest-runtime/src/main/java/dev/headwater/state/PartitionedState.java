package dev.headwater.state;

import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The saved form of a partitioned stream's state, in the shape that Airbyte's runtime uses.
 *
 * @param global whether only the overall cursor is kept
 * @param cursors each partition's cursor, by the partition
 * @param overall the newest cursor as of the last complete read. New partitions start there
 * @param lookbackSeconds how long that read took: a partition read early in it may have changed
 *     since
 */
record PartitionedState(
    boolean global,
    Map<Map<String, @Nullable Object>, Map<String, @Nullable Object>> cursors,
    @Nullable OffsetDateTime overall,
    long lookbackSeconds,
    @Nullable Map<String, @Nullable Object> parents) {
  static PartitionedState read(
      Map<String, @Nullable Object> state, boolean globalByManifest, Timeline timeline) {
    Map<String, @Nullable Object> parents = Values.asObject(state.get("parent_state"));
    parents = parents == null || parents.isEmpty() ? null : parents;
    if (!state.containsKey("states") && !state.containsKey("state")) {
      return new PartitionedState(globalByManifest, Map.of(), timeline.savedIn(state), 0, parents);
    }
    Map<Map<String, @Nullable Object>, Map<String, @Nullable Object>> cursors =
        new LinkedHashMap<>();
    for (Object item : Values.listOrEmpty(state.get("states"))) {
      Map<String, @Nullable Object> partition =
          Values.asObject(Values.objectOrEmpty(item).get("partition"));
      Map<String, @Nullable Object> cursor =
          Values.asObject(Values.objectOrEmpty(item).get("cursor"));
      if (partition == null || cursor == null) {
        throw new InvalidState(
            "each item of \"states\" must have a \"partition\" and a \"cursor\" object");
      }
      cursors.put(partition, new PartitionWindows(timeline, cursor).state());
    }
    BigDecimal lookback = Values.exactNumber(state.get("lookback_window"));
    return new PartitionedState(
        Python.truthy(state.get("use_global_cursor")),
        cursors,
        timeline.savedIn(Values.objectOrEmpty(state.get("state"))),
        lookback == null ? 0 : Math.max(0, (int) Math.ceil(lookback.doubleValue())),
        parents);
  }

  /** The cursor that a partition with none of its own starts from. */
  Map<String, @Nullable Object> cursorForNewPartition(Timeline timeline) {
    return overall == null
        ? Map.of()
        : Map.of(timeline.field(), timeline.print(overall.minusSeconds(lookbackSeconds)));
  }

  Map<String, @Nullable Object> write(Timeline timeline) {
    Map<String, @Nullable Object> state = Values.objectOf("use_global_cursor", global);
    if (!global) {
      List<Map<String, @Nullable Object>> states = new ArrayList<>();
      cursors.forEach(
          (partition, cursor) -> {
            Map<String, @Nullable Object> item = Values.objectOf("partition", partition);
            item.put("cursor", cursor);
            states.add(item);
          });
      state.put("states", states);
    }
    if (overall != null) {
      state.put("state", Map.of(timeline.field(), timeline.print(overall)));
    }
    state.put("lookback_window", lookbackSeconds);
    if (parents != null) {
      state.put("parent_state", parents);
    }
    return state;
  }
}
