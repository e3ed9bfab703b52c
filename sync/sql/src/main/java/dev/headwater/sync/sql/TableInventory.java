package dev.headwater.sync.sql;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.plan.Inventory;
import dev.headwater.sync.store.StoredStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The tables of a schema, as planning sees them.
 *
 * @param otherOwners the connection that owns each table name of other connections' streams
 */
record TableInventory(Set<String> existing, Map<String, String> otherOwners, boolean normalizes)
    implements Inventory {
  @Override
  public boolean keepsUnfinishedReads() {
    return true;
  }

  @Override
  public Optional<String> lostRows(StoredStream stream) {
    return Optional.of(stream.tables().raw()).filter(not(existing::contains));
  }

  @Override
  public boolean lostAttempt(StoredStream stream) {
    return !existing.contains(stream.tables().staging());
  }

  @Override
  public void requirePlace(StoredStream stream, boolean isNew) {
    List<String> all = stream.tables().all();
    if (isNew
        && existing.contains(stream.tables().raw())
        && all.stream().noneMatch(otherOwners::containsKey)) {
      String left = all.stream().filter(existing::contains).collect(joining(", "));
      throw new Failure(
          SyncError.TABLES_LEFT_BEHIND, null, "no connection owns the tables " + left);
    }
    for (String table : isNew ? all : yetToMake(stream)) {
      if (otherOwners.containsKey(table)) {
        throw new Failure(
            SyncError.TABLE_OF_OTHER_CONNECTION,
            null,
            "the table %s belongs to the connection \"%s\""
                .formatted(table, otherOwners.get(table)));
      } else if (existing.contains(table)) {
        throw new Failure(
            SyncError.TABLE_EXISTS,
            null,
            "the table %s exists, and no sync made it".formatted(table));
      }
    }
  }

  /** While no sync normalizes, the user's own models may take the typed tables' names. */
  private List<String> yetToMake(StoredStream stream) {
    if (!normalizes) {
      return List.of();
    }
    List<String> tables = new ArrayList<>(stream.tables().normalized(stream.layout()));
    tables.removeAll(stream.tables().normalized(stream.built()));
    return tables;
  }
}
