package dev.headwater.sync.sql;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.StreamId;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.plan.Inventory;
import dev.headwater.sync.sql.database.ReservedColumns;
import dev.headwater.sync.sql.database.TableNames;
import dev.headwater.sync.store.StoredStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * The tables of a schema, as planning sees them.
 *
 * @param otherOwners the connection that owns each table name of other connections' streams
 * @param orphans counts a stream's typed rows whose raw rows are gone
 * @param expiryCheck throws if a stream needs raw rows that have expired
 * @param renames whether the tables of one name can safely take another
 */
record TableInventory(
    Set<String> existing,
    Map<String, String> otherOwners,
    boolean normalizes,
    ToLongFunction<StoredStream> orphans,
    Consumer<StoredStream> expiryCheck,
    BiPredicate<String, String> renames)
    implements Inventory {
  @Override
  public String nameFor(StreamId stream, Collection<StoredStream> others) {
    return TableNames.choose(stream, others);
  }

  @Override
  public List<String> reservedColumns() {
    return ReservedColumns.NAMES;
  }

  @Override
  public boolean shapesTables() {
    return true;
  }

  @Override
  public boolean canRename(StoredStream stream, String name) {
    return new TableNames(name).all().stream().noneMatch(otherOwners::containsKey)
        && renames.test(stream.name(), name);
  }

  @Override
  public long rowsWithoutRaw(StoredStream stream) {
    return normalizes ? orphans.applyAsLong(stream) : 0;
  }

  @Override
  public boolean canPurge() {
    return true;
  }

  @Override
  public void requireUnexpiredRows(StoredStream stream) {
    if (normalizes && lostRows(stream).isEmpty()) {
      expiryCheck.accept(stream);
    }
  }

  @Override
  public boolean keepsUnfinishedReads() {
    return true;
  }

  @Override
  public Optional<String> lostRows(StoredStream stream) {
    return Optional.of(TableNames.of(stream).raw()).filter(not(existing::contains));
  }

  @Override
  public boolean lostAttempt(StoredStream stream) {
    return !existing.contains(TableNames.of(stream).staging());
  }

  @Override
  public void requirePlace(StoredStream stream, boolean isNew) {
    List<String> all = TableNames.of(stream).all();
    if (isNew
        && existing.contains(TableNames.of(stream).raw())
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
    List<String> tables = new ArrayList<>(TableNames.of(stream).normalized(stream.layout()));
    tables.removeAll(TableNames.of(stream).normalized(stream.built()));
    return tables;
  }
}
