package dev.headwater.sync.capture.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.headwater.protocol.CatalogEntry;
import dev.headwater.sync.capture.database.Part;
import dev.headwater.sync.capture.database.Position;
import dev.headwater.sync.capture.database.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far one table has joined the log. Its snapshot's rows all have one cursor, which is below
 * that of each change from {@link #since} on. So the log wins, whenever a range was read.
 */
final class TableState {
  private final Table table;
  private final boolean deduplicated;
  private final @Nullable String file;
  private final List<String> storage;
  private final List<String> columns;
  private long since;
  private long settledAt;
  private @Nullable Long snapshotCursor;
  private @Nullable List<String> snapshotAfter;

  TableState(Table table, boolean deduplicated, @Nullable String file) {
    this.file = file;
    this.table = table;
    this.deduplicated = deduplicated;
    this.storage = storageOf(table).stream().map(TableState::checksum).toList();
    this.columns = columnsOf(table).stream().map(TableState::checksum).toList();
  }

  /** Why a table's saved state does not hold. */
  enum Outdated {
    STORAGE,
    /** The log's older changes may not fit the columns. */
    COLUMNS_CHANGED,
    COLUMNS_ADDED_OR_DROPPED
  }

  /** Goes on from a saved state. Returns null if that still holds. */
  @Nullable Outdated resume(Object saved) {
    Map<String, @Nullable Object> state = StateFormat.open(saved);
    since = StateFormat.number(state, "since");
    settledAt = StateFormat.number(state, "settled_at");
    if (state.get("snapshot_cursor") instanceof Long cursor) {
      snapshotCursor = cursor;
      List<String> after = CatalogEntry.path(state.get("snapshot_after"));
      snapshotAfter = after.isEmpty() ? null : after;
    }
    if (differ(state.get("storage"), storageOf(table))) {
      return Outdated.STORAGE;
    }
    List<String> before = CatalogEntry.path(state.get("columns"));
    if (!before.containsAll(columns) && !columns.containsAll(before)) {
      return Outdated.COLUMNS_CHANGED;
    }
    boolean rewritten = !before.containsAll(columns) && !Objects.equals(file, state.get("file"));
    return rewritten || differ(before, columnsOf(table)) ? Outdated.COLUMNS_ADDED_OR_DROPPED : null;
  }

  Map<String, @Nullable Object> write() {
    Map<String, @Nullable Object> state = StateFormat.newState();
    state.put("storage", storage);
    state.put("columns", columns);
    if (file != null) {
      state.put("file", file);
    }
    state.put("since", since);
    state.put("settled_at", settledAt);
    if (snapshotCursor != null) {
      state.put("snapshot_cursor", snapshotCursor);
      state.put("snapshot_after", snapshotAfter);
    }
    return state;
  }

  void beginSnapshot(long mark, long cursor) {
    since = mark;
    snapshotCursor = cursor;
    snapshotAfter = null;
  }

  void snapshotReached(List<String> key) {
    snapshotAfter = key;
  }

  /** The ranges were read at different times, the last of them before this mark. */
  void endSnapshot(long mark) {
    snapshotCursor = null;
    snapshotAfter = null;
    unsettleUntil(mark);
  }

  void unsettleUntil(long mark) {
    settledAt = Math.max(settledAt, mark);
  }

  boolean isSettledAt(Position position) {
    return !inSnapshot() && position.order() >= settledAt;
  }

  boolean inSnapshot() {
    return snapshotCursor != null;
  }

  Table table() {
    return table;
  }

  boolean deduplicated() {
    return deduplicated;
  }

  /** The changes below this place are in the snapshot. */
  long since() {
    return since;
  }

  long snapshotCursor() {
    return requireNonNull(snapshotCursor);
  }

  @Nullable List<String> snapshotAfter() {
    return snapshotAfter;
  }

  private static boolean differ(@Nullable Object saved, List<Part> parts) {
    Set<String> gone = new HashSet<>(CatalogEntry.path(saved));
    boolean filled = false;
    for (Part part : parts) {
      filled |= !gone.remove(checksum(part)) && !part.bornEmpty();
    }
    return filled || !gone.isEmpty();
  }

  private static List<Part> storageOf(Table table) {
    List<Part> parts = new ArrayList<>(table.storage());
    parts.add(new Part("key " + table.key(), false));
    return parts;
  }

  private static List<Part> columnsOf(Table table) {
    return table.columns().stream().flatMap(column -> Stream.ofNullable(column.part())).toList();
  }

  private static String checksum(Part part) {
    return UUID.nameUUIDFromBytes(part.id().getBytes(UTF_8)).toString().substring(0, 8);
  }
}
