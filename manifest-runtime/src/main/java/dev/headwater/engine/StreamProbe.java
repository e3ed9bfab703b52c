package dev.headwater.engine;

import dev.headwater.engine.ReadScheduler.LimitReached;
import dev.headwater.failure.Failure;
import dev.headwater.run.Context;
import dev.headwater.streams.OpenStream;
import dev.headwater.streams.Stream;
import java.util.Map;

/** Tries a stream with as few requests as it takes. */
final class StreamProbe {
  private static final String LIMIT = "one record";

  private StreamProbe() {}

  /** Reads the first slice as far as its first record, and throws if that fails. */
  static void readFirstRecord(Stream stream, Context context) {
    OpenStream open = stream.open(context.forStream(stream.name()), Map.of());
    try {
      open.cursor()
          .forEachSlice(
              progress -> {
                open.read(
                    progress,
                    record -> {
                      throw new LimitReached(LIMIT);
                    });
                throw new LimitReached(LIMIT);
              },
              unused -> {});
    } catch (LimitReached reached) {
      return;
    }
    throw Failure.config(
        null,
        "the stream " + stream.name() + " cannot be tried: it has no partition or window to read");
  }
}
