package dev.headwater.sync.destination;

import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.source.Sink;
import java.util.List;

/** Takes one run's records. The source feeds it on other threads, and the run's thread commits. */
public interface Destination extends AutoCloseable {
  Sink sink();

  /** The source will send nothing more, for whatever reason. */
  void sourceEnded();

  /** Commits what arrives until the source has ended. What it throws ends the run. */
  void commitAll();

  /** The streams that were read well, but lost to another's failure. They can be sent alone. */
  default List<ConfiguredStream> toRepeat() {
    return List.of();
  }

  /** Drops whatever is not committed. */
  @Override
  void close();
}
