package dev.headwater.server.oauth;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.inspect.Manifests;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.Authorization;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.RunPool;
import dev.headwater.server.workspace.Environments;
import dev.headwater.server.workspace.Workspace;
import dev.headwater.value.Json;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The code flows that wait for their provider to send the browser back. */
@Singleton
public final class Authorizations {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
  private static final int MAX_WAITING = 32;

  private record Waiting(String connector, String environment, CodeFlow flow, Instant since) {}

  private final Workspace workspace;
  private final Environments environments;
  private final RunPool pool;
  private final Map<String, Waiting> waiting = new LinkedHashMap<>();

  Authorizations(Workspace workspace, Environments environments, RunPool pool) {
    this.workspace = workspace;
    this.environments = environments;
    this.pool = pool;
  }

  public Authorization start(String connector, AuthorizationRequest request, String redirectUri) {
    String environment = environments.require(connector, request.environment());
    OAuthClient client =
        new OAuthClient(
            Manifests.resolve(workspace.file(connector).parse(request.text())),
            environments.read(connector, environment).value());
    CodeFlow flow = new CodeFlow(client, request, redirectUri);
    String url = flow.consentUrl();
    synchronized (this) {
      if (waiting.size() >= MAX_WAITING) {
        waiting.remove(waiting.keySet().iterator().next());
      }
      waiting.put(flow.state(), new Waiting(connector, environment, flow, Instant.now()));
    }
    return new Authorization(url, redirectUri);
  }

  /** Trades the code in the callback's query for tokens, and stores them. */
  public void finish(Function<String, @Nullable String> query) {
    Waiting started = take(requireNonNullElse(query.apply("state"), ""));
    CodeFlow flow = started.flow();
    String code = query.apply(flow.codeName());
    if (code == null) {
      throw ApiException.invalid(
          "The provider gave no code: "
              + requireNonNullElse(
                  query.apply("error_description"),
                  requireNonNullElse(query.apply("error"), "no reason"))
              + ".");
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
    environments.store(started.connector(), started.environment(), tokens, tokens.keySet());
  }

  private synchronized Waiting take(String state) {
    Waiting started = waiting.remove(state);
    if (started == null || started.since().plus(TIME_LIMIT).isBefore(Instant.now())) {
      throw ApiException.invalid(
          "This authorization was not started here, is already done or has expired.");
    }
    return started;
  }
}
