package dev.headwater.engine;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.streams.Stream;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Tests a config by reading the first record of some streams.")
record CheckStream(
    @Override Location location,
    @Field(value = "The streams to try. By default the first.", orElse = "[]")
        List<String> streamNames,
    @Field(value = "The generated streams to try as well.", orElse = "[]")
        List<DynamicStreamCheckConfig> dynamicStreamsCheckConfigs,
    @Override @Field(value = "Config values that apply during the check only.", orElse = "{}")
        Map<String, @Nullable Object> configOverrides)
    implements Check {
  private static final String PLATFORM_CHOICE = "__airbyte_check_stream_names";

  @Override
  public List<Stream> streamsToTry(ManifestStreams streams) {
    List<String> names =
        Values.listOrEmpty(streams.context().run().config().get(PLATFORM_CHOICE)).stream()
            .map(Python::str)
            .toList();
    if (names.isEmpty()) {
      names =
          streamNames.isEmpty() && dynamicStreamsCheckConfigs.isEmpty()
              ? streams.names().stream().limit(1).toList()
              : streamNames;
    }
    List<String> all = new ArrayList<>(names);
    dynamicStreamsCheckConfigs.forEach(dynamic -> all.addAll(dynamic.namesIn(streams)));
    return all.stream().map(name -> streams.require(name, location)).toList();
  }

  @Component("Has a check try the streams that one dynamic stream generates.")
  record DynamicStreamCheckConfig(
      Location location,
      @Field("The dynamic stream's name.") String dynamicStreamName,
      @Field("How many of its streams to try. By default all.") @Nullable Integer streamCount) {
    DynamicStreamCheckConfig {
      if (streamCount != null && streamCount < 1) {
        throw Failure.config(location, "\"stream_count\" must be at least 1, not " + streamCount);
      }
    }

    List<String> namesIn(ManifestStreams streams) {
      List<String> names = streams.generatedBy(dynamicStreamName, location);
      return streamCount == null ? names : names.stream().limit(streamCount).toList();
    }
  }
}
