package dev.headwater.custom.python;

import dev.headwater.document.Node;
import dev.headwater.manifest.BindingSite;
import dev.headwater.manifest.Field;
import dev.headwater.python.Callback;
import dev.headwater.python.Payload;
import dev.headwater.python.PythonObject;
import dev.headwater.python.Slices;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Slice;
import dev.headwater.slicing.ParentStream;
import dev.headwater.slicing.ParentStreamConfig;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.slicing.Partitions;
import dev.headwater.template.Scope;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Has Python list the partitions. The streams among its fields are read by the engine. */
final class PythonRouter implements PartitionRouter {
  private static final Set<String> STREAM_TYPES =
      Set.of("DeclarativeStream", "StateDelegatingStream");

  private final PythonObject python;
  private final List<ParentStreamConfig> configs;
  private final Map<String, ParentStream> streamFields = new LinkedHashMap<>();
  private volatile boolean hasOwnOptions;

  PythonRouter(PythonObject python) {
    this.python = python;
    configs = python.builtIn(Fields.class, "").parentStreamConfigs();
    BindingSite site = python.definition().site();
    ((Node.Mapping) site.node())
        .entries()
        .forEach(
            (field, node) -> {
              if (node.get("type") instanceof Node.Scalar type
                  && STREAM_TYPES.contains(String.valueOf(type.value()))) {
                streamFields.put(field, (ParentStream) site.at(node).bind(ParentStream.class));
              }
            });
  }

  @Override
  public Partitions open(Context context, Map<String, @Nullable Object> state) {
    List<ParentReader> readers = new ArrayList<>();
    for (ParentStreamConfig config : configs) {
      readers.add(new ParentReader(config.stream(), () -> config.open(context, state)));
    }
    for (ParentStream stream : streamFields.values()) {
      Context own = context.forParent(stream.name()).withDependent(null);
      readers.add(new ParentReader(stream, () -> stream.open(own, Map.of())));
    }
    return (partitions, parentStates) -> {
      configs.forEach(config -> config.checkDependency(context));
      try {
        // A router may read all its parents before it gives a partition, so only its last state is
        // known to lie behind the partitions that it has given.
        Map<String, @Nullable Object> last = list(context, state, readers, partitions);
        if (last != null) {
          parentStates.accept(last);
        }
      } finally {
        readers.forEach(ParentReader::close);
      }
    };
  }

  private @Nullable Map<String, @Nullable Object> list(
      Context context,
      Map<String, @Nullable Object> state,
      List<ParentReader> readers,
      Consumer<Slice> partitions) {
    Map<String, @Nullable Object> arguments = Values.objectOf("state", state);
    arguments.put("stream", context.origin().reading());
    arguments.put("parents", readers.stream().map(ParentReader::describe).toList());
    arguments.put("stream_fields", List.copyOf(streamFields.keySet()));
    Function<Payload, ParentReader> reader =
        asked -> readers.get(Integer.parseInt(String.valueOf(asked.object().get("parent"))));
    Map<String, Callback> callbacks =
        Map.of(
            "own_options",
            (unused, asked) -> {
              hasOwnOptions = true;
              return Payload.NONE;
            },
            "batch",
            (unused, asked) -> {
              asked.list().forEach(slice -> partitions.accept(Slices.fromValue(slice)));
              return Payload.NONE;
            },
            "list_slices",
            (unused, asked) -> Payload.of(reader.apply(asked).listSlices()),
            "read_slice",
            (unused, asked) -> {
              Slice slice = Slices.fromValue(asked.object().get("slice"));
              return Payload.of(reader.apply(asked).readSlice(asked.object().get("handle"), slice));
            },
            "next",
            (unused, asked) -> Payload.of(reader.apply(asked).next(asked.object().get("handle"))));
    Context lookup = context.forPurpose(Origin.Purpose.LOOKUP);
    return Values.asObject(
        python.call(lookup, "routers.list_partitions", Payload.of(arguments), callbacks).value());
  }

  @Override
  public void addTo(RequestParts parts, Slice slice, Scope scope) {
    if (hasOwnOptions) {
      SliceOptions.addTo(parts, python, slice, scope);
    } else {
      ParentStreamConfig.addAllTo(configs, parts, slice, scope);
    }
  }

  @Override
  public boolean hasRequestOptions() {
    return configs.stream().anyMatch(config -> config.requestOption() != null);
  }

  @Override
  public List<ParentStream> parents() {
    List<ParentStream> parents = new ArrayList<>(streamFields.values());
    configs.forEach(config -> parents.add(config.stream()));
    return parents;
  }

  /** As in Airbyte's runtime, the first parent's field is taken to be the partitions' key. */
  @Override
  public List<String> fields(Scope scope) {
    return configs.stream().limit(1).map(config -> config.partitionField().text(scope)).toList();
  }

  /** These are the fields of a GroupingPartitionRouter, whose groups differ from read to read. */
  @Override
  public boolean needsGlobalCursor() {
    BindingSite site = python.definition().site();
    return site.valueOf("underlying_partition_router") != null
        && site.valueOf("group_size") != null;
  }

  private record Fields(
      @Field(value = "The parents.", orElse = "[]") List<ParentStreamConfig> parentStreamConfigs) {}
}
