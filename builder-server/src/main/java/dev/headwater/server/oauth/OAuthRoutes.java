package dev.headwater.server.oauth;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.inspect.Manifests;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.Authorization;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.EditorInput;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.Environments;
import dev.headwater.value.Json;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Starts code flows, and finishes each when its provider sends the browser back. */
@Path("/api")
public class OAuthRoutes {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
  private static final int MAX_WAITING = 32;

  private record Waiting(EditorInput input, CodeFlow flow) {}

  private final Environments environments;
  private final RunPool pool;
  private final Cache<String, Waiting> waiting =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MAX_WAITING)
          .expireAfterWrite(TIME_LIMIT)
          .build();

  OAuthRoutes(Environments environments, RunPool pool) {
    this.environments = environments;
    this.pool = pool;
  }

  @POST
  @Path("connectors/{name}/authorize")
  @Operation(summary = "Start OAuth's code flow")
  public Authorization authorize(
      @RestPath String name, AuthorizationRequest request, @Context HttpServerRequest http) {
    // AccessFilter has checked both headers. Behind a proxy, only the origin knows the scheme.
    String origin =
        requireNonNullElse(http.getHeader("Origin"), "http://" + http.getHeader("Host"));
    String redirectUri = origin + "/api/oauth/callback";
    EditorInput input = EditorInput.of(environments, name, request.environment(), request.text());
    OAuthClient client =
        new OAuthClient(Manifests.resolve(input.document()), input.config().value());
    CodeFlow flow = new CodeFlow(client, request, redirectUri);
    String url = flow.consentUrl();
    waiting.put(flow.state(), new Waiting(input, flow));
    return new Authorization(url, redirectUri);
  }

  @GET
  @Path("oauth/callback")
  @Produces(MediaType.TEXT_PLAIN)
  @Operation(summary = "Finish OAuth's code flow; the provider sends the browser here")
  public RestResponse<String> finishAuthorization(@Context HttpServerRequest http) {
    try {
      finish(http);
      return RestResponse.ok(
          "Authorized. The tokens are stored with the test values, and you can close this window.");
    } catch (ApiException refusal) {
      return RestResponse.status(
          RestResponse.Status.BAD_REQUEST, "Authorization failed. " + refusal.error().message());
    }
  }

  /** Trades the code in the callback's query for tokens, and stores them. */
  private void finish(HttpServerRequest callback) {
    Waiting started = waiting.asMap().remove(callback.getParam("state", ""));
    if (started == null) {
      throw ApiException.invalid(
          "This authorization was not started here, is already done or has expired.");
    }
    CodeFlow flow = started.flow();
    String code = callback.getParam(flow.codeName());
    if (code == null) {
      String reason =
          callback.getParam("error_description", callback.getParam("error", "no reason"));
      throw ApiException.invalid("The provider gave no code: " + reason + ".");
    }
    Secrets secrets = new Secrets();
    secrets.add(List.of(code, flow.client().secret()));
    Request request = flow.tokenRequest(code);
    Map<List<String>, @Nullable Object> tokens;
    try (ActiveRun run = pool.start();
        Response response = run.fetch(request, secrets)) {
      String body = response.body().preview(1 << 20);
      if (!response.isOk()) {
        throw ApiException.invalid(
            "The token endpoint answered " + response.status() + ": " + secrets.excerpt(body, 500));
      }
      tokens = flow.client().tokensIn(Json.parse(body));
    } catch (JsonProcessingException notJson) {
      throw ApiException.invalid("The token endpoint's answer is not JSON.");
    }
    EditorInput input = started.input();
    environments.store(input.connector(), input.environment(), tokens, tokens.keySet());
  }
}
