package dev.headwater.sync.sql.tables;

import static dev.headwater.sync.sql.database.Database.quote;
import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.plan.Purge;
import dev.headwater.sync.privacy.FieldNames;
import dev.headwater.sync.privacy.Redaction;
import dev.headwater.sync.sql.database.Alterations;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes fields that have become private out of all of a stream's tables. Typed rows are changed
 * where they are, since their raw rows may be gone.
 */
final class Purging {
  // Their columns do not keep the source's spelling, which only a raw row can then give.
  private static final Set<FieldType> RESPELLED =
      EnumSet.of(
          FieldType.TIMESTAMP_WITH_TIMEZONE,
          FieldType.TIMESTAMP_WITHOUT_TIMEZONE,
          FieldType.TIME_WITH_TIMEZONE,
          FieldType.TIME_WITHOUT_TIMEZONE);
  private static final String KEY = "_airbyte_unique_key";
  private static final Set<String> TEXTS = Set.of("text", "VARCHAR");

  private final Database database;
  private final StreamTables tables;
  private final StoredStream before;
  private final Redaction fields;
  private final PurgedValues values;
  private final Set<String> existing;

  /** The tables' stream has the layouts that the purge leads to. */
  Purging(StreamTables tables, Purge purge) {
    this.database = tables.database();
    this.tables = tables;
    before = purge.before();
    fields = purge.fields();
    values = new PurgedValues(purge);
    existing = database.tables();
  }

  /** Returns the stream as it then is. */
  StoredStream run() {
    TableNames names = tables.names();
    for (String table : present(List.of(names.raw(), names.staging()))) {
      database.identifyRows(table, "_airbyte_ab_id");
      new ValueRewrite(database, table).run("_airbyte_data", "JSON", values::record);
    }
    StoredStream stream = ChildTables.clear(tables);
    StreamLayout built = before.built();
    if (built == null) {
      return stream;
    }
    requireNoFormerHistory(built);
    if (!fields.hash().isEmpty() && existing.contains(names.raw())) {
      // The hash of an object that was flattened needs a column of its own.
      stream = InferredColumns.refit(new StreamTables(database, stream, tables.ids()));
    }
    List<String> typed = new ArrayList<>(names.normalized(built.keepingHistory(false)));
    typed.add(names.keys());
    Alterations alterations = database.alterations();
    // DuckDB cannot alter a table whose rows the same transaction has changed.
    present(typed).forEach(table -> reshape(table, built, alterations));
    present(typed).forEach(database::prepareToReplaceRows);
    if (built.mode() == Mode.DEDUPLICATE && losesIdentity(built)) {
      if (Expiry.hasTakenRawRows(stream) && !stream.position().inAttempt()) {
        throw Expiry.refusal("the purge changes the keys of " + stream.id());
      }
      present(typed).forEach(table -> database.execute("DELETE FROM " + database.table(table)));
      stream = stream.at(stream.position().normalizedTo(0));
    } else {
      present(typed).forEach(table -> rewrite(table, built));
      refill(alterations);
    }
    // A planner's statistics hold samples of the values.
    present(typed).forEach(table -> database.analyze(database.table(table)));
    alterations.finish();
    return stream;
  }

  /** Nothing records the columns, key and cursor that such a table was filled with. */
  private void requireNoFormerHistory(StreamLayout built) {
    String history = tables.names().history();
    if (built.keepsHistory()
        && existing.contains(history)
        && database.exists("SELECT 1 FROM " + database.table(history))) {
      throw new Failure(
          SyncError.PURGE_BLOCKED,
          null,
          "%s is left from an earlier mode and cannot be purged, so nothing was purged or written; empty or drop that table, and purge again"
              .formatted(history));
    }
  }

  /** Such a stream has just been given another key or cursor, and is rebuilt anyway. */
  private boolean losesIdentity(StreamLayout built) {
    return FieldNames.cover(fields.names(), String.join(".", built.cursor()))
        || built.key().stream()
            .map(path -> String.join(".", path))
            .anyMatch(
                field ->
                    FieldNames.reachInto(fields.names(), field)
                        || (FieldNames.cover(fields.names(), field)
                            && !fields.hash().contains(field)));
  }

  private void reshape(String table, StreamLayout built, Alterations alterations) {
    Map<String, String> types = typesIn(table);
    Map<Alterations.Column, String> texts = new LinkedHashMap<>();
    for (StreamLayout.Column column : columnsOf(built, types)) {
      String name = quote(column.name());
      if (!isHashed(column) && FieldNames.cover(fields.names(), column.path())) {
        database.executeOrExplain(
            "ALTER TABLE " + database.table(table) + " DROP COLUMN " + name,
            SyncError.PURGE_BLOCKED,
            reason ->
                "the column %s of %s cannot be dropped (%s), so nothing was purged or written; drop the view or index that is in the way, and purge again"
                    .formatted(name, table, reason));
      } else if (isHashed(column) && !TEXTS.contains(types.get(column.name()))) {
        texts.put(
            new Alterations.Column(column.name(), "TEXT"),
            "CAST(%s AS TEXT)".formatted(RESPELLED.contains(column.type()) ? "NULL" : name));
      }
    }
    alterations.retype(table, texts);
  }

  private void rewrite(String table, StreamLayout built) {
    Map<String, String> types = typesIn(table);
    ValueRewrite rewrite = new ValueRewrite(database, table);
    for (StreamLayout.Column column : columnsOf(built, types)) {
      boolean hashed = isHashed(column);
      if (hashed || FieldNames.reachInto(fields.names(), column.field())) {
        rewrite.run(
            column.name(),
            requireNonNull(types.get(column.name())),
            (row, text) -> values.cell(row, text, column, hashed));
      }
    }
    String overflow = types.get(TableNames.OVERFLOW);
    if (overflow != null) {
      rewrite.run(TableNames.OVERFLOW, overflow, values::record);
    }
    if (types.containsKey(KEY) && hashesKey(built)) {
      rewrite.run(KEY, "TEXT", (row, text) -> values.uniqueKey(row, text, built.key()));
    }
  }

  /** Where a raw row is left, it says exactly what a new row with these values would get. */
  private void refill(Alterations alterations) {
    StreamLayout built = requireNonNull(tables.stream().built()).keepingHistory(false);
    StreamTables purged =
        new StreamTables(database, tables.stream().withLayout(built), tables.ids());
    List<String> names = new ArrayList<>(purged.names().normalized(built));
    if (!existing.containsAll(names) || !existing.contains(purged.names().raw())) {
      return;
    }
    List<StreamLayout.Column> placed = ColumnPlacement.of(built, database.dialect()).columns();
    List<StreamLayout.Column> hashed =
        placed.stream()
            .filter(this::isHashed)
            .filter(column -> typesIn(names.get(0)).containsKey(column.name()))
            .toList();
    if (!hashed.isEmpty()) {
      new TypedTables(purged, alterations).refill(hashed);
    }
    if (built.mode() == Mode.DEDUPLICATE) {
      // A row without a key is known by a digest of its whole record.
      String stale =
          hashesKey(built) ? "TRUE" : "stale." + KEY + " LIKE '" + UniqueKey.NO_KEY + "%'";
      names.add(purged.names().keys());
      for (String table : present(names)) {
        database.execute(
            """
            UPDATE %1$s AS stale SET %2$s = fresh.%2$s FROM (%3$s) fresh
            WHERE stale._airbyte_ab_id = fresh._airbyte_ab_id AND %4$s AND stale.%2$s <> fresh.%2$s"""
                .formatted(database.table(table), KEY, purged.keysIn(purged.raw(), "TRUE"), stale));
      }
    }
  }

  private boolean hashesKey(StreamLayout built) {
    return built.key().stream().anyMatch(path -> fields.hash().contains(String.join(".", path)));
  }

  private boolean isHashed(StreamLayout.Column column) {
    return fields.hash().contains(column.field());
  }

  private static List<StreamLayout.Column> columnsOf(
      StreamLayout built, Map<String, String> types) {
    return built.columns().stream().filter(column -> types.containsKey(column.name())).toList();
  }

  private Map<String, String> typesIn(String table) {
    return database.pairs(
        "SELECT column_name, data_type FROM information_schema.columns"
            + " WHERE table_catalog = current_database() AND table_schema = ? AND table_name = ?",
        database.schemaOf(table),
        table);
  }

  private List<String> present(List<String> names) {
    return names.stream().filter(existing::contains).toList();
  }
}
