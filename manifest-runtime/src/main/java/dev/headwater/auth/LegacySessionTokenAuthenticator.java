package dev.headwater.auth;

import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Response;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Run;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.tokens.SharedToken;
import dev.headwater.tokens.Token;
import dev.headwater.value.FieldPath;
import java.time.Duration;
import java.util.List;
import java.util.Map;

@Component(
    "Uses a session token while the API accepts it, and otherwise logs in. Prefer SessionTokenAuthenticator.")
record LegacySessionTokenAuthenticator(
    Location location,
    @Field("The header that carries the token.") Template header,
    @Field(
            value = "The login's path, added to the requester's URL.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN})
        Template loginUrl,
    @Field(
            value = "The path that tests a token, added to the requester's URL.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN})
        Template validateSessionUrl,
    @Field(
            value = "The token's key in the login response.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN})
        Template sessionTokenResponseKey,
    @Field(value = "A token to try first.", orElse = "") Template sessionToken,
    @Field(value = "The user name to log in with.", orElse = "") Template username,
    @Field(
            value = "The password to log in with.",
            orElse = "",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN})
        Template password)
    implements Authenticator {
  private static final Duration LIFETIME = Duration.ofDays(1);

  @Override
  public Credentials open(Context context, Template baseUrl) {
    Run run = context.run();
    Scope scope = context.scope();
    // The login is at the requester's own URL, so only streams that have the same one share it.
    SharedToken shared = run.tokens().sharedToken(TokenIdentity.of(List.of(this, baseUrl), run));
    return new Credentials() {
      @Override
      public void addTo(RequestParts parts, Context current) {
        String token = shared.current(() -> obtain(true, current));
        parts.noteToken(token);
        parts.add(InjectInto.HEADER, header.text(scope), token, location);
      }

      @Override
      public boolean renew(String refused, Context current) {
        shared.replace(refused, () -> obtain(username.text(scope).isEmpty(), current));
        return true;
      }

      private Token obtain(boolean mayUseGiven, Context current) {
        String base = baseUrl.text(scope);
        String given = Authenticators.secret(sessionToken, scope, run);
        boolean valid = mayUseGiven && !given.isEmpty() && isAccepted(given, base, current);
        return run.tokens().lasting(valid ? given : logIn(base, current), LIFETIME);
      }
    };
  }

  private boolean isAccepted(String token, String base, Context context) {
    RequestParts parts = new RequestParts();
    parts.add(InjectInto.HEADER, header.text(context.scope()), token, location);
    String url = base + validateSessionUrl.text(context.scope());
    try (Response response = TokenCalls.send("GET", url, parts, List.of(), context, location)) {
      if (response.status() != 401) {
        TokenCalls.requireOk(response, Failure.Kind.SYSTEM_ERROR, context, location);
      }
      return response.isOk();
    }
  }

  private String logIn(String base, Context context) {
    Scope scope = context.scope().atOneInstant();
    String user = username.text(scope);
    String secret = Authenticators.secret(password, scope, context.run());
    if (user.isEmpty() || secret.isEmpty()) {
      throw Failure.config(
          location, "there is no valid session token, and no user name and password to get one");
    }
    RequestParts parts = new RequestParts();
    parts.addAll(InjectInto.BODY_JSON, Map.of("username", user, "password", secret), location);
    try (Response response =
        TokenCalls.send("POST", base + loginUrl.text(scope), parts, List.of(), context, location)) {
      TokenCalls.requireOk(response, Failure.Kind.SYSTEM_ERROR, context, location);
      FieldPath key = FieldPath.of(List.of(sessionTokenResponseKey.text(scope)));
      return TokenCalls.tokenIn(response, Decoder.json(), key, location);
    }
  }
}
