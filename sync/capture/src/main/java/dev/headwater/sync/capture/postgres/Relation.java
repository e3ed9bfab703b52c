package dev.headwater.sync.capture.postgres;

import dev.headwater.sync.capture.database.Column;
import dev.headwater.sync.capture.database.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table with what only PostgreSQL needs to know of it.
 *
 * @param file changes when the table is rewritten
 * @param types those of its columns, in order
 * @param generated the columns that the log leaves out
 * @param holders the ids of the table and of its partitions
 */
record Relation(
    Table table,
    long oid,
    long file,
    boolean partitioned,
    List<ValueType> types,
    Set<String> generated,
    List<Long> holders) {

  /** The tables that inherit from it are streams of their own. */
  String target() {
    return (partitioned ? "" : "ONLY ") + Sql.table(table.id());
  }

  String select(String condition) {
    List<String> names = table.columns().stream().map(Column::name).toList();
    return "SELECT %s FROM %s WHERE %s".formatted(Sql.names(names), target(), condition);
  }

  /** Takes the texts of all its columns. */
  Map<String, @Nullable Object> row(List<@Nullable String> texts) {
    List<Column> columns = table.columns();
    // The fields of the log are added later, and the map should not have to grow for them.
    Map<String, @Nullable Object> row = new LinkedHashMap<>(2 * columns.size() + 8);
    for (int i = 0; i < columns.size(); i++) {
      row.put(columns.get(i).name(), types.get(i).parse(texts.get(i)));
    }
    return row;
  }
}
