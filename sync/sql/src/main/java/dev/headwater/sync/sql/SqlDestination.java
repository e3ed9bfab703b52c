package dev.headwater.sync.sql;

import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.DestinationWriter;
import dev.headwater.sync.destination.WriteContext;
import dev.headwater.sync.plan.Inventory;
import dev.headwater.sync.plan.PlannedStream;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.store.SqlStore;
import dev.headwater.sync.sql.tables.ConnectionTables;
import dev.headwater.sync.sql.tables.Expiry;
import dev.headwater.sync.sql.tables.Renaming;
import dev.headwater.sync.store.ConnectionState;
import dev.headwater.sync.store.StreamPosition;
import dev.headwater.time.Ticker;
import java.util.Map;
import java.util.Set;

/** Loads tables in a database, which keeps the state in the same transactions. */
record SqlDestination(@Override SqlStore store, boolean normalizes, Ticker ticker)
    implements Destination {
  @Override
  public Inventory inventory() {
    Database database = store.database();
    database.lockSchema();
    return new TableInventory(
        database.tables(),
        store.otherOwners(),
        normalizes,
        stream -> ConnectionTables.rowsWithoutRaw(database, stream),
        stream -> Expiry.requireRawRows(database, stream),
        (from, to) -> new Renaming(database, from, to).isSafe());
  }

  @Override
  public Inventory emptyInventory() {
    return new TableInventory(
        Set.of(), Map.of(), normalizes, stream -> 0, stream -> {}, (from, to) -> true);
  }

  @Override
  public void prepare(PlannedStream stream, ConnectionState state) {
    new Renaming(store.database(), stream.formerName(), state.get(stream.id()).name()).run();
    boolean resumes = stream.start() == PlannedStream.Start.RESUMED_ATTEMPT;
    if (resumes) {
      state.move(stream.id(), StreamPosition::resumeAttempt);
    }
    tables(state).applyChoices(stream);
    tables(state).prepare(stream.id(), resumes);
  }

  @Override
  public DestinationWriter write(WriteContext context) {
    return new Loader(context, tables(context.state()), normalizes, ticker);
  }

  private ConnectionTables tables(ConnectionState state) {
    return new ConnectionTables(
        store.database(), store.connection(), state, () -> store.otherOwners().keySet());
  }
}
