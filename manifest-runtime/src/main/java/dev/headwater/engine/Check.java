package dev.headwater.engine;

import dev.headwater.failure.Location;
import dev.headwater.streams.Stream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A test of whether a config works. */
interface Check {
  List<Class<?>> COMPONENTS = List.of(CheckStream.class, CheckDynamicStream.class);

  Location location();

  /** Config values that apply during the check only. */
  Map<String, @Nullable Object> configOverrides();

  /** The streams to try. Throws if the manifest names one that it lacks. */
  List<Stream> streamsToTry(ManifestStreams streams);
}
