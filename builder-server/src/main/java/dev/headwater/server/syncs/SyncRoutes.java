package dev.headwater.server.syncs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import dev.headwater.server.api.SyncApi.SyncRequest;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.server.runs.EditorInput;
import dev.headwater.server.runs.RunInput;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.RunFiles;
import dev.headwater.server.workspace.Workspace;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Syncs the text in the editor into a local DuckDB, in the background. */
@Path("/api")
public class SyncRoutes {
  private final Environments environments;
  private final RunFiles files;
  private final RunPool pool;
  private final ScheduledExecutorService executor;
  private final Map<SyncedDatabase, BackgroundSync> latest = new ConcurrentHashMap<>();

  SyncRoutes(
      Environments environments, RunFiles files, RunPool pool, ScheduledExecutorService executor) {
    this.environments = environments;
    this.files = files;
    this.pool = pool;
    this.executor = executor;
  }

  @POST
  @Path("connectors/{name}/sync")
  @Operation(summary = "Start a sync into the environment's local DuckDB")
  public synchronized SyncView startSync(@RestPath String name, SyncRequest request) {
    SyncedDatabase database = databaseOf(name, request.environment());
    BackgroundSync before = latest.get(database);
    if (before != null && before.runningId() != null) {
      throw new ApiException(
          ErrorCode.BUSY, "A sync of this environment is running. Wait for it, or stop it.");
    }
    RunInput input = EditorInput.of(environments, name, request.environment(), request.text());
    files.prepareDatabases(name);
    BackgroundSync sync = new BackgroundSync(input, pool.start(), database.file(), request);
    latest.put(database, sync);
    executor.execute(sync::run);
    return viewSync(name, request.environment());
  }

  @GET
  @Path("connectors/{name}/sync")
  @Operation(summary = "Show that database's tables and runs, and the sync under way")
  public SyncView viewSync(@RestPath String name, @RestQuery @Nullable String environment) {
    SyncedDatabase database = databaseOf(name, environment);
    Workspace workspace = files.workspace();
    return database.view(workspace.root(), workspace.file(name), latest.get(database));
  }

  @GET
  @Path("connectors/{name}/sync/rows")
  @Operation(summary = "Show the newest rows of one of its tables")
  public TableRows viewRows(
      @RestPath String name,
      @RestQuery @Nullable String environment,
      @RestQuery @Nullable String table) {
    return databaseOf(name, environment).rows(requireNonNullElse(table, ""));
  }

  private SyncedDatabase databaseOf(String name, @Nullable String environment) {
    return new SyncedDatabase(files.database(name, environments.require(name, environment)));
  }
}
