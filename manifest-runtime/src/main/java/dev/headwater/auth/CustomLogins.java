package dev.headwater.auth;

import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.http.Urls;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.secret.SecretNames;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Sends a custom component's request for a token as the built-in authenticators send theirs. What
 * the answer holds is masked, and a refresh token that it replaces is kept before the component
 * sees it, so that neither a fault in that code nor a stopped run can lose it.
 */
public record CustomLogins(Context context, Location location) {
  private static final Pattern LOGIN_PATH =
      Pattern.compile("(?i)(log.?[io]n|sign.?in|auth(enticate|orize)?|token|session)/?$");

  /** Who asks for the token. */
  public enum Kind {
    /** The CDK's OAuth authenticator that keeps its tokens in the config. */
    SINGLE_USE,
    /** The CDK's OAuth authenticator that does not. */
    OAUTH,
    OTHER
  }

  /** Whether a request asks for a token, whoever sends it. */
  public static boolean isLogin(Request request) {
    if (!request.method().equals("POST")) {
      return false;
    }
    List<String> names =
        CustomSecrets.fieldsOf(request).keySet().stream().map(SecretNames::snakeCase).toList();
    // Some APIs take the password with every request, whose answers are data.
    return names.contains("grant_type")
        || (names.stream().anyMatch(SecretNames::isCredential)
            && LOGIN_PATH.matcher(request.url().encodedPath()).find());
  }

  public Response send(Request request, Kind kind) throws IOException {
    Run run = context.run();
    CustomSecrets secrets = new CustomSecrets(run.secrets(), location);
    secrets.findIn(request);
    Transport network = TokenCalls.network(context);
    String refreshToken = refreshTokenIn(CustomSecrets.fieldsOf(request));
    if (refreshToken == null) {
      return secrets.findIn(network.send(request));
    }
    try {
      return run.rotations()
          .complete(
              network,
              guarded -> {
                try {
                  return rotate(request, refreshToken, kind, guarded, secrets);
                } catch (IOException broken) {
                  throw new UncheckedIOException(broken);
                }
              });
    } catch (UncheckedIOException wrapped) {
      throw wrapped.getCause();
    }
  }

  private Response rotate(
      Request request, String given, Kind kind, Transport network, CustomSecrets secrets)
      throws IOException {
    Run run = context.run();
    List<List<String>> places = new ArrayList<>();
    findPlaces(run.config(), given, List.of(), places);
    if (kind == Kind.SINGLE_USE && !places.isEmpty()) {
      run.prepareToAnnounce(places.get(0));
    }
    String sent = run.rotations().keeper().newest(given);
    run.secrets().add(sent);
    Response response =
        secrets.findIn(network.send(sent.equals(given) ? request : with(request, given, sent)));
    String successor = response.isOk() ? refreshTokenIn(CustomSecrets.fieldsOf(response)) : null;
    if (successor != null && !successor.equals(sent) && !run.isConfigStandIn()) {
      run.secrets().add(successor);
      keep(sent, successor, kind, places);
    }
    return response;
  }

  private void keep(String sent, String successor, Kind kind, List<List<String>> places) {
    Run run = context.run();
    boolean kept = run.rotations().keeper().keep(sent, successor);
    if (places.isEmpty()) {
      return;
    }
    if (kind != Kind.OAUTH) {
      run.prepareToAnnounce(places.get(0));
      run.config()
          .change(config -> places.forEach(place -> FieldPath.of(place).put(config, successor)));
      run.announceConfig();
    } else if (!kept) {
      run.warnOnce(
          location
              + ": the provider sent a new refresh token, which is not saved; if the old one stops working, extend DeclarativeSingleUseRefreshTokenOauth2Authenticator");
    }
  }

  private static @Nullable String refreshTokenIn(Map<String, String> fields) {
    for (Map.Entry<String, String> field : fields.entrySet()) {
      if (SecretNames.snakeCase(field.getKey()).matches("(.*_)?refresh_?token")
          && !field.getValue().isEmpty()) {
        return field.getValue();
      }
    }
    return null;
  }

  private static Request with(Request request, String spent, String token) {
    HttpUrl.Builder url = request.url().newBuilder();
    for (String name : request.url().queryParameterNames()) {
      if (spent.equals(request.url().queryParameter(name))) {
        url.setQueryParameter(name, token);
      }
    }
    String body =
        request.body().startsWith("{")
            ? request.body().replace('"' + spent + '"', '"' + token + '"')
            : request.body().replace("=" + Urls.encode(spent), "=" + Urls.encode(token));
    return new Request(request.method(), url.build(), request.headers(), body);
  }

  private static void findPlaces(
      @Nullable Object value, String token, List<String> path, List<List<String>> places) {
    if (token.equals(value)) {
      places.add(path);
    }
    Values.objectOrEmpty(value)
        .forEach(
            (key, inner) -> {
              List<String> longer = new ArrayList<>(path);
              longer.add(key);
              findPlaces(inner, token, longer, places);
            });
  }
}
