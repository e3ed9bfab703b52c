package dev.headwater.engine;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
