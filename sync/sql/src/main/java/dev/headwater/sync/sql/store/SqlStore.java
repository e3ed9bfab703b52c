package dev.headwater.sync.sql.store;

import static java.util.Objects.requireNonNull;

import dev.headwater.run.Doubt;
import dev.headwater.sync.command.CommandDestination;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.DatabaseAddress;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.SavedState;
import dev.headwater.sync.store.StoredStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a connection's state and history in a database. Rows that are written through {@link
 * #database} during a commit are in the same transaction.
 */
public final class SqlStore implements CommandDestination.LocalStore {
  private final DatabaseAddress address;
  private final @Nullable String schema;
  private final @Nullable String rawSchema;
  private final String connection;
  private @Nullable Database database;
  private @Nullable RunWriter history;
  private SavedState committed = SavedState.EMPTY;

  public SqlStore(DatabaseAddress address, @Nullable String schema, String connection) {
    this(address, schema, null, connection);
  }

  /** Without a raw schema, the raw and bookkeeping tables stay wherever they are. */
  public SqlStore(
      DatabaseAddress address,
      @Nullable String schema,
      @Nullable String rawSchema,
      String connection) {
    this.rawSchema = rawSchema;
    this.address = address;
    this.schema = schema;
    this.connection = connection;
  }

  public Database database() {
    return requireNonNull(database);
  }

  public String connection() {
    return connection;
  }

  /** The connection that owns each table name of other connections' streams. */
  public Map<String, String> otherOwners() {
    return new StateTables(database(), connection).otherOwners();
  }

  @Override
  public boolean exists() {
    return address.exists();
  }

  @Override
  public boolean lock() {
    database = address.open(schema);
    database.lock(connection);
    RawSchema.follow(database);
    return Connections.exists(database, connection);
  }

  @Override
  public RunRecord beginRun(RunRecord.Kind kind, Instant startedAt) {
    RawSchema.settle(database(), rawSchema, connection);
    committed = new StateTables(database(), connection).read();
    history = new RunWriter(database(), connection, kind, startedAt);
    return RunRecord.begun(connection, database().schema(), history.number(), kind, startedAt);
  }

  @Override
  public SavedState load() {
    return committed;
  }

  @Override
  public void commit(List<RunRecord.StreamRun> figures, Supplier<SavedState> work) {
    committed =
        database()
            .inTransaction(
                () -> {
                  SavedState state = work.get();
                  new StateTables(database(), connection).write(committed, state);
                  figures.forEach(stream -> history().update(stream, state));
                  return state;
                });
  }

  @Override
  public <T> T rehearse(Supplier<T> work) {
    return database().andRollBack(work);
  }

  @Override
  public List<Doubt> doubtsOfAttempt(StoredStream stream) {
    return history().doubtsOfAttempt(stream);
  }

  @Override
  public void releaseDoubts(StoredStream stream) {
    history().releaseDoubts(stream);
  }

  @Override
  public void endRun(RunRecord run) {
    history().finish(run, committed);
  }

  @Override
  public void forget() {
    Connections.forget(database(), connection);
  }

  @Override
  public boolean isLost() {
    return database().isLost();
  }

  @Override
  public long runNumber() {
    return history().number();
  }

  @Override
  public boolean wasLeftEmpty(StoredStream stream) {
    return history().wasLeftEmpty(stream);
  }

  @Override
  public void close() {
    if (database != null) {
      database.close();
    }
  }

  private RunWriter history() {
    return requireNonNull(history);
  }
}
