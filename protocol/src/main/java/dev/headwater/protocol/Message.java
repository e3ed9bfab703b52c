package dev.headwater.protocol;

import dev.headwater.failure.Failure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of the protocol. Times are epoch milliseconds, and a text that is absent is empty. */
public sealed interface Message {
  /** A log's level, from the least severe. */
  enum Level {
    DEBUG,
    INFO,
    WARN,
    ERROR,
    FATAL
  }

  /** A stream's life. {@code RATE_LIMITED} is a kind of running. */
  enum Status {
    STARTED,
    RUNNING,
    RATE_LIMITED,
    COMPLETE,
    INCOMPLETE
  }

  /**
   * One row.
   *
   * @param emittedAt negative if the sender gave no time
   * @param extras the other fields of the message, such as {@code file_reference}
   */
  record RecordMessage(
      StreamId stream,
      Map<String, @Nullable Object> data,
      long emittedAt,
      Map<String, @Nullable Object> extras)
      implements Message {}

  /**
   * A place to resume from.
   *
   * @param id tells which state a destination echoes
   * @param recordCount the records that it covers since the state before it
   */
  record StateMessage(Checkpoint checkpoint, @Nullable Long id, long recordCount)
      implements Message {}

  /** A line for the log. */
  record LogMessage(Level level, String message, String stackTrace) implements Message {}

  /** A failure of one stream, or of the whole connector if the stream is null. */
  record ErrorTrace(
      @Nullable StreamId stream,
      Failure.Kind kind,
      String message,
      String internalMessage,
      String stackTrace,
      long emittedAt)
      implements Message {}

  /** A step in a stream's life. */
  record StatusTrace(StreamId stream, Status status, long emittedAt) implements Message {}

  /** How many records a stream is expected to have. */
  record EstimateTrace(StreamId stream, long records, long emittedAt) implements Message {}

  /** A config to save for the next run. It may hold only the items that changed. */
  record ControlMessage(Map<String, @Nullable Object> config, long emittedAt) implements Message {}

  /** The answer to {@code spec}. */
  record SpecMessage(
      Map<String, @Nullable Object> configSchema,
      String documentationUrl,
      @Nullable Map<String, @Nullable Object> advancedAuth)
      implements Message {}

  /** The answer to {@code discover}. */
  record CatalogMessage(List<OfferedStream> streams) implements Message {}

  /** The answer to {@code check}. The message says why it failed. */
  record ConnectionStatusMessage(boolean succeeded, String message) implements Message {}

  /** A JSON object that is none of the others. */
  record UnknownMessage(Map<String, @Nullable Object> json) implements Message {}
}
