package dev.headwater.sync.plan;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.catalog.ConfiguredStream;
import org.jspecify.annotations.Nullable;

/**
 * A stream that a run will read, and where that read starts.
 *
 * @param purge what goes from its stored rows first; null if nothing
 * @param formerName the name that its tables have until the plan is applied
 */
public record PlannedStream(
    ConfiguredStream configured, Start start, @Nullable Purge purge, String formerName) {
  /** Where a read starts. An attempt is a read from the beginning, which may take several runs. */
  public enum Start {
    /** After the saved state, or at the beginning if there is none. */
    SAVED_STATE,
    /** Where an unfinished attempt stopped. */
    RESUMED_ATTEMPT,
    /** At the beginning, to supersede the rows that the stream has. */
    NEW_ATTEMPT
  }

  public StreamId id() {
    return configured.id();
  }
}
