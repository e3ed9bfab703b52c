package dev.headwater.server.oauth;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.inspect.Inspection;
import dev.headwater.secret.ConfigSecrets;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.RunApi.Authorization;
import dev.headwater.server.api.RunApi.AuthorizationOutcome;
import dev.headwater.server.api.RunApi.AuthorizationRequest;
import dev.headwater.server.api.RunApi.AuthorizationStatus;
import dev.headwater.server.oauth.TokenPlaces.Grant;
import dev.headwater.server.runs.ActiveRun;
import dev.headwater.server.runs.EditorInput;
import dev.headwater.server.runs.RunPool;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The code flows that wait for a user's consent, and how the recent ones ended. */
@Singleton
final class Authorizations {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
  private static final int MAX_WAITING = 32;
  private static final int MAX_ANSWER_BYTES = 1 << 20;
  private static final int MAX_EXCERPT = 500;

  private record Waiting(String id, EditorInput input, CodeFlow flow, Secrets secrets) {}

  private final RunPool pool;
  private final Cache<String, Waiting> waiting = recent();
  private final Cache<String, AuthorizationStatus> statuses = recent();

  Authorizations(RunPool pool) {
    this.pool = pool;
  }

  Authorization start(EditorInput input, AuthorizationRequest request, String redirectUri) {
    Inspection manifest =
        new Inspection(
            input.document(),
            input.file().plugins(),
            broken -> {
              throw broken;
            });
    Map<String, @Nullable Object> config = input.config().value();
    Object spec =
        FieldPath.parse("connection_specification").first(manifest.root().node().valueAt("spec"));
    Secrets secrets = new Secrets();
    secrets.add(ConfigSecrets.marked(Values.objectOrEmpty(spec), config));
    secrets.add(input.environments().hiddenValues(input.connector(), config, input.text()));
    CodeFlow flow;
    try {
      flow = new CodeFlow(manifest, config, secrets, request, redirectUri);
    } catch (Failure refused) {
      throw Failure.config(refused.location(), secrets.mask(refused.reason()));
    }
    secrets.add(flow.clientSecret());
    String id = UUID.randomUUID().toString();
    waiting.put(id, new Waiting(id, input, flow, secrets));
    statuses.put(
        id, new AuthorizationStatus(AuthorizationOutcome.WAITING, "Nobody has consented yet."));
    return new Authorization(flow.consentUrl(), redirectUri, id);
  }

  AuthorizationStatus status(String id) {
    AuthorizationStatus known = statuses.getIfPresent(id);
    return known == null
        ? failed("No answer came from the provider in time. Authorize again.")
        : known;
  }

  /**
   * Trades the code that a provider sent back for tokens, and stores them.
   *
   * @param query gives the callback's parameter of a name, or empty text
   */
  AuthorizationStatus finish(UnaryOperator<String> query) {
    Waiting started = claim(query);
    if (started == null) {
      return failed("This authorization was not started here, is already done or has expired.");
    }
    AuthorizationStatus status = failed("Headwater failed. The server's output has the details.");
    try {
      redeem(started, query);
      status =
          new AuthorizationStatus(
              AuthorizationOutcome.AUTHORIZED, "The tokens are stored with the test values.");
    } catch (ApiException refusal) {
      status = failed(refusal.error().message());
    } catch (Failure refusal) {
      status = failed(started.secrets().mask(started.input().file().messageOf(refusal)));
    } finally {
      statuses.put(started.id(), status);
    }
    return status;
  }

  /** Each flow has its own name for the state, and can be finished only once. */
  private @Nullable Waiting claim(UnaryOperator<String> query) {
    for (Waiting started : waiting.asMap().values()) {
      CodeFlow flow = started.flow();
      if (flow.state().equals(query.apply(flow.nameOf(Parameter.STATE)))
          && waiting.asMap().remove(started.id(), started)) {
        return started;
      }
    }
    return null;
  }

  private void redeem(Waiting started, UnaryOperator<String> query) {
    String code = query.apply(started.flow().nameOf(Parameter.AUTH_CODE));
    if (code.isEmpty()) {
      throw ApiException.invalid("The provider gave no code: " + reasonIn(query) + ".");
    }
    started.secrets().add(code);
    EditorInput input = started.input();
    // In turn, or a refresh that is under way could store its older token over the new one.
    input
        .tokens()
        .inTurn(
            () -> {
              Grant grant = started.flow().grantIn(answerTo(code, started), Instant.now());
              input
                  .environments()
                  .store(input.connector(), input.environment(), grant.values(), grant.secret());
              return grant;
            });
  }

  private Map<String, @Nullable Object> answerTo(String code, Waiting started) {
    Secrets secrets = started.secrets();
    try (ActiveRun run = pool.start();
        Response response = run.fetch(started.flow().tokenRequest(code), secrets)) {
      String body = response.body().preview(MAX_ANSWER_BYTES);
      if (!response.isOk()) {
        throw ApiException.invalid(
            "The token endpoint answered %s: %s"
                .formatted(response.status(), secrets.excerpt(body, MAX_EXCERPT)));
      }
      Map<String, @Nullable Object> answer = Values.objectOrEmpty(Json.parse(body));
      // Some providers refuse with the status 200.
      if (answer.get("error") instanceof String error && !error.isEmpty()) {
        String reason = reasonIn(name -> Objects.toString(answer.get(name), ""));
        throw ApiException.invalid(
            "The token endpoint refused: " + secrets.excerpt(reason, MAX_EXCERPT));
      }
      return answer;
    } catch (JsonProcessingException notJson) {
      throw ApiException.invalid("The token endpoint's answer is not JSON.");
    }
  }

  private static String reasonIn(UnaryOperator<String> fields) {
    return Stream.of("error_description", "error")
        .map(fields)
        .filter(reason -> !reason.isEmpty())
        .findFirst()
        .orElse("no reason");
  }

  private static AuthorizationStatus failed(String message) {
    return new AuthorizationStatus(AuthorizationOutcome.FAILED, message);
  }

  private static <T> Cache<String, T> recent() {
    return CacheBuilder.newBuilder()
        .concurrencyLevel(1)
        .maximumSize(MAX_WAITING)
        .expireAfterWrite(TIME_LIMIT)
        .build();
  }
}
