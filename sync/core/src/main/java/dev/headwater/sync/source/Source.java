package dev.headwater.sync.source;

import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.store.ConfigDigest;
import dev.headwater.time.DatetimeFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one run's records come from. A rotated config is saved as it arrives. */
public interface Source extends AutoCloseable {
  List<OfferedStream> discover();

  /**
   * Reports or throws what would stop a read of these streams, and changes nothing. It is asked
   * before their plan is applied, and in a dry run.
   */
  default void verify(List<ConfiguredStream> streams, @Nullable Object sharedState) {}

  /** Reads to the end. It reports what fails to the run's progress, or throws it. */
  void read(List<ConfiguredStream> streams, Checkpoint saved, Sink sink);

  /**
   * The checkpoint is durable, with every record that it covers, so the source will not be asked
   * for those again. Checkpoints arrive in the order of their commits, on another thread than
   * {@link #read}, and possibly after it has returned. One that is not saved never arrives.
   */
  default void acknowledge(Checkpoint checkpoint) {}

  /**
   * Whether an incremental read of this discovered stream comes from a database's log. Such streams
   * are shown together, and only at states where they are settled. One that has no state gets a
   * snapshot of its own, wherever the shared position stands.
   */
  default boolean readsLog(StreamId stream) {
    return false;
  }

  /**
   * Whether the last read returned early, to go on from the last commit once its streams have been
   * discovered and planned again.
   */
  default boolean needsNewPlan() {
    return false;
  }

  /** Gives up what a server holds for the shared position, such as a replication slot. */
  default void release(@Nullable Object sharedState) {}

  /**
   * Whether a resumed read of the stream repeats no record, unless it says that it started over.
   */
  default boolean resumesExactly(ConfiguredStream stream) {
    return false;
  }

  /** The datetime formats of a discovered stream's cursor; empty if the source does not say. */
  default List<DatetimeFormat> cursorFormats(StreamId stream) {
    return List.of();
  }

  /** Tells this source's config from others. It is asked after discovery, and after the read. */
  default ConfigDigest digest() {
    return ConfigDigest.EMPTY;
  }

  /** Hides the secrets that the source has found outside its settings, as in a config file. */
  default String mask(String text) {
    return text;
  }

  /** Also stops a read that another thread is in. This is how a cancelled run ends its source. */
  @Override
  void close();
}
