package dev.headwater.server.drafts;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftChoices;
import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.DraftApi.OpenApiFile;
import dev.headwater.server.api.DraftApi.OpenApiOutline;
import dev.headwater.server.api.DraftApi.OpenApiSelection;
import dev.headwater.server.api.DraftEvent;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.workspace.DemoConnector;
import dev.headwater.server.workspace.ManifestStore;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.tools.draft.ManifestDraft;
import dev.headwater.tools.draft.OpenApiImport;
import dev.headwater.tools.draft.OpenApiImport.GeneratedManifest;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestStreamElementType;

/** The ways to a new connector. */
@Path("/api")
public class DraftRoutes {
  private final Drafting drafting;
  private final Drafts drafts;
  private final Workspace workspace;
  private final ManifestStore manifests;
  private final DemoConnector demo;

  DraftRoutes(
      Drafting drafting,
      Drafts drafts,
      Workspace workspace,
      ManifestStore manifests,
      DemoConnector demo) {
    this.drafting = drafting;
    this.drafts = drafts;
    this.workspace = workspace;
    this.manifests = manifests;
    this.demo = demo;
  }

  @POST
  @Path("drafts")
  @Operation(summary = "Send a request, probe the API, and propose a connector")
  public Draft createDraft(DraftRequest request) {
    return drafting.create(request);
  }

  @POST
  @Path("drafts/stream")
  @Blocking
  @Produces("application/x-ndjson")
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Make a draft, and report each request as it is answered")
  @APIResponseSchema(
      value = DraftEvent.class,
      responseDescription = "One event a line. Closing the connection cancels the run.")
  public Multi<DraftEvent> streamDraft(DraftRequest request) {
    return drafting.stream(request);
  }

  @POST
  @Path("drafts/{id}")
  @Operation(summary = "Get a draft with other proposals chosen")
  public Draft reviseDraft(@RestPath String id, DraftChoices choices) {
    return drafts.revise(id, choices);
  }

  @POST
  @Path("openapi/endpoints")
  @Operation(summary = "List the endpoints of an OpenAPI 3 file")
  public OpenApiOutline listEndpoints(OpenApiFile file) {
    OpenApiImport api = new OpenApiImport(file.document());

    return new OpenApiOutline(
        api.title(), workspace.freeName(api.title()), api.server(), api.endpoints());
  }

  @POST
  @Path("openapi/manifest")
  @Operation(summary = "Make a manifest of an OpenAPI file's endpoints, with notes on its guesses")
  public GeneratedManifest generateManifest(OpenApiSelection selection) {
    return new OpenApiImport(selection.document()).generate(selection.paths(), selection.baseUrl());
  }

  @POST
  @Path("connectors")
  @Operation(summary = "Create a connector: blank, from a text, from a draft or as the demo")
  public ConnectorSummary createConnector(NewConnector connector) {
    if (connector.draft() != null) {
      return drafts.adopt(connector.draft(), connector.name(), connector.text());
    }
    return Boolean.TRUE.equals(connector.demo())
        ? demo.create(connector.name())
        : manifests.create(
            connector.name(), requireNonNullElse(connector.text(), ManifestDraft.blank()));
  }
}
