package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.database.ChangeLog;
import dev.headwater.sync.capture.database.LogEvent;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Collects what the binlog's events do to the tables, as far as the reader wants that. */
final class Effects {
  private final Deque<LogEvent> waiting = new ArrayDeque<>();
  private final Layouts layouts;
  private ChangeLog.Wanted wanted = (table, order) -> false;
  private long order;

  Effects(Layouts layouts) {
    this.layouts = layouts;
  }

  /** What follows is of an event at this place. */
  void moveTo(long place, ChangeLog.Wanted nowWanted) {
    order = place;
    wanted = nowWanted;
  }

  long order() {
    return order;
  }

  boolean wants(Relation relation) {
    return wantsAt(relation, order);
  }

  boolean wantsAt(Relation relation, long place) {
    return wanted.test(relation.table().id(), place);
  }

  void add(LogEvent event) {
    waiting.add(event);
  }

  void truncate(Relation relation) {
    if (wants(relation)) {
      add(new LogEvent.Truncation(relation.table().id(), order));
    }
  }

  /** Wanted or not, the table's next rows that count are those after a snapshot of it as it is. */
  void replace(Relation relation, String cause) {
    layouts.set(relation, relation.columnNames());
    if (wants(relation)) {
      add(new LogEvent.Replacement(relation.table().id(), order, cause));
    }
  }

  @Nullable LogEvent poll() {
    return waiting.poll();
  }
}
