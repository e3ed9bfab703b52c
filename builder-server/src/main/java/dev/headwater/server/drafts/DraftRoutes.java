package dev.headwater.server.drafts;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftChoices;
import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.DraftEvent;
import dev.headwater.server.api.WorkspaceApi.ConnectorSummary;
import dev.headwater.server.api.WorkspaceApi.NewConnector;
import dev.headwater.server.workspace.DemoConnector;
import dev.headwater.server.workspace.ManifestStore;
import dev.headwater.tools.draft.ManifestDraft;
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
  private final ManifestStore manifests;
  private final DemoConnector demo;

  DraftRoutes(Drafting drafting, Drafts drafts, ManifestStore manifests, DemoConnector demo) {
    this.drafting = drafting;
    this.drafts = drafts;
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
