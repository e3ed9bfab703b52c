package dev.headwater.sync.capture.mysql;

import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The XA transactions that wait for their outcome. The binlog has their rows from when they were
 * prepared, and those have been passed on.
 */
final class Prepared {
  private final Tables tables;
  private final Effects effects;
  private Map<String, @Nullable Object> byId;

  Prepared(Tables tables, Effects effects, @Nullable Object saved) {
    this.tables = tables;
    this.effects = effects;
    this.byId = Values.objectOrEmpty(saved);
  }

  /** Takes the tables that it wrote to, as {@link Rows#touched} gives them. */
  void add(String id, Map<String, Long> touched) {
    byId = new LinkedHashMap<>(byId);
    byId.put(id, touched);
  }

  /** A snapshot that began while it was prepared has neither read its rows nor let them pass. */
  void commit(String id) {
    boolean isKnown = byId.containsKey(id);
    Map<String, @Nullable Object> touched = remove(id);
    for (Relation table : tables.all()) {
      if (!isKnown
          || (touched.get(table.name()) instanceof Long place && !effects.wantsAt(table, place))) {
        effects.replace(table, "an XA transaction from before its snapshot was committed");
      }
    }
  }

  void rollBack(String id) {
    Map<String, @Nullable Object> touched = remove(id);
    for (Relation table : tables.all()) {
      if (touched.get(table.name()) instanceof Long place && effects.wantsAt(table, place)) {
        effects.replace(table, "a prepared XA transaction was rolled back");
      }
    }
  }

  /** What it returns never changes. */
  Object write() {
    return byId;
  }

  private Map<String, @Nullable Object> remove(String id) {
    byId = new LinkedHashMap<>(byId);
    return Values.objectOrEmpty(byId.remove(id));
  }
}
