package dev.headwater.sync.capture.mysql;

import static java.util.Objects.requireNonNull;

import dev.headwater.protocol.CatalogEntry;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names of each table's columns at the reader's place, since a row in the binlog is only a list
 * of values. A column's type is always its present one: a table is read anew when that changes.
 */
final class Layouts {
  private Map<String, List<String>> byTable = new LinkedHashMap<>();

  /** A table that has no saved layout joins the log later, with its present one. */
  Layouts(Tables tables, @Nullable Object saved) {
    for (Relation relation : tables.all()) {
      List<String> names = CatalogEntry.path(Values.objectOrEmpty(saved).get(relation.name()));
      byTable.put(relation.name(), names.isEmpty() ? relation.columnNames() : names);
    }
  }

  List<String> of(Relation relation) {
    return requireNonNull(byTable.get(relation.name()));
  }

  void set(Relation relation, List<String> names) {
    byTable = new LinkedHashMap<>(byTable);
    byTable.put(relation.name(), names);
  }

  /** What it returns never changes, so that all positions between two ALTERs can share it. */
  Object write() {
    return byTable;
  }
}
