package dev.headwater.records;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Names the cells of one table's rows, and refuses what would lose a cell. */
final class TableRows {
  private final Location location;
  private final Consumer<@Nullable Object> sink;
  private @Nullable List<String> names;

  /** Without a header, the first row is taken for it. */
  TableRows(Location location, @Nullable List<?> header, Consumer<@Nullable Object> sink) {
    this.location = location;
    this.sink = sink;
    names = header == null ? null : namesIn(header);
  }

  void take(@Nullable Object row) {
    if (!(row instanceof List<?> cells)) {
      throw Failure.system(
          location,
          "a row must be a list of cells, but \"field_path\" leads to " + Values.kindOf(row));
    }
    if (names == null) {
      if (!cells.isEmpty() && cells.stream().noneMatch(String.class::isInstance)) {
        throw Failure.system(
            location,
            "the first row holds no text, so it cannot name the columns; set \"columns_path\" or \"column_names\"");
      }
      names = namesIn(cells);
      return;
    }
    if (cells.size() > names.size()) {
      throw Failure.system(
          location,
          "a row has %s cells, but the columns are %s; check \"columns_path\" or \"column_names\""
              .formatted(cells.size(), names));
    }
    Map<String, @Nullable Object> record = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      record.put(names.get(i), i < cells.size() ? Values.copy(cells.get(i)) : null);
    }
    sink.accept(record);
  }

  private List<String> namesIn(List<?> header) {
    Set<String> distinct = new LinkedHashSet<>();
    for (Object name : header) {
      if (!(name instanceof String || name instanceof Number)) {
        throw Failure.system(
            location,
            "a column's name must be text, not %s; let \"columns_path\" lead to the names, as [columns, \"*\", name] does"
                .formatted(Values.kindOf(name)));
      }
      if (!distinct.add(Python.str(name))) {
        throw Failure.system(
            location,
            "several columns are named \"%s\"; give each a name of its own in \"column_names\""
                .formatted(name));
      }
    }
    return List.copyOf(distinct);
  }
}
