package dev.headwater.sync.plan;

import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.catalog.StreamId;
import dev.headwater.sync.progress.Message;
import dev.headwater.sync.store.SavedState;
import java.util.List;

/**
 * What a run is about to do.
 *
 * @param streams those that will be read, in the source's order
 * @param state the connection's state once the plan is applied
 * @param messages what the user should know. Each error says why a stream, or all, is left out
 */
public record Plan(List<Plan.Stream> streams, SavedState state, List<Message> messages) {
  /** A stream, and where its read starts. */
  public record Stream(ConfiguredStream configured, Start start) {
    public StreamId id() {
      return configured.id();
    }
  }

  /** Where a read starts. An attempt is a read from the beginning, which may take several runs. */
  public enum Start {
    /** After the saved state, or at the beginning if there is none. */
    SAVED_STATE,
    /** Where an unfinished attempt stopped. */
    RESUMED_ATTEMPT,
    /** At the beginning, to supersede the rows that the stream has. */
    NEW_ATTEMPT
  }

  public List<ConfiguredStream> configuredStreams() {
    return streams.stream().map(Stream::configured).toList();
  }
}
