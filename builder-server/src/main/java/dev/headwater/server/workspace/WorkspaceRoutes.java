package dev.headwater.server.workspace;

import dev.headwater.server.api.ApiError;
import dev.headwater.server.api.EditingApi.UnsavedText;
import dev.headwater.server.api.RunApi.ReadLimits;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.DeletedConnector;
import dev.headwater.server.api.WorkspaceApi.ManifestEdit;
import dev.headwater.server.api.WorkspaceApi.ManifestText;
import dev.headwater.server.api.WorkspaceApi.NewName;
import dev.headwater.server.api.WorkspaceApi.Restoration;
import dev.headwater.server.api.WorkspaceApi.SavedManifest;
import dev.headwater.server.api.WorkspaceApi.WorkspaceChange;
import dev.headwater.server.api.WorkspaceApi.WorkspaceView;
import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.RestStreamElementType;

@Path("/api")
public class WorkspaceRoutes {
  private final Workspace workspace;
  private final ManifestStore manifests;
  private final Trash trash;
  private final Environments environments;
  private final WorkspaceWatcher watcher;
  private final DemoConnector demo;
  private final OpenDatabases databases;
  private final Exports exports;
  private final ComponentsStore components;

  WorkspaceRoutes(
      Workspace workspace,
      ManifestStore manifests,
      Trash trash,
      Environments environments,
      WorkspaceWatcher watcher,
      DemoConnector demo,
      OpenDatabases databases,
      Exports exports,
      ComponentsStore components) {
    this.workspace = workspace;
    this.manifests = manifests;
    this.trash = trash;
    this.environments = environments;
    this.watcher = watcher;
    this.demo = demo;
    this.databases = databases;
    this.exports = exports;
    this.components = components;
  }

  @GET
  @Path("workspace")
  @Operation(summary = "List the connectors and the trash")
  public WorkspaceView getWorkspace() {
    return new WorkspaceView(
        workspace.root().toString(),
        workspace.connectors(),
        trash.list(),
        demo.info(),
        ReadLimits.DEFAULT,
        ReadLimits.HIGHEST);
  }

  @GET
  @Path("changes")
  @Produces(MediaType.SERVER_SENT_EVENTS)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Follow the workspace's changes as unnamed server-sent events")
  @APIResponseSchema(value = WorkspaceChange.class, responseDescription = "One change an event.")
  public Multi<WorkspaceChange> followChanges() {
    return watcher.follow();
  }

  @POST
  @Path("connectors/{name}/import")
  @Consumes("application/zip")
  @Operation(summary = "Create a connector from an exported archive")
  public ConnectorSummary importConnector(@RestPath String name, byte[] archive) {
    return workspace.create(name, Archives.unpack(archive));
  }

  @GET
  @Path("connectors/{name}/export")
  @Produces("application/zip")
  @Operation(summary = "Download a connector's files, without its secrets")
  public RestResponse<byte[]> exportConnector(@RestPath String name) {
    return RestResponse.ResponseBuilder.ok(exports.archiveOf(name))
        .header(
            "Content-Disposition", "attachment; filename=\"" + workspace.nameOf(name) + ".zip\"")
        .build();
  }

  @POST
  @Path("connectors/{name}/check-export")
  @Operation(summary = "Refuse a manifest that holds one of the connector's stored secrets")
  public void checkExport(@RestPath String name, UnsavedText manifest) {
    exports.check(name, manifest.text());
  }

  @POST
  @Path("connectors/{name}/rename")
  @Operation(summary = "Rename a connector")
  public ConnectorSummary renameConnector(@RestPath String name, NewName target) {
    return workspace.rename(name, target.name(), databases);
  }

  @POST
  @Path("connectors/{name}/duplicate")
  @Operation(summary = "Copy a connector, with its test values")
  public ConnectorSummary duplicateConnector(@RestPath String name, NewName target) {
    return components.duplicate(name, target.name());
  }

  @DELETE
  @Path("connectors/{name}")
  @Operation(summary = "Move a connector to the trash")
  public DeletedConnector deleteConnector(@RestPath String name) {
    return databases.whileClosed(workspace.idOf(name), () -> trash.delete(name));
  }

  @POST
  @Path("trash/{id}/restore")
  @Operation(summary = "Bring a connector back from the trash")
  public ConnectorSummary restoreConnector(@RestPath String id, Restoration restoration) {
    ConnectorSummary restored = trash.restore(id, restoration.name());
    demo.repoint(restored.name());
    return restored;
  }

  @GET
  @Path("connectors/{name}/manifest")
  @Operation(summary = "Read a manifest")
  public ManifestText getManifest(@RestPath String name) {
    return manifests.read(name);
  }

  @PUT
  @Path("connectors/{name}/manifest")
  @Operation(summary = "Save a manifest atomically")
  @APIResponseSchema(value = SavedManifest.class, responseDescription = "It is saved.")
  @APIResponse(
      responseCode = "409",
      description = "Another version is on disk, and current holds it.",
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = ApiError.class)))
  public SavedManifest saveManifest(@RestPath String name, ManifestEdit edit) {
    return manifests.save(name, edit, replaced -> environments.rememberSecrets(name, replaced));
  }
}
