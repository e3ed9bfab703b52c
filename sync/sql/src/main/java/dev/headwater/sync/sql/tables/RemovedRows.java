package dev.headwater.sync.sql.tables;

import static java.util.stream.Collectors.joining;

import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.store.StoredStream;
import dev.headwater.sync.store.StreamLayout;
import java.util.List;

/** Counts the rows that a stream's tables would lose if its staged rows took their place. */
record RemovedRows(Database database, StreamTables tables) {
  long count() {
    return switch (tables.stream().mode()) {
      case FULL_APPEND -> 0;
      case DEDUPLICATE -> missingKeys(currentKeys());
      case OVERWRITE, APPEND -> ofReplacing();
    };
  }

  /** Without a key, a row that changed cannot be told from one that went, so only numbers count. */
  private long ofReplacing() {
    StoredStream stream = tables.stream();
    long staged = database.count(tables.staging());
    long lost = 0;
    if (!stream.layout().key().isEmpty()) {
      lost = Math.max(missingKeys(keysIn(tables.raw(), "TRUE")), missingTypedKeys());
    } else if (stream.mode() == Mode.APPEND) {
      String distinct = "SELECT count(DISTINCT md5(CAST(_airbyte_data AS TEXT))) FROM ";
      lost =
          database.number(distinct + tables.raw()) - database.number(distinct + tables.staging());
    }
    long rawRows = database.count(tables.raw());
    long rows = Math.max(rawRows, hasTypedTable() ? database.count(tables.typed()) : 0);
    // An appended table's repeats are no loss, unless a pruned raw table hides which they are.
    boolean everyRowCounts = stream.mode() == Mode.OVERWRITE || rows > rawRows;
    return Math.max(0, Math.max(lost, everyRowCounts ? rows - staged : 0));
  }

  /**
   * The typed table knows of rows that were pruned, and the raw one of those not yet normalized.
   */
  private String currentKeys() {
    StreamLayout built = tables.stream().built();
    if (built == null
        || built.mode() != Mode.DEDUPLICATE
        || !built.key().equals(tables.stream().layout().key())
        || !hasTypedTable()) {
      return keysIn(tables.raw(), tables.isCurrent());
    }
    String unseen = keysIn(tables.raw(), tables.isCurrent() + " AND " + tables.isNew());
    return "SELECT _airbyte_unique_key FROM %s UNION %s".formatted(tables.typed(), unseen);
  }

  /** Where raw rows have expired or were pruned, only the typed table's columns have their keys. */
  private long missingTypedKeys() {
    StreamLayout layout = tables.stream().layout();
    StreamLayout built = tables.stream().built();
    if (built == null
        || !hasTypedTable()
        || !built.key().equals(layout.key())
        || ConnectionTables.rowsWithoutRaw(database, tables.stream()) == 0) {
      return 0;
    }
    List<StreamLayout.Column> key =
        layout.key().stream().flatMap(path -> built.columnAt(path).stream()).distinct().toList();
    if (key.isEmpty()) {
      return 0;
    }
    String texts =
        key.stream()
            .map(column -> "CAST(" + Database.quote(column.name()) + " AS TEXT)")
            .collect(joining(", "));
    String staged =
        new TypedRows(
                database.dialect(),
                new StreamLayout(Mode.APPEND, List.of(), List.of(), key, built.shape()))
            .query(tables.staging(), "TRUE");
    return database.count(
        "(SELECT %1$s FROM %2$s EXCEPT SELECT %1$s FROM (%3$s) staged) missing"
            .formatted(texts, tables.typed(), staged));
  }

  private long missingKeys(String oldKeys) {
    return database.count(
        "((%s) EXCEPT (%s)) missing".formatted(oldKeys, keysIn(tables.staging(), "TRUE")));
  }

  private String keysIn(String table, String condition) {
    return "SELECT _airbyte_unique_key FROM (%s) keyed".formatted(tables.keysIn(table, condition));
  }

  private boolean hasTypedTable() {
    return tables.stream().built() != null && database.tables().contains(tables.names().typed());
  }
}
