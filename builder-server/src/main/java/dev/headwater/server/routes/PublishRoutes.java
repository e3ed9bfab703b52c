package dev.headwater.server.routes;

import dev.headwater.server.api.PublishApi.PlanRequest;
import dev.headwater.server.api.PublishApi.PublishEvent;
import dev.headwater.server.api.PublishApi.PublishPlan;
import dev.headwater.server.api.PublishApi.PublishRequest;
import dev.headwater.server.publishing.Publications;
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

@Path("/api")
public class PublishRoutes {
  private final Publications publications;

  PublishRoutes(Publications publications) {
    this.publications = publications;
  }

  @POST
  @Path("connectors/{name}/plan")
  @Operation(summary = "Compare the saved manifest with the last published version")
  public PublishPlan plan(@RestPath String name, PlanRequest request) {
    return publications.plan(name, request);
  }

  @POST
  @Path("connectors/{name}/publish")
  @Blocking
  @Produces("application/x-ndjson")
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Build an image of the saved manifest, and push it")
  @APIResponseSchema(
      value = PublishEvent.class,
      responseDescription =
          "One event a line. Closing the connection cancels what is not yet pushed.")
  public Multi<PublishEvent> publish(@RestPath String name, PublishRequest request) {
    return publications.start(name, request);
  }
}
