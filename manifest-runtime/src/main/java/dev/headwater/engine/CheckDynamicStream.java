package dev.headwater.engine;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.streams.Stream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Component("Tests a config by listing the streams and reading the first record of the first few.")
record CheckDynamicStream(
    @Override Location location,
    @Field("How many streams to try. Those under streams come before the generated ones.")
        int streamCount,
    @Field(
            value = "Whether to read at all. Otherwise it is enough that there are streams.",
            orElse = "true")
        boolean useCheckAvailability,
    @Override @Field(value = "Config values that apply during the check only.", orElse = "{}")
        Map<String, @Nullable Object> configOverrides)
    implements Check {
  @Override
  public List<Stream> streamsToTry(ManifestStreams streams) {
    return streams.names().stream()
        .limit(useCheckAvailability ? Math.max(0, streamCount) : 0)
        .map(name -> streams.require(name, location))
        .toList();
  }
}
