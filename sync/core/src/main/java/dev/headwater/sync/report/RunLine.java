package dev.headwater.sync.report;

import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.store.RunRecord;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a run's report. No line holds a secret or a record. */
public sealed interface RunLine {
  /**
   * A notice, a warning or an error.
   *
   * @param code the name of a failure's code, such as {@code SCHEMA_CHANGED}; every error has one
   * @param stream null if it concerns the whole run
   */
  record Message(Level level, @Nullable String code, @Nullable String stream, String text)
      implements RunLine {}

  /** How far the run has come. It is sent every second, also when nothing has moved. */
  record Progress(List<Moving> streams) implements RunLine {}

  /**
   * How far the run is behind its database's log.
   *
   * @param retainedBytes null if the server does not say
   */
  record Backlog(@Nullable Long retainedBytes, long lagMillis) implements RunLine {}

  /**
   * How the run ended. It is the last line, unless the process was killed.
   *
   * @param run its number in the history; null if it ended before it got there
   * @param retryable whether it failed, and may succeed later with nothing changed
   * @param backlog the last that it reported; null if it read no log
   */
  record Result(
      String connection,
      @Nullable Long run,
      RunRecord.Kind kind,
      RunRecord.Status status,
      boolean retryable,
      Instant startedAt,
      @Nullable Instant endedAt,
      List<Message> errors,
      List<Stream> streams,
      List<Doubt> doubts,
      List<Flag> flags,
      List<SchemaChange> schemaChanges,
      @Nullable Backlog backlog)
      implements RunLine {
    public Result withBacklog(@Nullable Backlog last) {
      return new Result(
          connection,
          run,
          kind,
          status,
          retryable,
          startedAt,
          endedAt,
          errors,
          streams,
          doubts,
          flags,
          schemaChanges,
          last);
    }

    public long records() {
      return streams.stream().mapToLong(Stream::records).sum();
    }

    public long bytes() {
      return streams.stream().mapToLong(Stream::bytes).sum();
    }
  }

  /**
   * What a dry run found that the run would do.
   *
   * @param after whether a command would follow the sync
   */
  record Plan(List<Planned> streams, boolean after) implements RunLine {}

  /** A stream that the run would read. */
  record Planned(
      String stream,
      String table,
      String mode,
      List<String> key,
      @Nullable String cursor,
      Start start,
      List<String> exclude,
      List<String> hash) {}

  /** Where a read would start. */
  enum Start {
    BEGINNING,
    SAVED_STATE,
    UNFINISHED_READ,
    RANGE
  }

  /** A stream during the run. It expects 0 records if the source has not said how many. */
  record Moving(
      String stream,
      RunRecord.Status status,
      String activity,
      long read,
      long expected,
      long committed,
      long bytes) {}

  /** What the run committed of a stream. */
  record Stream(
      String stream,
      RunRecord.Status status,
      long records,
      long bytes,
      long millis,
      long misfits) {}

  /** Evidence that a read is not whole, with a code such as {@code more-pages}. */
  record Doubt(String stream, String code, String text) {}

  /** A figure that is unlike those of earlier runs. */
  record Flag(String stream, String text) {}

  /** The changes that stopped a stream, and that wait for consent. */
  record SchemaChange(String stream, List<String> changes) {}
}
