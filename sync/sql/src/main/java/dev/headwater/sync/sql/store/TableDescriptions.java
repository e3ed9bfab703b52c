package dev.headwater.sync.sql.store;

import static dev.headwater.sync.sql.database.Database.literal;

import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.SyncedTables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Describes the tables of the connections that one schema keeps the state of. */
record TableDescriptions(Database database, String schema) {
  List<SyncedTables> all() {
    boolean hasUpkeep = StoreFormat.versionOf(database, schema) >= StoreFormat.WITH_UPKEEP;
    Map<String, List<StoredStream>> streams = new TreeMap<>();
    // Not every version of the format has the config, which plays no part here.
    database.query(
        """
        SELECT connection, stream, table_name, layout, built_layout, state, last_row, attempt_from,
          refreshed_from, normalized_row, CAST(NULL AS TEXT) AS config, %s AS upkeep
        FROM %s"""
            .formatted(
                hasUpkeep ? "upkeep" : "CAST(NULL AS TEXT)",
                database.table(schema, StoreFormat.STREAMS)),
        row ->
            streams
                .computeIfAbsent(row.getString("connection"), unused -> new ArrayList<>())
                .add(StateTables.readStream(row)));
    return streams.entrySet().stream().map(own -> describe(own.getKey(), own.getValue())).toList();
  }

  private SyncedTables describe(String connection, Collection<StoredStream> streams) {
    boolean isRaw = streams.stream().allMatch(stream -> stream.built() == null);
    String home = isRaw ? schema : RawSchema.servedBy(database, schema);
    Map<String, Map<String, String>> existing = columnsIn(home);
    List<SyncedTables.OfStream> described = new ArrayList<>();
    for (StoredStream stream : streams) {
      TableNames names = TableNames.of(stream);
      Map<String, Map<String, String>> tables = new LinkedHashMap<>();
      for (String name : isRaw ? List.of(names.raw()) : filled(stream)) {
        if (existing.containsKey(name)) {
          tables.put(name, existing.get(name));
        }
      }
      described.add(new SyncedTables.OfStream(stream, tables, lastSynced(connection, stream)));
    }
    described.sort(Comparator.comparing(stream -> stream.stream().id()));
    String catalog = database.texts("SELECT current_database()").get(0);
    return new SyncedTables(connection, catalog, home, described);
  }

  /** Leaves out the tables that stay only because something depends on them. */
  private static List<String> filled(StoredStream stream) {
    if (stream.built() == null) {
      return List.of();
    }
    List<String> names =
        new ArrayList<>(TableNames.of(stream).normalized(stream.built().keepingHistory(false)));
    stream.children().stream()
        .filter(child -> child.layout() != null)
        .forEach(child -> names.add(child.name()));
    return names;
  }

  private Map<String, Map<String, String>> columnsIn(String tableSchema) {
    Map<String, Map<String, String>> tables = new LinkedHashMap<>();
    database.query(
        """
        SELECT table_name, column_name, lower(data_type) FROM information_schema.columns
        WHERE table_catalog = current_database() AND table_schema = ? ORDER BY ordinal_position""",
        row ->
            tables
                .computeIfAbsent(row.getString(1), unused -> new LinkedHashMap<>())
                .put(row.getString(2), row.getString(3)),
        tableSchema);
    return tables;
  }

  /** A backfill brings nothing new, so it does not count. */
  private String lastSynced(String connection, StoredStream stream) {
    return """
        select max(runs.ended_at) from %s runs
        join %s streams using (connection, run)
        where connection = %s and stream = %s
          and streams.status = 'SUCCEEDED' and runs.kind <> 'BACKFILL'
        """
        .formatted(
            database.table(schema, StoreFormat.RUNS),
            database.table(schema, StoreFormat.RUN_STREAMS),
            literal(connection),
            literal(stream.id().toString()));
  }
}
