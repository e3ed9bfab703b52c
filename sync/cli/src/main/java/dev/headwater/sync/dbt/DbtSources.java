package dev.headwater.sync.dbt;

import static java.util.Objects.requireNonNull;

import dev.headwater.sync.store.ChildTable;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.SyncedTables;
import dev.headwater.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Makes the text of {@code sources.yml}, with one source for each connection. */
public final class DbtSources {
  private final List<Object> sources = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  /**
   * Adds a source, and returns its name.
   *
   * @param namesDatabase whether dbt may be working in another database than the tables'
   */
  public String add(SyncedTables synced, Freshness freshness, boolean namesDatabase) {
    String name = DbtText.label(synced.connection(), names);
    Map<String, @Nullable Object> source = Values.objectOf("name", name);
    Map<String, Object> quoting = new LinkedHashMap<>();
    List.of("database", "schema", "identifier").forEach(part -> quoting.put(part, true));
    if (namesDatabase) {
      source.put("database", DbtText.plain(synced.database()));
    }
    source.put("schema", DbtText.plain(synced.schema()));
    source.put("loader", "Headwater");
    source.put("quoting", quoting);
    source.put("config", Map.of("freshness", freshness.write()));
    Map<String, String> labels = labelsOf(synced);
    List<Object> tables = new ArrayList<>();
    for (SyncedTables.OfStream stream : synced.streams()) {
      String typed = labels.get(stream.stream().name());
      String parent = typed == null ? null : "source('%s', '%s')".formatted(name, typed);
      stream
          .tables()
          .forEach(
              (table, columns) -> {
                Map<String, @Nullable Object> entry = Values.objectOf("name", labels.get(table));
                if (!table.equals(labels.get(table))) {
                  entry.put("identifier", DbtText.plain(table));
                }
                entry.put("config", Map.of("loaded_at_query", DbtText.plain(stream.lastSynced())));
                describe(entry, columns, testsOf(stream.stream(), table, parent));
                tables.add(entry);
              });
    }
    source.put("tables", tables);
    sources.add(source);
    return name;
  }

  public String text() {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    options.setIndicatorIndent(2);
    options.setIndentWithIndicator(true);
    options.setSplitLines(false);
    options.setDereferenceAliases(true);
    Map<String, @Nullable Object> file = Values.objectOf("version", 2);
    file.put("sources", sources);
    return new Yaml(options).dump(file);
  }

  /** A table whose name can be its label has the first claim to it. */
  private static Map<String, String> labelsOf(SyncedTables synced) {
    List<String> tables =
        synced.streams().stream().flatMap(stream -> stream.tables().keySet().stream()).toList();
    Set<String> taken = new HashSet<>(tables);
    Map<String, String> labels = new HashMap<>();
    for (String table : tables) {
      taken.remove(table);
      labels.put(table, DbtText.label(table, taken));
    }
    return labels;
  }

  /** The parent is null if the stream has no typed table. */
  private static KeyTests testsOf(StoredStream stream, String table, @Nullable String parent) {
    if (table.equals(stream.name())) {
      return KeyTests.ofTyped(requireNonNull(stream.built()));
    }
    for (ChildTable child : stream.children()) {
      if (child.name().equals(table) && parent != null) {
        return KeyTests.ofChild(child, parent);
      }
    }
    return KeyTests.ofRows();
  }

  private static void describe(
      Map<String, @Nullable Object> table, Map<String, String> columns, KeyTests tests) {
    if (!tests.ofTable().isEmpty()) {
      table.put("data_tests", tests.ofTable());
    }
    List<Object> entries = new ArrayList<>();
    columns.forEach(
        (name, type) -> {
          Map<String, @Nullable Object> column = Values.objectOf("name", DbtText.plain(name));
          column.put("data_type", DbtText.plain(type));
          column.put("quote", true);
          if (!tests.of(name).isEmpty()) {
            column.put("data_tests", tests.of(name));
          }
          entries.add(column);
        });
    table.put("columns", entries);
  }
}
