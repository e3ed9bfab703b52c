package dev.headwater.tools.draft.plan;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a stream reads only what has changed. */
public sealed interface Cursor {
  Cursor NONE = new None(null);

  /** Reads everything. The request's own end of a range of time, if it has one, moves to now. */
  record None(@Nullable TimeSlot end) implements Cursor {}

  /**
   * Resumes from the newest time that was read.
   *
   * @param formats those that the records use
   * @param filter null if the API cannot filter, so that the connector does
   */
  record Time(
      List<String> field,
      List<String> formats,
      Instant start,
      Duration lookback,
      @Nullable TimeSlot filter,
      @Nullable TimeSlot end,
      @Nullable Windows windows)
      implements Cursor {}

  /**
   * Resumes from a token of the last response.
   *
   * @param target null if the token is a URL
   * @param deletedFlag the field that marks a record as deleted, or empty
   */
  record SyncToken(Field source, @Nullable Slot target, @Nullable Object first, String deletedFlag)
      implements Cursor {}

  /** A slot that takes a time in a format. */
  record TimeSlot(Slot slot, String format) {}

  /** For an API that limits the length of a range. Each window ends a gap before the next. */
  record Windows(Duration length, Duration gap) {}
}
