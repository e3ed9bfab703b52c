package dev.headwater.slicing;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Component("Joins the partitions of several routers, and reads each distinct value once.")
record UnionPartitionRouter(
    Location location,
    @Field("The key that all of the routers put their value under.") Template partitionField,
    @Field("The routers. Their other keys move to stream_slice.extra_fields.")
        List<PartitionRouter> partitionRouters)
    implements PartitionRouter {
  UnionPartitionRouter {
    for (PartitionRouter router : partitionRouters) {
      PartitionValues.refuseRequestOptions(router, location, "UnionPartitionRouter");
    }
  }

  @Override
  public Partitions open(Context context, Map<String, @Nullable Object> state) {
    String field = partitionField.text(context.scope());
    List<Partitions> members = new ArrayList<>();
    for (PartitionRouter router : partitionRouters) {
      List<String> fields = router.fields(context.scope());
      if (!fields.stream().allMatch(field::equals)) {
        throw Failure.config(
            location,
            "every router in this union must use the key \""
                + field
                + "\", but one uses "
                + fields);
      }
      members.add(router.open(context, state));
    }
    return (partitions, parentStates) -> {
      Set<@Nullable Object> seen = new HashSet<>();
      // Parents that a later router reads keep their saved state until then.
      Map<String, @Nullable Object> states =
          new LinkedHashMap<>(Values.objectOrEmpty(state.get("parent_state")));
      parentStates.accept(new LinkedHashMap<>(states));
      for (Partitions member : members) {
        member.forEach(
            slice -> {
              if (seen.add(slice.get(field))) {
                partitions.accept(narrowed(slice, field));
              }
            },
            parentState -> {
              states.putAll(parentState);
              parentStates.accept(new LinkedHashMap<>(states));
            });
      }
    };
  }

  private static Slice narrowed(Slice slice, String field) {
    Map<String, @Nullable Object> extras = new LinkedHashMap<>(slice.partition());
    Object value = extras.remove(field);
    slice.extraFields().forEach(extras::putIfAbsent);
    return new Slice(Values.objectOf(field, value), Map.of(), extras);
  }

  @Override
  public List<PartitionRouter> routers() {
    return partitionRouters;
  }

  @Override
  public List<String> fields(Scope scope) {
    return List.of(partitionField.text(scope));
  }
}
