package dev.headwater.sync.capture.mysql;

import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the rows that follow in the binlog lie, for one of our tables.
 *
 * @param columns for each cell, the index of the column that it is now; -1 if that has gone
 */
record TableMap(Relation relation, List<Cell> cells, List<Integer> columns) {

  /** Returns null if the cells are not those of the layout. */
  static @Nullable TableMap of(List<Cell> cells, Relation relation, List<String> layout) {
    List<Integer> columns = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      int column = i < layout.size() ? indexOf(layout.get(i), i, relation) : -1;
      if ((column >= 0 && !relation.types().get(column).stored().contains(cell.type()))
          // MariaDB adds a hidden number at the end for each unique index on long values.
          || (i >= layout.size() && cell.type() != ColumnType.LONGLONG)) {
        return null;
      }
      columns.add(column);
    }
    return cells.size() < layout.size() ? null : new TableMap(relation, cells, columns);
  }

  boolean hasAll(BitSet present) {
    for (int i = present.nextClearBit(0); i < cells.size(); i = present.nextClearBit(i + 1)) {
      if (columns.get(i) >= 0) {
        return false;
      }
    }
    return true;
  }

  boolean hasKey(BitSet present) {
    for (String name : relation.table().key()) {
      int cell = columns.indexOf(relation.indexOf(name));
      if (cell < 0 || !present.get(cell)) {
        return false;
      }
    }
    return true;
  }

  /** Reads one image of a row, which has only these cells. */
  Map<String, @Nullable Object> row(ByteBuffer rows, BitSet present) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    @Nullable Object[] values = Cell.readAll(cells, rows, present);
    for (int i = present.nextSetBit(0); i >= 0; i = present.nextSetBit(i + 1)) {
      Object stored = values[i];
      int column = columns.get(i);
      if (column >= 0) {
        row.put(
            relation.definitions().get(column).name(),
            stored == null ? null : relation.types().get(column).ofLog().apply(stored));
      }
    }
    return row;
  }

  private static int indexOf(String name, int likely, Relation relation) {
    List<Definition> now = relation.definitions();
    return likely < now.size() && now.get(likely).name().equals(name)
        ? likely
        : relation.indexOf(name);
  }
}
