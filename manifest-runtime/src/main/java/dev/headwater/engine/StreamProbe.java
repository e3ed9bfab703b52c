package dev.headwater.engine;

import dev.headwater.failure.Failure;
import dev.headwater.run.Context;
import dev.headwater.streams.OpenStream;
import dev.headwater.streams.Stream;
import java.util.Map;

/** Tries a stream with as few requests as it takes. */
final class StreamProbe {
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
                      throw new Reached();
                    });
                throw new Reached();
              },
              unused -> {});
    } catch (Reached reached) {
      return;
    }
    throw Failure.config(
        null,
        "the stream " + stream.name() + " cannot be tried: it has no partition or window to read");
  }

  private static final class Reached extends RuntimeException {
    Reached() {
      super(null, null, false, false);
    }
  }
}
