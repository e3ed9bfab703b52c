package dev.headwater.sync.sql.tables;

import dev.headwater.sync.catalog.Mode;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.StoredStream;

/** A stream's tables, and the conditions on their rows, as SQL spells them. */
record StreamTables(Database database, StoredStream stream, RowIds ids) {
  TableNames names() {
    return TableNames.of(stream);
  }

  String raw() {
    return database.table(names().raw());
  }

  String staging() {
    return database.table(names().staging());
  }

  String typed() {
    return database.table(names().typed());
  }

  /** Where versions are settled, which is a temporary table while the history is turned off. */
  String history() {
    return names().versioned() ? database.table(names().history()) : LatestVersions.BATCH;
  }

  /** Whether rows are deduplicated with the history turned off. */
  boolean keepsOnlyKeys() {
    return stream.mode() == Mode.DEDUPLICATE && !stream.upkeep().versioned();
  }

  /** The condition that a row has yet to be normalized. */
  String isNew() {
    return ids.after(stream.position().normalizedRow());
  }

  /** The condition that no refresh has superseded a row. */
  String isCurrent() {
    return ids.after(stream.position().refreshedFrom());
  }

  /** A query of the id, unique key and cursor of raw or staged rows, whatever the stream's mode. */
  String keysIn(String table, String condition) {
    return TypedRows.ofKeys(database.dialect(), stream.layout()).query(table, condition);
  }
}
