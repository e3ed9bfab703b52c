package dev.headwater.sync.sql.tables;

import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import dev.headwater.sync.store.StreamPosition;

/** Counts the rows that a stream's tables would lose if its staged rows took their place. */
final class RemovedRows {
  private final Database database;
  private final StoredStream stream;
  private final RowIds ids;
  private final String raw;
  private final String staging;
  private final String typed;

  RemovedRows(Database database, StoredStream stream, RowIds ids) {
    this.database = database;
    this.stream = stream;
    this.ids = ids;
    raw = database.table(stream.tables().raw());
    staging = database.table(stream.tables().staging());
    typed = database.table(stream.tables().typed());
  }

  long count() {
    return switch (stream.mode()) {
      case FULL_APPEND -> 0;
      case DEDUPLICATE -> missingKeys(currentKeys());
      case OVERWRITE, APPEND -> ofReplacing();
    };
  }

  /** Without a key, a row that changed cannot be told from one that went, so only numbers count. */
  private long ofReplacing() {
    long staged = rowsIn(staging);
    long lost = 0;
    if (!stream.layout().key().isEmpty()) {
      lost = missingKeys(keysIn(raw, "TRUE"));
    } else if (stream.mode() == Mode.APPEND) {
      String distinct = "SELECT count(DISTINCT md5(CAST(_airbyte_data AS TEXT))) FROM ";
      lost = database.number(distinct + raw) - database.number(distinct + staging);
    }
    long rawRows = rowsIn(raw);
    long rows = Math.max(rawRows, hasTypedTable() ? rowsIn(typed) : 0);
    // An appended table's repeats are no loss, unless a pruned raw table hides which they are.
    boolean everyRowCounts = stream.mode() == Mode.OVERWRITE || rows > rawRows;
    return Math.max(0, Math.max(lost, everyRowCounts ? rows - staged : 0));
  }

  /**
   * The typed table knows of rows that were pruned, and the raw one of those not yet normalized.
   */
  private String currentKeys() {
    StreamPosition position = stream.position();
    StreamLayout built = stream.built();
    if (built == null
        || built.mode() != Mode.DEDUPLICATE
        || !built.key().equals(stream.layout().key())
        || !hasTypedTable()) {
      return keysIn(raw, ids.after(position.refreshedFrom()));
    }
    return "SELECT _airbyte_unique_key FROM %s UNION %s"
        .formatted(
            typed,
            keysIn(raw, ids.after(Math.max(position.normalizedRow(), position.refreshedFrom()))));
  }

  private long missingKeys(String oldKeys) {
    return database.number(
        "SELECT count(*) FROM ((%s) EXCEPT (%s)) missing"
            .formatted(oldKeys, keysIn(staging, "TRUE")));
  }

  private String keysIn(String table, String condition) {
    return "SELECT _airbyte_unique_key FROM (%s) keyed"
        .formatted(TypedRows.keys(database.dialect(), stream.layout(), table, condition));
  }

  private boolean hasTypedTable() {
    return stream.built() != null && database.tables().contains(stream.tables().typed());
  }

  private long rowsIn(String table) {
    return database.number("SELECT count(*) FROM " + table);
  }
}
