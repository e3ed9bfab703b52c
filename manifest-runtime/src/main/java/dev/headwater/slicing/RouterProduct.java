package dev.headwater.slicing;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Field;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Routers given as a list. Where two use one key, the earlier wins. Parents' state is not kept. */
record RouterProduct(
    Location location,
    @Override
        @Field(
            value = "Reads the stream once for each combination of these routers' partitions.",
            shorthand = true)
        List<PartitionRouter> routers)
    implements PartitionRouter {
  RouterProduct {
    if (routers.isEmpty()) {
      throw Failure.config(location, "a list of routers needs at least one");
    }
  }

  @Override
  public Partitions open(Context context, Map<String, @Nullable Object> state) {
    List<Partitions> factors = routers.stream().map(router -> router.open(context, state)).toList();
    return (partitions, parentStates) -> {
      // Only the first router is streamed. The others are needed again for each of its partitions.
      List<List<Slice>> rest = new ArrayList<>();
      for (Partitions factor : factors.subList(1, factors.size())) {
        List<Slice> slices = new ArrayList<>();
        factor.forEach(slices::add, unused -> {});
        rest.add(slices);
      }
      factors.get(0).forEach(first -> combine(first, rest, partitions), unused -> {});
    };
  }

  private static void combine(Slice start, List<List<Slice>> rest, Consumer<Slice> partitions) {
    if (rest.isEmpty()) {
      partitions.accept(start);
      return;
    }
    for (Slice next : rest.get(0)) {
      Map<String, @Nullable Object> partition = new LinkedHashMap<>(next.partition());
      partition.putAll(start.partition());
      Map<String, @Nullable Object> extras = new LinkedHashMap<>(next.extraFields());
      extras.putAll(start.extraFields());
      Slice windowed = start.window().isEmpty() ? next : start;
      combine(
          new Slice(partition, windowed.window(), extras),
          rest.subList(1, rest.size()),
          partitions);
    }
  }

  @Override
  public void addTo(RequestParts parts, Slice slice, Scope scope) {
    for (PartitionRouter router : routers) {
      RequestParts own = new RequestParts();
      router.addTo(own, slice, scope);
      parts.fillFrom(own);
    }
  }
}
