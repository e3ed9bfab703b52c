package dev.headwater.sync.source;

import dev.headwater.sync.catalog.Checkpoint;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.OfferedStream;
import dev.headwater.sync.catalog.StreamId;
import java.util.List;

/** An Airbyte source with its config, for one run. A rotated config is saved as it arrives. */
public interface Source extends AutoCloseable {
  List<OfferedStream> discover();

  /** Reads to the end. It reports what fails to the run's progress, or throws it. */
  void read(List<ConfiguredStream> streams, Checkpoint saved, Sink sink);

  /**
   * Whether a resumed read of the stream repeats no record, unless it says that it started over.
   */
  boolean resumesExactly(ConfiguredStream stream);

  /** The datetime formats of a discovered stream's cursor; empty if the source does not say. */
  default List<String> cursorFormats(StreamId stream) {
    return List.of();
  }

  /** Hides the config's secrets. */
  String mask(String text);

  /** Also stops a read that another thread is in, once that thread has been interrupted. */
  @Override
  void close();
}
