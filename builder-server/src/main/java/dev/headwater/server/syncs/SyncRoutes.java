package dev.headwater.server.syncs;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.SyncApi.SyncRequest;
import dev.headwater.server.api.SyncApi.SyncView;
import dev.headwater.server.api.SyncApi.TableRows;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Syncs the text in the editor into a local DuckDB, in the background. */
@Path("/api")
public class SyncRoutes {
  private final Syncs syncs;

  SyncRoutes(Syncs syncs) {
    this.syncs = syncs;
  }

  @POST
  @Path("connectors/{name}/sync")
  @Operation(summary = "Start a sync into the environment's local DuckDB")
  public SyncView startSync(@RestPath String name, SyncRequest request) {
    return syncs.start(name, request);
  }

  @GET
  @Path("connectors/{name}/sync")
  @Operation(summary = "Show that database's tables and runs, and the sync under way")
  public SyncView viewSync(@RestPath String name, @RestQuery @Nullable String environment) {
    return syncs.view(name, environment);
  }

  @GET
  @Path("connectors/{name}/sync/rows")
  @Operation(summary = "Show the newest rows of one of its tables")
  public TableRows viewRows(
      @RestPath String name,
      @RestQuery @Nullable String environment,
      @RestQuery @Nullable String table) {
    return syncs.rows(name, environment, requireNonNullElse(table, ""));
  }
}
