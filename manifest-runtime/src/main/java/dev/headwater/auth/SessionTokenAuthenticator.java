package dev.headwater.auth;

import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.SESSION_TOKEN;
import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.DurationTemplate;
import dev.headwater.manifest.Field;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.HttpRequester;
import dev.headwater.requests.JudgedResponse;
import dev.headwater.requests.RequestOption;
import dev.headwater.requests.RequestParts;
import dev.headwater.requests.RequestSender;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Run;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.tokens.SharedToken;
import dev.headwater.tokens.Token;
import dev.headwater.value.FieldPath;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Component("Logs in with a request of its own, and sends the token from the response.")
record SessionTokenAuthenticator(
    Location location,
    @Field(
            value = "The login request.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN})
        HttpRequester loginRequester,
    @Field("The keys that lead to the token in the login response.") List<String> sessionTokenPath,
    @Field("How long a token lasts, such as PT1H. Without this, every request logs in first.")
        @Nullable DurationTemplate expirationDuration,
    @Field("How requests carry the token.") TokenUse requestAuthentication,
    @Field(value = "How to read the login response.", orElse = "{}", impliedType = "JsonDecoder")
        Decoder decoder)
    implements Authenticator {
  /** Puts a session's token into a request. */
  interface TokenUse {
    void addTo(RequestParts parts, String token, Scope scope);
  }

  @Component(name = "ApiKey", value = "Sends the session token in a header, the query or the body.")
  record AsApiKey(
      @Field("Where the token goes.") RequestOption injectInto,
      @Field(
              value = "The value to send, made from session_token.",
              orElse = "{{ session_token }}",
              sees = SESSION_TOKEN)
          Template apiToken)
      implements TokenUse {
    @Override
    public void addTo(RequestParts parts, String token, Scope scope) {
      injectInto.inject(parts, apiToken.text(scope.with("session_token", token)), scope);
    }
  }

  @Component(name = "Bearer", value = "Sends the session token as Authorization: Bearer.")
  record AsBearer(Location location) implements TokenUse {
    @Override
    public void addTo(RequestParts parts, String token, Scope scope) {
      Authenticators.authorize(parts, "Bearer", token, location);
    }
  }

  @Override
  public Credentials open(Context context, Template baseUrl) {
    RequestSender login = loginRequester.open(context);
    Run run = context.run();
    SharedToken shared =
        run.tokens()
            .sharedToken(
                TokenIdentity.of(
                    Arrays.asList(loginRequester, sessionTokenPath, decoder, expirationDuration),
                    run));
    return new Credentials() {
      @Override
      public void addTo(RequestParts parts, Context current) {
        String token = shared.current(() -> obtain(login, context, current));
        parts.noteToken(token);
        requestAuthentication.addTo(parts, token, context.scope().atTimeOf(current.scope()));
      }

      @Override
      public boolean renew(String refused, Context current) {
        shared.replace(refused, () -> run.tokens().brief(refused, Duration.ZERO, location));
        return true;
      }
    };
  }

  private Token obtain(RequestSender login, Context opened, Context current) {
    Run run = opened.run();
    if (expirationDuration == null) {
      return run.tokens().brief(logIn(login, current), Duration.ZERO, location);
    }
    Duration lifetime = expirationDuration.lengthFrom(run.now(), opened.scope());
    return run.tokens().lasting(logIn(login, current), lifetime);
  }

  private String logIn(RequestSender login, Context context) {
    try (JudgedResponse answer = login.send(context.forPurpose(Origin.Purpose.AUTHENTICATION))) {
      return TokenCalls.tokenIn(
          answer.response(),
          decoder.in(answer.response(), context),
          FieldPath.of(sessionTokenPath),
          location);
    }
  }
}
