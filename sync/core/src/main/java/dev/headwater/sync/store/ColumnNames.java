package dev.headwater.sync.store;

import dev.headwater.sync.catalog.Shape;
import dev.headwater.sync.store.StreamLayout.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Names new columns. A column keeps its name for as long as its table keeps its shape. */
public final class ColumnNames {
  private ColumnNames() {}

  /**
   * The existing columns, and then the new ones with their names. Of those that want one name, the
   * field that is spelled that way gets it, whatever their order.
   */
  public static List<Column> append(
      List<Column> existing, List<Column> added, Shape shape, List<String> reserved) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(reserved);
    existing.forEach(column -> taken.add(column.name()));
    Map<List<String>, String> names = new HashMap<>();
    Comparator<List<String>> precedence =
        Comparator.comparing((List<String> path) -> !List.of(shape.name(path)).equals(path))
            .thenComparing(List::size)
            .thenComparing(ColumnNames::identityOf, Identifiers.PRECEDENCE);
    for (List<String> path : added.stream().map(Column::path).sorted(precedence).toList()) {
      String name =
          Identifiers.choose(
              shape.name(path),
              identityOf(path),
              Identifiers.MAX_BYTES,
              free -> !taken.contains(free));
      taken.add(name);
      names.put(path, name);
    }
    List<Column> columns = new ArrayList<>(existing);
    added.forEach(column -> columns.add(column.named(names.getOrDefault(column.path(), ""))));
    return List.copyOf(columns);
  }

  private static String identityOf(List<String> path) {
    return String.join("\n", path);
  }
}
