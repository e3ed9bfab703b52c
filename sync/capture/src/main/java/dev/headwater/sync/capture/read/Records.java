package dev.headwater.sync.capture.read;

import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.database.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends rows as the records of a change log. */
final class Records {
  private final ReadContext context;
  private long cursor;
  private Instant time = Instant.EPOCH;
  private String timeText = time.toString();

  /**
   * The cursor counts on from the clock. Another destination may have kept records that no state
   * covers, and those must not win over the ones that are sent now.
   */
  Records(ReadContext context, long savedCursor) {
    this.context = context;
    this.cursor = Math.max(savedCursor, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
  }

  long cursor() {
    return cursor;
  }

  long nextCursor() {
    return ++cursor;
  }

  /** Takes the rows of one range of a snapshot, on any thread. */
  Consumer<Map<String, @Nullable Object>> ofSnapshot(TableState state) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    context.database().putPlace(state.since(), fields);
    fields.put(Streams.UPDATED_AT, Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
    fields.put(Streams.DELETED_AT, null);
    fields.put(Streams.CURSOR, state.snapshotCursor());
    StreamId stream = state.table().id();
    return row -> {
      row.putAll(fields);
      context.send(stream, row);
    };
  }

  /** A changed key is the deletion of one row, and then another row. */
  void send(Table table, LogEvent.Change change) {
    sendDeletion(table, change);
    if (change.after() != null) {
      send(change, change.after(), false);
    }
  }

  /** Sends nothing unless the change ends a key. */
  void sendDeletion(Table table, LogEvent.Change change) {
    Map<String, @Nullable Object> before = change.before();
    Map<String, @Nullable Object> after = change.after();
    if (before != null && (after == null || !haveOneKey(table, before, after))) {
      send(change, before, true);
    }
  }

  private void send(LogEvent.Change change, Map<String, @Nullable Object> row, boolean deleted) {
    if (!change.time().equals(time)) {
      time = change.time();
      timeText = time.toString();
    }
    context.database().putPlace(change.order(), row);
    row.put(Streams.UPDATED_AT, timeText);
    row.put(Streams.DELETED_AT, deleted ? timeText : null);
    row.put(Streams.CURSOR, nextCursor());
    context.send(change.table(), row);
  }

  private static boolean haveOneKey(
      Table table, Map<String, @Nullable Object> before, Map<String, @Nullable Object> after) {
    for (String column : table.key()) {
      if (!Objects.equals(before.get(column), after.get(column))) {
        return false;
      }
    }
    return true;
  }
}
