package dev.headwater.server.connections;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.ConnectionApi.ConnectionCheck;
import dev.headwater.server.api.ConnectionApi.ConnectionDraft;
import dev.headwater.server.api.ConnectionApi.ConnectionList;
import dev.headwater.server.api.ConnectionApi.ConnectionLogLine;
import dev.headwater.server.api.ConnectionApi.ConnectionRunRequest;
import dev.headwater.server.api.ConnectionApi.DatabaseCheck;
import dev.headwater.server.api.ConnectionApi.DatabaseCheckRequest;
import dev.headwater.server.api.ConnectionApi.NewConnection;
import dev.headwater.server.api.SyncApi.SyncTable;
import dev.headwater.server.api.SyncApi.TableRows;
import dev.headwater.server.api.WorkspaceApi.ManifestEdit;
import dev.headwater.server.api.WorkspaceApi.ManifestText;
import dev.headwater.sync.schedule.Scheduler;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The workspace's connections. */
@Path("/api")
public class ConnectionRoutes {
  private final Scheduler scheduler;
  private final ConnectionViews views;
  private final ConnectionEditing editing;
  private final ConnectionActions actions;
  private final SourceDatabases databases;

  ConnectionRoutes(
      Scheduler scheduler,
      ConnectionViews views,
      ConnectionEditing editing,
      ConnectionActions actions,
      SourceDatabases databases) {
    this.scheduler = scheduler;
    this.views = views;
    this.editing = editing;
    this.actions = actions;
    this.databases = databases;
  }

  @GET
  @Path("connections")
  @Operation(summary = "List the connections, and how each stands")
  public ConnectionList listConnections() {
    return views.list();
  }

  @POST
  @Path("connections")
  @Operation(summary = "Make a connection of a connector and its test values, or of a database")
  public void createConnection(NewConnection wanted) {
    editing.create(wanted);
  }

  @POST
  @Path("connections/{name}/database-check")
  @Operation(summary = "Find what a connection's source database lacks, and list its tables")
  public DatabaseCheck checkConnectionDatabase(
      @RestPath String name, DatabaseCheckRequest request) {
    return request.database() == null
        ? actions.checkDatabase(name, request.reviewed())
        : databases.checkNew(name, request.database());
  }

  @DELETE
  @Path("connections/{name}")
  @Operation(summary = "Set a connection's file aside. Its tables and state stay")
  public void deleteConnection(
      @RestPath String name, @RestQuery boolean dropSlot, @RestQuery @Nullable String reviewed) {
    actions.delete(name, dropSlot, reviewed);
  }

  @GET
  @Path("connections/{name}/file")
  @Operation(summary = "Read a connection's file, with stand-ins for its secrets")
  public ManifestText getConnectionFile(@RestPath String name) {
    return editing.read(name);
  }

  @PUT
  @Path("connections/{name}/file")
  @Operation(
      summary = "Save a connection's file, unless it is broken or another version is on disk")
  public ManifestText saveConnectionFile(@RestPath String name, ManifestEdit edit) {
    return editing.save(name, edit);
  }

  @POST
  @Path("connections/{name}/check")
  @Operation(summary = "Find the faults and the next times of an unsaved connection's file")
  public ConnectionCheck checkConnection(@RestPath String name, ConnectionDraft draft) {
    return editing.check(name, draft.text());
  }

  @POST
  @Path("connections/{name}/run")
  @Operation(summary = "Start a run as soon as there is room")
  public void runConnection(@RestPath String name, ConnectionRunRequest request) {
    actions.run(name, request);
  }

  @DELETE
  @Path("connections/{name}/run")
  @Operation(summary = "Cancel the run that is under way or waits")
  public void cancelConnection(@RestPath String name) {
    scheduler.cancel(name);
  }

  @PUT
  @Path("connections/{name}/pause")
  @Operation(summary = "Start no more scheduled runs")
  public void pauseConnection(@RestPath String name) {
    scheduler.pause(name);
  }

  @DELETE
  @Path("connections/{name}/pause")
  @Operation(summary = "Start scheduled runs again")
  public void resumeConnection(@RestPath String name) {
    scheduler.resume(name);
  }

  @GET
  @Path("connections/{name}/runs/{run}/log")
  @Operation(summary = "Read a run's log so far, without its first lines")
  public List<ConnectionLogLine> getConnectionLog(
      @RestPath String name, @RestPath long run, @RestQuery int skipped) {
    return views.log(name, run, skipped);
  }

  @GET
  @Path("connections/{name}/tables")
  @Operation(summary = "List the tables in a connection's destination")
  public List<SyncTable> listConnectionTables(
      @RestPath String name, @RestQuery @Nullable String reviewed) {
    return actions.tables(name, reviewed);
  }

  @GET
  @Path("connections/{name}/rows")
  @Operation(summary = "Show the newest rows of one of them")
  public TableRows viewConnectionRows(
      @RestPath String name,
      @RestQuery @Nullable String reviewed,
      @RestQuery @Nullable String table) {
    return actions.rows(name, reviewed, requireNonNullElse(table, ""));
  }
}
