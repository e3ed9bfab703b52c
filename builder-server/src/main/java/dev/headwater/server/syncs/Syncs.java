package dev.headwater.server.syncs;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.SyncApi.SyncRequest;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.server.runs.EditorInput;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.OpenDatabases;
import dev.headwater.server.workspace.PythonGate;
import dev.headwater.server.workspace.RunFiles;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.sync.sql.DuckDbCopy;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Each environment's latest sync, which follows its database when the connector is renamed. */
@Singleton
public final class Syncs implements OpenDatabases {
  private final Workspace workspace;
  private final Environments environments;
  private final RunFiles files;
  private final RunPool pool;
  private final ScheduledExecutorService executor;
  private final PythonGate python;
  private final Map<String, Started> latestByEnvironment = new HashMap<>();

  /** The connector and the environment are ids. */
  private record Started(
      String connector,
      String environment,
      SyncRequest request,
      Path database,
      BackgroundSync sync) {}

  Syncs(
      Environments environments,
      RunFiles files,
      RunPool pool,
      ScheduledExecutorService executor,
      PythonGate python) {
    this.workspace = environments.workspace();
    this.environments = environments;
    this.files = files;
    this.pool = pool;
    this.executor = executor;
    this.python = python;
  }

  synchronized SyncView start(String connector, SyncRequest request) {
    followMovedFolders();
    String environment = environments.idOf(connector, request.environment());
    Started before = latestByEnvironment.get(environment);
    if (before != null && before.sync().runningId() != null) {
      throw new ApiException(
          ErrorCode.BUSY, "A sync of this environment is running. Wait for it, or stop it.");
    }
    launch(workspace.idOf(connector), environment, request, false);
    return view(connector, environment);
  }

  synchronized SyncView view(String connector, @Nullable String environment) {
    followMovedFolders();
    Started latest = latestByEnvironment.get(environments.idOf(connector, environment));
    return new SyncedDatabase(databaseOf(connector, environment))
        .view(workspace.root(), workspace.file(connector), latest == null ? null : latest.sync());
  }

  synchronized TableRows rows(String connector, @Nullable String environment, String table) {
    followMovedFolders();
    return new SyncedDatabase(databaseOf(connector, environment)).rows(table);
  }

  /**
   * Lets a new connection go on from an environment's sync. {@code create} is handed what copies
   * that database to a path, and no sync starts meanwhile.
   */
  public synchronized void handOver(
      String connector, String environment, String connection, Consumer<Consumer<Path>> create) {
    Started latest = latestByEnvironment.get(environments.idOf(connector, environment));
    if (latest != null && latest.sync().runningId() != null) {
      throw new ApiException(ErrorCode.BUSY, "The sync is still running. Wait for it, or stop it.");
    }
    Path database = databaseOf(connector, environment);
    create.accept(
        target -> {
          if (Files.exists(target)) {
            throw new ApiException(
                ErrorCode.NAME_TAKEN,
                "An earlier connection left "
                    + workspace.root().relativize(target)
                    + ". Choose another name, or delete that file.");
          } else if (Files.exists(database)) {
            DuckDbCopy.make(database, BackgroundSync.CONNECTION, target, connection);
          }
        });
  }

  @Override
  public synchronized <T> T whileClosed(String id, Supplier<T> change) {
    List<Started> paused =
        pause(started -> started.connector().equals(id) || started.environment().equals(id));
    try {
      return change.get();
    } finally {
      paused.forEach(this::resume);
    }
  }

  /** A database that was moved outside the IDE must be closed before its new path is opened. */
  private void followMovedFolders() {
    pause(started -> !started.database().equals(presentDatabaseOf(started))).forEach(this::resume);
  }

  private List<Started> pause(Predicate<Started> wanted) {
    return latestByEnvironment.values().stream()
        .filter(started -> started.sync().runningId() != null && wanted.test(started))
        .filter(started -> started.sync().pause(pool))
        .toList();
  }

  private void resume(Started paused) {
    if (presentDatabaseOf(paused) != null) {
      launch(paused.connector(), paused.environment(), paused.request(), true);
    }
  }

  private void launch(String connector, String environment, SyncRequest request, boolean resumed) {
    EditorInput input =
        EditorInput.of(
            environments,
            connector,
            environment,
            python.toRun(connector, request.components()),
            request.text());
    files.prepareDatabases(connector);
    Path database = databaseOf(connector, environment);
    BackgroundSync sync = new BackgroundSync(input, pool.start(), database, request);
    if (resumed) {
      sync.inform(
          "the sync was paused for a change to its folder, and went on from its last commit");
    }
    latestByEnvironment.put(
        environment, new Started(connector, environment, request, database, sync));
    executor.execute(sync::run);
  }

  /** Null if its connector or its environment has been deleted. */
  private @Nullable Path presentDatabaseOf(Started started) {
    try {
      return databaseOf(started.connector(), started.environment());
    } catch (ApiException gone) {
      return null;
    }
  }

  private Path databaseOf(String connector, @Nullable String environment) {
    return files.database(connector, environments.require(connector, environment));
  }
}
