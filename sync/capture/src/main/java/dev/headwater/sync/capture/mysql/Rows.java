package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.database.LogEvent;
import dev.headwater.sync.capture.mysql.BinlogEvent.Kind;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the events that spell rows out. */
final class Rows {
  private static final int TABLE_ID_BYTES = 6;
  private static final int FLAG_BYTES = 2;

  private final Tables tables;
  private final Layouts layouts;
  private final Effects effects;
  private final Map<Long, TableMap> maps = new HashMap<>();
  private final Map<Long, ParentMap> parents = new HashMap<>();
  private final Map<String, Long> touched = new LinkedHashMap<>();

  private record ParentMap(List<Tables.Child> children, @Nullable List<Cell> cells) {}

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
    parents.clear();
    touched.clear();
  }

  void map(BinlogEvent event) {
    ByteBuffer body = event.body();
    long id = Bytes.little(body, TABLE_ID_BYTES);
    Bytes.skip(body, FLAG_BYTES);
    String database = Bytes.name(body, (int) Bytes.packed(body));
    String name = Bytes.name(body, (int) Bytes.packed(body));
    maps.remove(id);
    parents.remove(id);
    if (!tables.isDatabase(database)) {
      return;
    }
    Relation relation = tables.find(database, name);
    // A table may become one of ours while an XA transaction waits.
    touched.putIfAbsent(relation == null ? name : relation.name(), effects.order());
    List<Cell> cells = Cell.allOf(body);
    if (!tables.childrenOf(name).isEmpty()) {
      parents.put(id, new ParentMap(tables.childrenOf(name), cells));
    }
    if (relation != null && effects.wants(relation)) {
      TableMap map = cells == null ? null : TableMap.of(cells, relation, layouts.of(relation));
      if (map == null) {
        effects.replace(relation, "its rows in the binlog have other columns than it has");
      } else {
        maps.put(id, map);
      }
    }
  }

  void change(BinlogEvent event) {
    ByteBuffer body = event.body();
    long id = Bytes.little(body, TABLE_ID_BYTES);
    Bytes.skip(body, FLAG_BYTES);
    TableMap map = maps.get(id);
    ParentMap parent = parents.get(id);
    if (map == null && parent == null) {
      return;
    }
    Images images = Images.read(event, body);
    List<Tables.Child> rekeyed = parent == null ? List.of() : rekeyed(parent, event.kind(), images);
    if (map != null && effects.wants(map.relation())) {
      send(map, event, images);
    }
    for (Tables.Child child : rekeyed) {
      touched.putIfAbsent(child.relation().name(), effects.order());
      effects.replace(
          child.relation(), "a changed key of " + child.parent().table() + " cascades into it");
    }
  }

  /** An update whose rows cannot be read may have changed any key. */
  private static List<Tables.Child> rekeyed(ParentMap parent, Kind kind, Images images) {
    List<Cell> cells = parent.cells();
    if (kind == Kind.INSERT || kind == Kind.DELETE) {
      return List.of();
    } else if (kind == Kind.PARTIAL_UPDATE || cells == null) {
      return parent.children();
    }
    return parent.children().stream()
        .filter(child -> child.parent().isRekeyedBy(images, cells))
        .toList();
  }

  private void send(TableMap map, BinlogEvent event, Images images) {
    BitSet before = images.before();
    BitSet after = images.after();
    if (event.kind() == Kind.PARTIAL_UPDATE) {
      effects.replace(map.relation(), "a session logged only a part of a JSON value");
      return;
    } else if ((before != null && !map.hasKey(before)) || (after != null && !map.hasAll(after))) {
      effects.replace(map.relation(), "a session logged rows without all their columns");
      return;
    }
    ByteBuffer rows = images.rows();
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
