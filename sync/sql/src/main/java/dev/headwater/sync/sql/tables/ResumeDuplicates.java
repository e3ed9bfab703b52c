package dev.headwater.sync.sql.tables;

import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Database;

/**
 * Takes out of a resumed full refresh the rows that resuming sent again. A declared key need not be
 * unique, so it is believed only if no single read, this attempt's or the last, contradicts it.
 */
record ResumeDuplicates(Database database, StreamTables tables) {
  private static final String ROWS = "_headwater_rows";

  /** Returns how many rows gave way to a row of the same key with another cursor. */
  long drop() {
    database.identifyRows(tables.names().staging());
    database.execute("CREATE TEMPORARY TABLE " + ROWS + " AS " + describe(tables.staging()));
    database.analyze(ROWS);
    String lastRead = "(" + describe(tables.raw()) + ") earlier";
    boolean overwrites = tables.stream().mode() == Mode.OVERWRITE;
    boolean keyRepeats =
        exists(ROWS, "read, identity", "count(DISTINCT content) > 1")
            || (overwrites && exists(lastRead, "identity", "count(DISTINCT content) > 1"));
    // A resumed read may itself send a record twice, when it looks back over its first window.
    boolean recordsRepeat =
        exists(
                ROWS,
                "read, content",
                "count(*) > 1 AND read = (SELECT min(read) FROM " + ROWS + ")")
            || (overwrites && exists(lastRead, "content", "count(*) > 1"));
    String gaveWay =
        "count(DISTINCT coalesce(identity || _airbyte_cursor, content)) - count(DISTINCT identity)";
    long replaced = keyRepeats ? 0 : database.number("SELECT " + gaveWay + " FROM " + ROWS);
    database.execute(
        """
        DELETE FROM %s WHERE _airbyte_ab_id IN (
          SELECT _airbyte_ab_id FROM (
            SELECT _airbyte_ab_id, rank() OVER (PARTITION BY %s ORDER BY %s DESC) AS place FROM %s) ranked
          WHERE place > 1)"""
            .formatted(
                tables.staging(),
                keyRepeats ? "content" : "identity",
                recordsRepeat ? "read" : "_airbyte_ab_id",
                ROWS));
    database.execute("DROP TABLE " + ROWS);
    return replaced;
  }

  private String describe(String table) {
    return """
        SELECT _airbyte_ab_id, %s AS read, _airbyte_unique_key AS identity, _airbyte_cursor,
          md5(CAST(_airbyte_data AS TEXT)) AS content
        FROM %s JOIN (%s) keyed USING (_airbyte_ab_id)"""
        .formatted(RowIds.read(), table, tables.keysIn(table, "TRUE"));
  }

  private boolean exists(String rows, String groups, String condition) {
    return database.exists(
        "SELECT 1 FROM %s GROUP BY %s HAVING %s".formatted(rows, groups, condition));
  }
}
