package dev.headwater.server.routes;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.Authorization;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.server.api.RunApi.RunRequest;
import dev.headwater.server.api.RunApi.TestReadRequest;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.oauth.Authorizations;
import dev.headwater.server.runs.RunAction;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.runs.TestRuns;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.RestStreamElementType;

@Path("/api")
public class RunRoutes {
  private static final String NDJSON = "application/x-ndjson";
  private static final String EVENTS = "One event a line. Closing the connection cancels the run.";

  private final TestRuns runs;
  private final RunPool pool;
  private final Authorizations authorizations;

  RunRoutes(TestRuns runs, RunPool pool, Authorizations authorizations) {
    this.runs = runs;
    this.pool = pool;
    this.authorizations = authorizations;
  }

  @POST
  @Path("connectors/{name}/read")
  @Blocking
  @Produces(NDJSON)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Run a test read")
  @APIResponseSchema(value = RunEvent.class, responseDescription = EVENTS)
  public Multi<RunEvent> read(@RestPath String name, TestReadRequest request) {
    return runs.read(name, request, false);
  }

  @POST
  @Path("connectors/{name}/replay")
  @Blocking
  @Produces(NDJSON)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Run a test read offline, on the latest one's responses or a saved test's")
  @APIResponseSchema(value = RunEvent.class, responseDescription = EVENTS)
  public Multi<RunEvent> replay(@RestPath String name, TestReadRequest request) {
    return runs.read(name, request, true);
  }

  @POST
  @Path("connectors/{name}/check")
  @Blocking
  @Produces(NDJSON)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "Test the values of an environment against the API")
  @APIResponseSchema(value = RunEvent.class, responseDescription = EVENTS)
  public Multi<RunEvent> check(@RestPath String name, RunRequest request) {
    return runs.start(name, request, new RunAction.CheckConfig());
  }

  @POST
  @Path("connectors/{name}/discover")
  @Blocking
  @Produces(NDJSON)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Operation(summary = "List the streams and their schemas")
  @APIResponseSchema(value = RunEvent.class, responseDescription = EVENTS)
  public Multi<RunEvent> discover(@RestPath String name, RunRequest request) {
    return runs.start(name, request, new RunAction.Discover());
  }

  @DELETE
  @Path("runs/{id}")
  @Operation(summary = "Cancel a run, which then sends its summaries and ends")
  public void cancelRun(@RestPath String id) {
    pool.cancel(id);
  }

  @POST
  @Path("connectors/{name}/authorize")
  @Operation(summary = "Start OAuth's code flow")
  public Authorization authorize(
      @RestPath String name, AuthorizationRequest request, @Context HttpServerRequest http) {
    // AccessFilter has checked both headers. Behind a proxy, only the origin knows the scheme.
    String origin =
        requireNonNullElse(http.getHeader("Origin"), "http://" + http.getHeader("Host"));
    return authorizations.start(name, request, origin + "/api/oauth/callback");
  }

  @GET
  @Path("oauth/callback")
  @Produces(MediaType.TEXT_PLAIN)
  @Operation(summary = "Finish OAuth's code flow; the provider sends the browser here")
  public RestResponse<String> finishAuthorization(@Context HttpServerRequest http) {
    try {
      authorizations.finish(http::getParam);
      return RestResponse.ok(
          "Authorized. The tokens are stored with the test values, and you can close this window.");
    } catch (ApiException refusal) {
      return RestResponse.status(
          RestResponse.Status.BAD_REQUEST, "Authorization failed. " + refusal.error().message());
    }
  }
}
