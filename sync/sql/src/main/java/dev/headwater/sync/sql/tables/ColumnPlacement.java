package dev.headwater.sync.sql.tables;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Dialect;
import dev.headwater.sync.sql.database.RowLimit;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.StreamLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a layout's fields go in a database whose rows have a limit.
 *
 * @param columns the fields that have a column
 * @param movable those of them that go to the overflow column in a row that is too big
 * @param unplaced those that always go there
 * @param limit null if every row fits, so that there is no overflow column
 */
record ColumnPlacement(
    List<StreamLayout.Column> columns,
    List<StreamLayout.Column> movable,
    List<StreamLayout.Column> unplaced,
    @Nullable RowLimit limit) {
  static ColumnPlacement of(StreamLayout layout, Dialect dialect) {
    RowLimit limit = dialect.rowLimit().orElse(null);
    if (limit == null || layout.columns().size() <= limit.safeColumns()) {
      return new ColumnPlacement(layout.columns(), List.of(), List.of(), null);
    }
    List<StreamLayout.Column> others =
        layout.columns().stream().filter(column -> !identifies(layout, column)).toList();
    int pinned = layout.columns().size() - others.size();
    int end = Math.min(others.size(), limit.maxColumns(otherValues(layout)) - pinned);
    List<StreamLayout.Column> unplaced = others.subList(end, others.size());
    List<StreamLayout.Column> columns = new ArrayList<>(layout.columns());
    columns.removeAll(unplaced);
    return new ColumnPlacement(
        columns, others.subList(limit.safeColumns() - pinned, end), unplaced, limit);
  }

  boolean overflows() {
    return limit != null;
  }

  /** The names of the columns that hold a record's values. */
  List<String> names() {
    List<String> names = new ArrayList<>(columns.stream().map(StreamLayout.Column::name).toList());
    if (overflows()) {
      names.add(TableNames.OVERFLOW);
    }
    return names;
  }

  /**
   * Deduplication reads the mark of a deletion, and up to two spellings of each part of the key and
   * cursor for which no column's text will do.
   */
  private static int otherValues(StreamLayout layout) {
    if (layout.mode() != Mode.DEDUPLICATE) {
      return 0;
    }
    int values = 1;
    for (List<String> path :
        Stream.concat(layout.key().stream(), Stream.of(layout.cursor())).toList()) {
      StreamLayout.Column column = layout.columnAt(path).orElse(null);
      if (column == null || column.type() == FieldType.ANY || column.field().contains(".")) {
        values += 2;
      }
    }
    return values;
  }

  private static boolean identifies(StreamLayout layout, StreamLayout.Column column) {
    return Stream.concat(layout.key().stream(), Stream.of(layout.cursor()))
        .anyMatch(path -> path.equals(column.path()) || path.equals(List.of(column.field())));
  }
}
