package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.database.Part;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table whose changed keys cascade into another's rows. It need not be one of those that are
 * read.
 *
 * @param key the places, among its columns, of those that the other refers to
 */
record Parent(String table, List<Integer> key) {
  Part part() {
    return new Part("parent " + table + " " + key, false);
  }

  /** Whether this update of it changes such a key. */
  boolean isRekeyedBy(Images update, List<Cell> cells) {
    BitSet before = update.before();
    BitSet after = update.after();
    if (before == null || after == null) {
      return false;
    }
    ByteBuffer rows = update.rows().slice().order(update.rows().order());
    while (rows.hasRemaining()) {
      @Nullable Object[] old = Cell.readAll(cells, rows, before);
      @Nullable Object[] now = Cell.readAll(cells, rows, after);
      for (int cell : key) {
        if (after.get(cell) && !(before.get(cell) && Objects.deepEquals(old[cell], now[cell]))) {
          return true;
        }
      }
    }
    return false;
  }
}
