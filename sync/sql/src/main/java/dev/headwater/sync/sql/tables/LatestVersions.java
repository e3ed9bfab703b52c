package dev.headwater.sync.sql.tables;

import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;

/**
 * What deduplication keeps in place of a history that is turned off: the cursor of each key's
 * current row, and the marks of deletions, without any fields. While new rows are settled, a
 * temporary table stands in for the history.
 */
record LatestVersions(Database database, StreamTables tables) {
  static final String BATCH = "_headwater_versions";
  private static final String COLUMNS =
      "_airbyte_ab_id, _airbyte_emitted_at, _airbyte_unique_key, _airbyte_cursor, _airbyte_deleted, _airbyte_active_row";

  /** Makes {@link #BATCH} of the new rows. */
  void begin(String newRows) {
    database.execute(
        """
        CREATE TEMPORARY TABLE %s AS
        SELECT *, CASE WHEN FALSE THEN _airbyte_start_at END AS _airbyte_end_at FROM (%s) typed"""
            .formatted(BATCH, newRows));
    database.analyze(BATCH);
  }

  /** Adds the versions that the new rows contend with, settles them, and keeps the outcome. */
  void settle(boolean everyKey, Runnable deduplication) {
    if (!database.tables().contains(tables.names().keys())) {
      create(BATCH, "FALSE");
    }
    String rivals =
        everyKey
            ? "TRUE"
            : "_airbyte_unique_key IN (SELECT _airbyte_unique_key FROM " + BATCH + ")";
    copy(keys(), BATCH, rivals);
    database.identifyRows(tables.names().keys());
    database.execute("DELETE FROM " + keys() + " WHERE " + rivals);
    deduplication.run();
    copy(BATCH, keys(), isNeeded());
    database.execute("DROP TABLE " + BATCH);
    database.index(tables.names().keys(), "_airbyte_unique_key", "hash");
  }

  /** Drops the history. Returns the stream as it then is. */
  StoredStream turnOff() {
    StoredStream stream = tables.stream();
    StreamLayout built = stream.built();
    String history = tables.names().history();
    if (built != null && tables.names().normalized(built).contains(history)) {
      if (built.mode() == Mode.DEDUPLICATE && database.tables().contains(history)) {
        create(tables.history(), isNeeded());
      }
      database.executeOrExplain(
          "DROP TABLE IF EXISTS " + tables.history(),
          SyncError.TYPE_CHANGE_BLOCKED,
          reason ->
              "%s cannot be turned off (%s); drop what uses it, and sync again"
                  .formatted(history, reason));
      stream = stream.withBuilt(built.keepingHistory(false));
    }
    return stream.withUpkeep(stream.upkeep().withVersions(false));
  }

  /**
   * Normalization makes a missing history from the raw rows. If some have expired, it starts from
   * the current rows instead.
   */
  StoredStream turnOn() {
    StoredStream stream = tables.stream();
    StreamLayout built = stream.built();
    TableNames names = tables.names();
    if (built != null && built.mode() == Mode.DEDUPLICATE) {
      if (database.tables().contains(names.history())) {
        throw new Failure(
            SyncError.TABLE_EXISTS,
            null,
            "the table %s exists, and no sync made it".formatted(names.history()));
      } else if (database.tables().contains(names.typed())
          && database.tables().contains(names.keys())
          && (Expiry.hasTakenRawRows(stream)
              || ConnectionTables.rowsWithoutRaw(database, stream) > 0)) {
        startHistory(built);
      }
    }
    database.drop(names.keys());
    return stream.withUpkeep(stream.upkeep().withVersions(true));
  }

  private void startHistory(StreamLayout built) {
    String fields =
        ColumnPlacement.of(built, database.dialect()).names().stream()
            .map(name -> "typed." + Database.quote(name) + ", ")
            .collect(joining());
    String start =
        built
            .columnAt(built.cursor())
            .map(column -> database.dialect().convert(column.type(), "latest._airbyte_cursor"))
            .orElse("latest._airbyte_cursor");
    database.execute(
        """
        CREATE TABLE %1$s AS SELECT %2$slatest._airbyte_ab_id, latest._airbyte_emitted_at,
          typed._airbyte_meta, latest._airbyte_unique_key, latest._airbyte_cursor,
          latest._airbyte_deleted, %3$s AS _airbyte_start_at,
          CASE WHEN FALSE THEN %3$s END AS _airbyte_end_at, latest._airbyte_active_row
        FROM %4$s latest LEFT JOIN %5$s typed ON typed._airbyte_ab_id = latest._airbyte_ab_id"""
            .formatted(
                database.table(tables.names().history()), fields, start, keys(), tables.typed()));
  }

  private String isNeeded() {
    // Until a refresh has been normalized, the active rows are from before it.
    return "(_airbyte_active_row = 1 OR (_airbyte_deleted AND %s))".formatted(tables.isCurrent());
  }

  private void create(String from, String condition) {
    database.drop(tables.names().keys());
    database.execute(
        "CREATE TABLE %s AS SELECT %s FROM %s WHERE %s"
            .formatted(keys(), COLUMNS, from, condition));
  }

  private void copy(String from, String to, String condition) {
    database.execute(
        "INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s WHERE %4$s"
            .formatted(to, COLUMNS, from, condition));
  }

  private String keys() {
    return database.table(tables.names().keys());
  }
}
