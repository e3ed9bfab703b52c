package dev.headwater.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.server.airbyte.ManifestServer;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Airbyte publishes the description of these routes, so ours leaves them out. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public class ManifestServerRoutes {
  private final ManifestServer server;

  ManifestServerRoutes(ManifestServer server) {
    this.server = server;
  }

  @GET
  @Path("health")
  @Operation(hidden = true)
  public Map<String, String> health() {
    return Map.of("status", "ok");
  }

  @GET
  @Path("capabilities")
  @Operation(hidden = true)
  public Map<String, Boolean> capabilities() {
    return Map.of("custom_code_execution", false);
  }

  @POST
  @Path("v1/manifest/{operation}")
  @Operation(hidden = true)
  public RestResponse<byte[]> call(
      @RestPath String operation,
      @HeaderParam("Authorization") @Nullable String authorization,
      byte[] body) {
    ManifestServer.Answer answer = server.answer(operation, authorization, new String(body, UTF_8));
    return RestResponse.ResponseBuilder.<byte[]>create(answer.status())
        .entity(answer.json().getBytes(UTF_8))
        .header("WWW-Authenticate", answer.status() == 401 ? "Bearer" : null)
        .build();
  }
}
