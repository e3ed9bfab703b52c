package dev.headwater.sync.destination;

import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.source.Sink;
import java.util.List;

/** Takes one read's records. The source feeds it on other threads, and the run's thread commits. */
public interface DestinationWriter extends AutoCloseable {
  Sink sink();

  /** The source will send nothing more, for whatever reason. */
  void sourceEnded();

  /**
   * Passes what arrives to {@link WriteContext#commit} until the source has ended, and marks each
   * stream that it completes in the progress. What it throws ends the run. A cancelled run
   * interrupts it.
   */
  void commitAll();

  /** The streams that were read well, but lost to another's failure. They can be sent alone. */
  default List<ConfiguredStream> toRepeat() {
    return List.of();
  }

  /** Drops whatever is not committed. */
  @Override
  void close();
}
