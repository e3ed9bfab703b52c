package dev.headwater.custom;

import static dev.headwater.custom.PluginCalls.CLASS_NAME;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.PluginInstance;
import dev.headwater.records.Records;
import dev.headwater.records.Transformation;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Slice;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.slicing.Partitions;
import dev.headwater.spi.Component.Generator;
import dev.headwater.streams.Retriever;
import dev.headwater.streams.SchemaLoader;
import dev.headwater.streams.SliceReader;
import dev.headwater.streams.StreamSettings;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The custom components that make their own requests. */
final class CustomFetchers {
  private CustomFetchers() {}

  @Component("Has custom code fetch the records of each slice.")
  record CustomRetriever(
      @Field(CLASS_NAME) PluginInstance<Generator> className,
      @Override @Field("Splits the stream by a list or by parent records.")
          @Nullable PartitionRouter partitionRouter)
      implements Retriever {
    @Override
    public SliceReader open(Context context, StreamSettings settings) {
      return (sliced, progress, sink) -> {
        sink.beforeRequest();
        Records generated = records -> generate(className, sliced, records);
        Transformation.applyAll(settings.transformations(), generated, sliced)
            .where(settings.inRangeOf(progress))
            .drainTo(sink::accept);
      };
    }
  }

  @Component("Has custom code list the partitions, which templates see as stream_partition.")
  record CustomPartitionRouter(@Field(CLASS_NAME) PluginInstance<Generator> className)
      implements PartitionRouter {
    @Override
    public Partitions open(Context context, Map<String, @Nullable Object> state) {
      return (partitions, parentStates) ->
          generate(
              className,
              context.forPurpose(Origin.Purpose.LOOKUP),
              partition -> partitions.accept(new Slice(partition, Map.of(), Map.of())));
    }
  }

  @Component("Has custom code give the schema.")
  record CustomSchemaLoader(@Field(CLASS_NAME) PluginInstance<Generator> className)
      implements SchemaLoader {
    @Override
    public Map<String, @Nullable Object> load(Context context) {
      List<Map<String, @Nullable Object>> schemas = new ArrayList<>();
      generate(className, context.forPurpose(Origin.Purpose.LOOKUP), schemas::add);
      if (schemas.size() != 1) {
        throw className.failure("must give one schema, not " + schemas.size());
      }
      return schemas.get(0);
    }
  }

  private static void generate(
      PluginInstance<Generator> plugin,
      Context context,
      Consumer<Map<String, @Nullable Object>> sink) {
    try (PluginHttp http = new PluginHttp(plugin, context)) {
      PluginCalls.stream(
          plugin,
          (generator, objects) ->
              generator.generate(
                  PluginCalls.context(plugin, context.scope()), http, objects::accept),
          value -> {
            Map<String, @Nullable Object> object = Values.asObject(value);
            if (object == null) {
              throw plugin.failure("gave null in place of an object");
            }
            sink.accept(object);
          });
    }
  }
}
