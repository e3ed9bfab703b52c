package dev.headwater.server.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.RunApi.Authorization;
import dev.headwater.server.api.RunApi.AuthorizationOutcome;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.server.api.RunApi.AuthorizationStatus;
import dev.headwater.server.runs.EditorInput;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.PythonGate;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;

/** Starts code flows, and finishes each when its provider sends the browser back. */
@Path("/api")
public class OAuthRoutes {
  private final Environments environments;
  private final Authorizations authorizations;
  private final PythonGate python;

  OAuthRoutes(Environments environments, Authorizations authorizations, PythonGate python) {
    this.environments = environments;
    this.authorizations = authorizations;
    this.python = python;
  }

  @POST
  @Path("connectors/{name}/authorize")
  @Operation(summary = "Start OAuth's code flow")
  public Authorization authorize(
      @RestPath String name, AuthorizationRequest request, @Context HttpServerRequest http) {
    // AccessFilter has checked both headers. Behind a proxy, only the origin knows the scheme.
    String origin =
        requireNonNullElse(http.getHeader("Origin"), "http://" + http.getHeader("Host"));
    EditorInput input =
        EditorInput.of(
            environments,
            name,
            request.environment(),
            python.toInspect(name, null),
            request.text());
    return authorizations.start(input, request, origin + "/api/oauth/callback");
  }

  @GET
  @Path("authorizations/{id}")
  @Operation(summary = "Tell what has come of a code flow")
  public AuthorizationStatus authorizationStatus(@RestPath String id) {
    return authorizations.status(id);
  }

  @GET
  @Path("oauth/callback")
  @Produces(MediaType.TEXT_PLAIN)
  @Operation(summary = "Finish OAuth's code flow; the provider sends the browser here")
  public RestResponse<String> finishAuthorization(@Context HttpServerRequest http) {
    AuthorizationStatus status = authorizations.finish(name -> http.getParam(name, ""));
    return status.outcome() == AuthorizationOutcome.AUTHORIZED
        ? RestResponse.ok("Authorized. " + status.message() + " You can close this window.")
        : RestResponse.status(
            RestResponse.Status.BAD_REQUEST, "Authorization failed. " + status.message());
  }
}
