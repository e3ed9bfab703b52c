package dev.headwater.sync;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.database.Address;
import dev.headwater.sync.database.Database;
import dev.headwater.sync.store.Connections;
import dev.headwater.sync.store.History;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run's hold on its connection. One that exists is locked, and has the run in its history, from
 * the start. A new one leaves no trace, not even a file, until it is registered.
 */
final class Session implements AutoCloseable {
  private final Settings settings;
  private final Instant startedAt = Instant.now();
  private @Nullable Database database;
  private @Nullable Store store;
  private @Nullable History history;
  private boolean isNew = true;

  Session(Settings settings) {
    this.settings = settings;
  }

  void begin() {
    boolean exists =
        settings.to() instanceof Settings.ToCommand to
            ? Files.isDirectory(to.stateFolder()) && stateIn(to.stateFolder()).exists()
            : ((Settings.ToDatabase) settings.to()).address().exists();
    if (exists) {
      lock();
      if (!isNew) {
        register();
      }
    }
  }

  /** Enters the run in the connection's history, unless it is there. */
  void register() {
    if (history == null) {
      Settings.Request request = settings.request();
      store = new Store(database == null ? lock() : database, settings.name());
      history =
          new History(
              store,
              request.isBackfill()
                  ? RunRecord.Kind.BACKFILL
                  : request.refresh() == null ? RunRecord.Kind.SYNC : RunRecord.Kind.REFRESH,
              startedAt);
    }
  }

  /** Takes back a connection that this run registered. */
  void withdrawIfNew() {
    if (isNew) {
      Connections.forget(store().database(), settings.name());
      history = null;
    }
  }

  Store store() {
    return requireNonNull(store);
  }

  /** Empty unless the run is registered. */
  Optional<History> history() {
    return Optional.ofNullable(history);
  }

  @Override
  public void close() {
    if (database != null) {
      database.close();
    }
  }

  private Database lock() {
    database = open();
    database.lock(settings.name());
    isNew = !Connections.exists(database, settings.name());
    return database;
  }

  private Database open() {
    if (settings.to() instanceof Settings.ToDatabase to) {
      return to.address().open(to.schema());
    }
    Path folder = ((Settings.ToCommand) settings.to()).stateFolder();
    try {
      Files.createDirectories(folder);
    } catch (IOException failed) {
      throw Failure.config(
          Location.of(folder.toString()), "the state folder cannot be made: " + failed);
    }
    return stateIn(folder).open(null);
  }

  private Address stateIn(Path folder) {
    return Address.inStateFolder(folder, settings.name());
  }
}
