package dev.headwater.sync.dbt;

import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tests of one table, all of them built into dbt. */
final class KeyTests {
  private static final String ROW_ID = "_airbyte_ab_id";

  private final Map<String, List<Object>> ofColumns = new HashMap<>();
  private final List<Object> ofTable = new ArrayList<>();

  private KeyTests() {}

  /** Those of a table in which only a row's id is unique. */
  static KeyTests ofRows() {
    KeyTests tests = new KeyTests();
    tests.unique(List.of(ROW_ID));
    return tests;
  }

  /** A mode that appends keeps a key once for each time that it was read. */
  static KeyTests ofTyped(StreamLayout layout) {
    List<String> key =
        layout.key().stream()
            .flatMap(path -> layout.columnAt(path).stream())
            .map(StreamLayout.Column::name)
            .distinct()
            .toList();
    boolean isWhole =
        !key.isEmpty() && layout.key().stream().allMatch(path -> layout.columnAt(path).isPresent());
    KeyTests tests = new KeyTests();
    if (isWhole && (layout.mode() == Mode.DEDUPLICATE || layout.mode() == Mode.OVERWRITE)) {
      tests.unique(key);
    } else {
      tests.unique(List.of(layout.mode() == Mode.DEDUPLICATE ? "_airbyte_unique_key" : ROW_ID));
    }
    for (String column : key) {
      // The other parts of a composite key still identify the row.
      tests.add(
          column,
          layout.key().size() == 1
              ? "not_null"
              : Map.of("not_null", Map.of("config", Map.of("severity", "warn"))));
    }
    return tests;
  }

  /** The parent is a call of {@code source()}. */
  static KeyTests ofChild(ChildTable child, String parent) {
    List<String> place = new ArrayList<>(List.of(ROW_ID));
    IntStream.rangeClosed(1, child.depth()).mapToObj(ChildTable::indexColumn).forEach(place::add);
    KeyTests tests = new KeyTests();
    tests.unique(place);
    Map<String, @Nullable Object> target = Values.objectOf("to", parent);
    target.put("field", ROW_ID);
    tests.add(ROW_ID, Map.of("relationships", Map.of("arguments", target)));
    return tests;
  }

  List<Object> of(String column) {
    return ofColumns.getOrDefault(column, List.of());
  }

  List<Object> ofTable() {
    return ofTable;
  }

  private void unique(List<String> columns) {
    if (columns.size() == 1) {
      add(columns.get(0), "unique");
      return;
    }
    // dbt does not render this argument, and both databases print a row without ambiguity.
    String row =
        columns.stream()
            .map(name -> '"' + name.replace("\"", "\"\"") + '"')
            .collect(joining(", ", "cast(row(", ") as text)"));
    ofTable.add(Map.of("unique", Map.of("arguments", Map.of("column_name", row))));
  }

  private void add(String column, Object test) {
    ofColumns.computeIfAbsent(column, unused -> new ArrayList<>()).add(test);
  }
}
