package dev.headwater.server.routes;

import dev.headwater.server.api.DraftApi.Draft;
import dev.headwater.server.api.DraftApi.DraftChoices;
import dev.headwater.server.api.DraftApi.DraftRequest;
import dev.headwater.server.api.DraftApi.OpenApiFile;
import dev.headwater.server.api.DraftApi.OpenApiOutline;
import dev.headwater.server.api.DraftApi.OpenApiSelection;
import dev.headwater.server.drafts.Drafts;
import dev.headwater.tools.draft.Drafter;
import dev.headwater.tools.draft.OpenApiImport.GeneratedManifest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

@Path("/api")
public class DraftRoutes {
  private final Drafts drafts;

  DraftRoutes(Drafts drafts) {
    this.drafts = drafts;
  }

  @POST
  @Path("drafts")
  @Operation(summary = "Make one request and propose a connector from it")
  public Draft createDraft(DraftRequest request) {
    return drafts.create(request.command());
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
    return drafts.outline(file);
  }

  @POST
  @Path("openapi/manifest")
  @Operation(summary = "Make a manifest of an OpenAPI file's endpoints, with notes on its guesses")
  public GeneratedManifest generateManifest(OpenApiSelection selection) {
    return Drafter.openApi(selection.document()).generate(selection.paths(), selection.baseUrl());
  }
}
