package dev.headwater.sync.capture;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.protocol.OfferedStream;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.capture.database.SourceDatabase;
import dev.headwater.sync.capture.database.Table;
import dev.headwater.sync.capture.read.Streams;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a database offered when it was last asked.
 *
 * @param seen every table, those that are not offered too
 * @param logged the offered tables whose changes come from the log
 */
record Discovery(
    Set<StreamId> seen,
    Map<StreamId, Table> tables,
    Set<StreamId> logged,
    List<OfferedStream> streams) {

  static final Discovery NONE = new Discovery(Set.of(), Map.of(), Set.of(), List.of());

  static Discovery of(SourceDatabase database, Settings settings) {
    Set<StreamId> seen = chosen(database, settings);
    for (String pattern : settings.tables()) {
      if (!pattern.contains("*") && seen.stream().noneMatch(id -> id.isCalled(pattern))) {
        List<String> names = database.tableIds().stream().map(StreamId::toString).toList();
        throw Failure.config(
            settings.placeOfTables(),
            "\"tables\" names \"%s\", and the database has no such table%s"
                .formatted(pattern, Suggestions.didYouMean(pattern, names)));
      }
    }
    Map<StreamId, Table> tables = new TreeMap<>();
    for (Table table : database.describe(seen)) {
      if (!settings.tables().isEmpty() || !isSynced(table)) {
        tables.put(table.id(), table);
      }
    }
    Set<StreamId> logged = new HashSet<>();
    List<OfferedStream> streams = new ArrayList<>();
    for (Table table : tables.values()) {
      if (settings.readsLog() && table.unlogged() == null) {
        logged.add(table.id());
        streams.add(Streams.ofLog(table, database.placeFields()));
      } else {
        streams.add(Streams.ofQueries(table));
      }
    }
    return new Discovery(seen, tables, logged, streams);
  }

  Table table(StreamId id) {
    return requireNonNull(tables.get(id));
  }

  boolean lacksTablesOf(SourceDatabase database, Settings settings) {
    return !seen.containsAll(chosen(database, settings));
  }

  private static Set<StreamId> chosen(SourceDatabase database, Settings settings) {
    return database.tableIds().stream()
        .filter(
            id -> settings.tables().isEmpty() || settings.tables().stream().anyMatch(id::matches))
        .collect(toSet());
  }

  /** A sync into the source's own database would otherwise read what it wrote. */
  private static boolean isSynced(Table table) {
    return table.id().name().startsWith("_headwater_")
        || table.column("_airbyte_ab_id").isPresent();
  }
}
