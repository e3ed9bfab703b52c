package dev.headwater.sync.capture.database;

import dev.headwater.protocol.StreamId;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One step of a {@link ChangeLog}. */
public sealed interface LogEvent {
  /** Something that happened to one of the tables, at a place in the log. */
  sealed interface OfTable extends LogEvent {
    StreamId table();

    long order();
  }

  /**
   * An insert, an update or a delete.
   *
   * @param before at least the old key; null for an insert, and it may be if the key is unchanged
   * @param after the whole new row; null for a delete
   */
  record Change(
      @Override StreamId table,
      @Override long order,
      Instant time,
      @Nullable Map<String, @Nullable Object> before,
      @Nullable Map<String, @Nullable Object> after)
      implements OfTable {}

  /** All rows have gone. */
  record Truncation(@Override StreamId table, @Override long order) implements OfTable {}

  /**
   * Rows have come, gone or changed in a way that the log does not spell out.
   *
   * @param cause completes the sentence "it is read anew, since ..."
   */
  record Replacement(@Override StreamId table, @Override long order, String cause)
      implements OfTable {}

  /**
   * A change whose new row could not be had, since a later change has removed that. What it did to
   * the old key still counts.
   */
  record Omission(Change partial) implements OfTable {
    @Override
    public StreamId table() {
      return partial.table();
    }

    @Override
    public long order() {
      return partial.order();
    }
  }

  /** A place between two transactions. These come for other tables' transactions too. */
  record Commit(Position position) implements LogEvent {}
}
