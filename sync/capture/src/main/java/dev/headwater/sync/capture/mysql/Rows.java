package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.mysql.BinlogEvent.Kind;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the events that spell rows out. */
final class Rows {
  private static final int TABLE_ID_BYTES = 6;
  private static final int FLAG_BYTES = 2;

  private final Tables tables;
  private final Layouts layouts;
  private final Effects effects;
  private final Map<Long, TableMap> maps = new HashMap<>();
  private final Map<String, Long> touched = new LinkedHashMap<>();

  Rows(Tables tables, Layouts layouts, Effects effects) {
    this.tables = tables;
    this.layouts = layouts;
    this.effects = effects;
  }

  /** The tables that this transaction has written to, each with the first place where it did. */
  Map<String, Long> touched() {
    return new LinkedHashMap<>(touched);
  }

  void endTransaction() {
    maps.clear();
    touched.clear();
  }

  void map(BinlogEvent event) {
    ByteBuffer body = event.body();
    long id = Bytes.little(body, TABLE_ID_BYTES);
    Bytes.skip(body, FLAG_BYTES);
    String database = Bytes.name(body, (int) Bytes.packed(body));
    String name = Bytes.name(body, (int) Bytes.packed(body));
    Relation relation = tables.find(database, name);
    maps.remove(id);
    if (tables.isDatabase(database)) {
      // A table may become one of ours while an XA transaction waits.
      touched.putIfAbsent(relation == null ? name : relation.name(), effects.order());
    }
    if (relation != null && effects.wants(relation)) {
      TableMap map = TableMap.read(body, relation, layouts.of(relation));
      if (map == null) {
        effects.replace(relation, "its rows in the binlog have other columns than it has");
      } else {
        maps.put(id, map);
      }
    }
  }

  void change(BinlogEvent event) {
    ByteBuffer body = event.body();
    TableMap map = maps.get(Bytes.little(body, TABLE_ID_BYTES));
    Kind kind = event.kind();
    if (map == null || !effects.wants(map.relation())) {
      return;
    } else if (kind == Kind.PARTIAL_UPDATE) {
      effects.replace(map.relation(), "a session logged only a part of a JSON value");
      return;
    }
    Bytes.skip(body, FLAG_BYTES);
    if (event.hasExtraData()) {
      Bytes.skip(body, (int) Bytes.little(body, 2) - 2);
    }
    int width = (int) Bytes.packed(body);
    BitSet before = kind == Kind.INSERT ? null : Bytes.bits(body, width);
    BitSet after = kind == Kind.DELETE ? null : Bytes.bits(body, width);
    if ((before != null && !map.hasKey(before)) || (after != null && !map.hasAll(after))) {
      effects.replace(map.relation(), "a session logged rows without all their columns");
      return;
    }
    ByteBuffer rows = event.rest(body);
    while (rows.hasRemaining()) {
      effects.add(
          new LogEvent.Change(
              map.relation().table().id(),
              effects.order(),
              event.time(),
              before == null ? null : map.row(rows, before),
              after == null ? null : map.row(rows, after)));
    }
  }
}
