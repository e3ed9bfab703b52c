package dev.headwater.server.drafts;

import dev.headwater.server.api.DraftEvent;
import dev.headwater.server.api.ImportApi.GeneratedManifest;
import dev.headwater.server.api.ImportApi.OpenApiFile;
import dev.headwater.server.api.ImportApi.OpenApiOutline;
import dev.headwater.server.api.ImportApi.OpenApiSelection;
import dev.headwater.server.api.ImportApi.OpenApiTrial;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestStreamElementType;

/** From an OpenAPI description to a manifest. */
@Path("/api")
public class ImportRoutes {
  private final Importing importing;

  ImportRoutes(Importing importing) {
    this.importing = importing;
  }

  @POST
  @Path("openapi/endpoints")
  @Operation(summary = "List the endpoints of a Swagger 2 or OpenAPI 3 file")
  public OpenApiOutline listEndpoints(OpenApiFile file) {
    return importing.outline(file);
  }

  @POST
  @Path("openapi/manifest")
  @Operation(summary = "Make a manifest of an OpenAPI file's endpoints, with notes on its guesses")
  public GeneratedManifest generateManifest(OpenApiSelection selection) {
    return importing.generate(selection);
  }

  @POST
  @Path("openapi/probes")
  @Blocking
  @Produces("application/x-ndjson")
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Probe an OpenAPI file's endpoints, and make a manifest with its evidence")
  @APIResponseSchema(
      value = DraftEvent.class,
      responseDescription = "One event a line. Closing the connection cancels the run.")
  public Multi<DraftEvent> probeEndpoints(OpenApiTrial trial) {
    return importing.probe(trial);
  }
}
