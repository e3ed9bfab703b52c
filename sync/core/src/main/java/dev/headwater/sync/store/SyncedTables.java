package dev.headwater.sync.store;

import java.util.List;
import java.util.Map;

/**
 * The tables that a connection's syncs have made for others to read, as they now stand. They are
 * the typed ones, or the raw ones of a connection that has no others.
 */
public record SyncedTables(
    String connection, String database, String schema, List<OfStream> streams) {
  /**
   * One stream's share of them. It has no table until its first read has ended.
   *
   * @param tables each table's columns with their types, by its name
   * @param lastSynced a query of when the stream's last good sync ended
   */
  public record OfStream(
      StoredStream stream, Map<String, Map<String, String>> tables, String lastSynced) {}
}
