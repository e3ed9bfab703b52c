package dev.headwater.engine;

import dev.headwater.document.Node;
import dev.headwater.engine.ReadScheduler.LimitReached;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.run.Context;
import dev.headwater.run.Limit;
import dev.headwater.streams.OpenStream;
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

  /** Throws if the overrides belong to the platform, or could outlast the check. */
  default void verifyOverrides(Manifest manifest) {
    for (String key : configOverrides().keySet()) {
      if (key.startsWith("__airbyte")) {
        throw Failure.system(
            location(),
            "\"config_overrides\" may not set " + key + ", which belongs to the platform");
      }
    }
    if (!configOverrides().isEmpty()) {
      manifest.streamDefinitions().forEach(this::refuseUpdaters);
    }
  }

  private void refuseUpdaters(Node stream) {
    for (Node node : stream.distinctNodes("schema_loader")) {
      if (node.get("refresh_token_updater") instanceof Node.Mapping updater) {
        throw Failure.system(
            location(),
            "\"config_overrides\" cannot be used beside the refresh_token_updater on line %s, which would save them into the user's config; remove one of the two"
                .formatted(updater.location().line()));
      }
    }
  }

  /** Reads the first slice as far as its first record, and throws if that fails. */
  static void readFirstRecord(Stream stream, Context context) {
    OpenStream open = stream.open(context.forStream(stream.name()), Map.of());
    LimitReached enough = new LimitReached(new Limit(Limit.Kind.RECORDS, 1));
    try {
      open.cursor()
          .forEachSlice(
              progress -> {
                open.read(
                    progress,
                    record -> {
                      throw enough;
                    });
                throw enough;
              },
              unused -> {});
    } catch (LimitReached reached) {
      context.run().doubts().settleSample(stream.name());
      return;
    }
    throw Failure.config(
        null,
        "the stream " + stream.name() + " cannot be tried: it has no partition or window to read");
  }
}
