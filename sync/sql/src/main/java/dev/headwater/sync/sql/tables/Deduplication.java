package dev.headwater.sync.sql.tables;

import static dev.headwater.sync.sql.database.Database.quote;
import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.FieldType;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.Dialect;
import dev.headwater.sync.store.StreamPosition;

/**
 * Settles the rows just added to a history, and brings the typed table in line. A new row comes in
 * as its key's only version, so only the keys that have several need any work.
 */
final class Deduplication {
  private static final String CONTESTED = "_headwater_contested";
  private static final String IS_CONTESTED =
      "_airbyte_unique_key IN (SELECT _airbyte_unique_key FROM " + CONTESTED + ")";
  // Such as 25/12/2026 or "Fri, 25 Dec", whose order as text says nothing.
  private static final String DAY_OR_NAME_FIRST = "^([0-9]{1,2}[-/. ]|[A-Za-z]{3,9},? )";

  private final Database database;
  private final StreamTables tables;
  private final CursorTimes times;
  private final String fields;
  private final boolean everyKey;
  private final String mayChange;
  private final String rivals;

  /** It settles the keys of the new rows, or all. */
  Deduplication(StreamTables tables, CursorOrder order, boolean all) {
    this.database = tables.database();
    this.tables = tables;
    times = new CursorTimes(database, order.formats());
    // After a refresh, every key is in question: one that it did not bring has been deleted.
    StreamPosition position = tables.stream().position();
    everyKey =
        all || position.normalizedRow() == 0 || position.normalizedRow() < position.refreshedFrom();
    // Otherwise a row that changes all day would have all its versions ranked at each commit.
    mayChange = order.onlyRises() && !everyKey ? " AND _airbyte_end_at IS NULL" : "";
    rivals = IS_CONTESTED + mayChange;
    fields =
        ColumnPlacement.of(tables.stream().layout(), database.dialect()).names().stream()
            .map(name -> quote(name) + ", ")
            .collect(joining());
  }

  void run() {
    if (tables.keepsOnlyKeys()) {
      new LatestVersions(database, tables).settle(everyKey, this::settle);
    } else {
      settle();
    }
  }

  private void settle() {
    if (findContestedKeys()) {
      dropReplays();
      rankVersions();
      String contested = "DELETE FROM " + tables.typed() + " AS typed WHERE " + IS_CONTESTED;
      if (tables.keepsOnlyKeys()) {
        // The typed row is the only copy of an old version that stays current.
        database.execute(
            """
            %s AND NOT EXISTS (SELECT 1 FROM %s versions
              WHERE versions._airbyte_ab_id = typed._airbyte_ab_id AND _airbyte_active_row = 1)"""
                .formatted(contested, tables.history()));
      } else {
        database.execute(contested);
        copyActive("NOT " + tables.isNew() + " AND " + IS_CONTESTED);
      }
    }
    copyActive(tables.isNew());
    database.execute("DROP TABLE " + CONTESTED);
  }

  private boolean findContestedKeys() {
    String touched =
        "_airbyte_unique_key IN (SELECT _airbyte_unique_key FROM %s WHERE %s)"
            .formatted(tables.history(), tables.isNew());
    database.execute(
        """
        CREATE TEMPORARY TABLE %s AS SELECT _airbyte_unique_key FROM %s WHERE %s
        GROUP BY _airbyte_unique_key HAVING count(*) > 1 OR NOT bool_and(%s)"""
            .formatted(
                CONTESTED,
                tables.history(),
                everyKey ? "TRUE" : touched + mayChange,
                tables.isCurrent()));
    database.analyze(CONTESTED);
    return database.count(CONTESTED) > 0;
  }

  /** Of the rows that are alike in key, cursor and every field, the last one emitted stays. */
  private void dropReplays() {
    database.execute(
        """
        DELETE FROM %1$s WHERE _airbyte_ab_id IN (
          SELECT _airbyte_ab_id FROM (
            SELECT _airbyte_ab_id, row_number() OVER (
              PARTITION BY _airbyte_unique_key, _airbyte_cursor, %2$s_airbyte_deleted
              ORDER BY %3$s DESC, _airbyte_emitted_at DESC, _airbyte_ab_id DESC) AS place
            FROM %1$s WHERE %4$s) copies
          WHERE copies.place > 1)"""
            .formatted(tables.history(), fields, tables.isCurrent(), rivals));
  }

  /**
   * Orders a key's versions by cursor, as a number, a time or else text, and then by emission. What
   * the last refresh did not bring comes first, and has ended. A deletion without a cursor cannot
   * be placed by one, so it starts a new life for its key.
   */
  private void rankVersions() {
    times.read(
        """
        SELECT _airbyte_cursor FROM %1$s WHERE %2$s AND _airbyte_unique_key IN (
          SELECT _airbyte_unique_key FROM %1$s WHERE %2$s
          GROUP BY _airbyte_unique_key HAVING min(_airbyte_cursor) <> max(_airbyte_cursor))"""
            .formatted(tables.history(), rivals));
    database.execute(
        """
        UPDATE %1$s AS history SET _airbyte_end_at = ranked.end_at, _airbyte_active_row = ranked.active
        FROM (
          SELECT _airbyte_ab_id AS id,
            coalesce(lead(_airbyte_start_at) OVER oldest_first,
              CASE WHEN NOT %2$s AND NOT _airbyte_deleted THEN coalesce(_airbyte_end_at, %5$s) END) AS end_at,
            CASE WHEN lead(1) OVER oldest_first IS NULL AND %2$s AND NOT _airbyte_deleted
              THEN 1 ELSE 0 END AS active
          FROM (%3$s) versions
          WINDOW oldest_first AS (
            PARTITION BY _airbyte_unique_key
            ORDER BY %2$s, life, as_number NULLS FIRST, as_time NULLS FIRST,
              %4$s COLLATE "C" NULLS FIRST, _airbyte_emitted_at, _airbyte_ab_id)) ranked
        WHERE history._airbyte_ab_id = ranked.id AND (history._airbyte_active_row <> ranked.active
          OR history._airbyte_end_at IS DISTINCT FROM ranked.end_at)"""
            .formatted(
                tables.history(), tables.isCurrent(), versions(), asText(), timeOfRemoval()));
    database.execute("DROP TABLE " + CursorTimes.TABLE);
  }

  private String versions() {
    Dialect dialect = database.dialect();
    return """
        SELECT *, %s AS as_number, %s AS as_time,
          count(CASE WHEN _airbyte_deleted AND spelled IS NULL THEN 1 END) OVER (
            PARTITION BY _airbyte_unique_key ORDER BY _airbyte_emitted_at, _airbyte_ab_id) AS life
        FROM (
          SELECT _airbyte_ab_id, _airbyte_emitted_at, _airbyte_unique_key, _airbyte_deleted,
            _airbyte_start_at, _airbyte_end_at, coalesce(times._airbyte_instant, _airbyte_cursor) AS spelled
          FROM %s LEFT JOIN %s times USING (_airbyte_cursor) WHERE %s) contested"""
        .formatted(
            dialect.convert(FieldType.NUMBER, "spelled"),
            dialect.convert(FieldType.TIMESTAMP_WITH_TIMEZONE, "spelled"),
            tables.history(),
            CursorTimes.TABLE,
            rivals);
  }

  /** What is left of a cursor to compare as text. Of a time, that is its digits past the sixth. */
  private String asText() {
    Dialect dialect = database.dialect();
    return """
        CASE WHEN as_time IS NOT NULL AND %s
            THEN rtrim(regexp_replace(spelled, '^.*[.][0-9]{6}([0-9]+).*$', '\\1'), '0')
          WHEN as_number IS NOT NULL OR as_time IS NOT NULL OR %s THEN '' ELSE spelled END"""
        .formatted(
            dialect.matches("spelled", "[.][0-9]{7}"),
            dialect.matches("spelled", DAY_OR_NAME_FIRST));
  }

  /** A source does not say when it deleted a row, so that is now, or else the highest count. */
  private String timeOfRemoval() {
    FieldType type = TypedTables.cursorType(tables.stream().layout());
    String highest =
        type.isNumeric()
            ? "(SELECT max(_airbyte_start_at) FROM " + tables.history() + ")"
            : "_airbyte_start_at";
    return "coalesce(" + times.now(type) + ", " + highest + ")";
  }

  private void copyActive(String condition) {
    String columns =
        fields + "_airbyte_ab_id, _airbyte_emitted_at, _airbyte_meta, _airbyte_unique_key";
    database.execute(
        "INSERT INTO %s (%s) SELECT %s FROM %s WHERE _airbyte_active_row = 1 AND %s"
            .formatted(tables.typed(), columns, columns, tables.history(), condition));
  }
}
