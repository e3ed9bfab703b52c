package dev.headwater.slicing;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Reads the stream once for each record of its parent streams.")
record SubstreamPartitionRouter(
    Location location,
    @Field("The parents, which are read one after another.")
        List<ParentStreamConfig> parentStreamConfigs)
    implements PartitionRouter {
  SubstreamPartitionRouter {
    if (parentStreamConfigs.isEmpty()) {
      throw Failure.config(location, "\"parent_stream_configs\" needs at least one parent");
    }
  }

  @Override
  public Partitions open(Context context, Map<String, @Nullable Object> state) {
    List<ParentStream.Reading> readings =
        parentStreamConfigs.stream().map(parent -> parent.open(context, state)).toList();
    return (partitions, parentStates) -> {
      parentStreamConfigs.forEach(parent -> parent.checkDependency(context));
      Map<String, @Nullable Object> states = new LinkedHashMap<>();
      for (int i = 0; i < readings.size(); i++) {
        if (parentStreamConfigs.get(i).incrementalDependency()) {
          states.put(parentStreamConfigs.get(i).stream().name(), readings.get(i).state());
        }
      }
      parentStates.accept(new LinkedHashMap<>(states));
      for (int i = 0; i < readings.size(); i++) {
        ParentStreamConfig parent = parentStreamConfigs.get(i);
        readings
            .get(i)
            .read(
                parent.partitioner(context, partitions),
                checkpoint -> {
                  if (parent.incrementalDependency()) {
                    states.put(parent.stream().name(), checkpoint);
                    parentStates.accept(new LinkedHashMap<>(states));
                  }
                });
      }
    };
  }

  @Override
  public void addTo(RequestParts parts, Slice slice, Scope scope) {
    ParentStreamConfig.addAllTo(parentStreamConfigs, parts, slice, scope);
  }

  @Override
  public boolean hasRequestOptions() {
    return parentStreamConfigs.stream().anyMatch(parent -> parent.requestOption() != null);
  }

  @Override
  public List<ParentStream> parents() {
    return parentStreamConfigs.stream().map(ParentStreamConfig::stream).toList();
  }

  @Override
  public List<String> fields(Scope scope) {
    return parentStreamConfigs.stream().map(parent -> parent.partitionField().text(scope)).toList();
  }

  @Override
  public boolean embedsFirstPage() {
    return parentStreamConfigs.stream().anyMatch(parent -> !parent.lazyReadPointer().isEmpty());
  }
}
