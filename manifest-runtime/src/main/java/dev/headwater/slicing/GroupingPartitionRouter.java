package dev.headwater.slicing;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Component(
    "Gathers another router's partitions into groups, for an API that takes many ids at once.")
record GroupingPartitionRouter(
    Location location,
    @Field("The router whose partitions are grouped. Each of its keys then holds a list.")
        PartitionRouter underlyingPartitionRouter,
    @Field("The most partitions in a group.") int groupSize,
    @Field(value = "Whether a value that came before is left out.", orElse = "true")
        boolean deduplicate)
    implements PartitionRouter {
  GroupingPartitionRouter {
    if (groupSize < 1) {
      throw Failure.config(location, "\"group_size\" must be at least 1, not " + groupSize);
    }
    PartitionValues.refuseRequestOptions(
        underlyingPartitionRouter, location, "GroupingPartitionRouter");
  }

  @Override
  public Partitions open(Context context, Map<String, @Nullable Object> state) {
    Partitions underlying = underlyingPartitionRouter.open(context, state);
    return (partitions, parentStates) -> {
      Grouping grouping = new Grouping(partitions, parentStates);
      underlying.forEach(grouping::add, grouping::hold);
      grouping.flush();
    };
  }

  @Override
  public List<PartitionRouter> routers() {
    return List.of(underlyingPartitionRouter);
  }

  @Override
  public boolean needsGlobalCursor() {
    return true;
  }

  private final class Grouping {
    private final Consumer<Slice> partitions;
    private final Consumer<Map<String, @Nullable Object>> parentStates;
    private final List<Slice> group = new ArrayList<>();
    private final Set<Map<String, @Nullable Object>> seen = new HashSet<>();
    private @Nullable Map<String, @Nullable Object> heldState;

    Grouping(Consumer<Slice> partitions, Consumer<Map<String, @Nullable Object>> parentStates) {
      this.partitions = partitions;
      this.parentStates = parentStates;
    }

    void add(Slice slice) {
      Map<String, @Nullable Object> identity = new HashMap<>(slice.partition());
      identity.remove(PartitionValues.PARENT_SLICE);
      if (!deduplicate || seen.add(identity)) {
        group.add(slice);
      }
      if (group.size() == groupSize) {
        flush();
      }
    }

    /** A parent's state must wait for the group that holds the partitions before it. */
    void hold(Map<String, @Nullable Object> parentState) {
      heldState = parentState;
      if (group.isEmpty()) {
        flush();
      }
    }

    void flush() {
      if (!group.isEmpty()) {
        partitions.accept(
            new Slice(gather(Slice::partition), Map.of(), gather(Slice::extraFields)));
        group.clear();
      }
      if (heldState != null) {
        parentStates.accept(heldState);
        heldState = null;
      }
    }

    private Map<String, @Nullable Object> gather(
        Function<Slice, Map<String, @Nullable Object>> part) {
      Map<String, @Nullable Object> lists = new LinkedHashMap<>();
      for (Slice member : group) {
        for (String key : part.apply(member).keySet()) {
          lists.computeIfAbsent(
              key, unused -> group.stream().map(slice -> part.apply(slice).get(key)).toList());
        }
      }
      return lists;
    }
  }
}
