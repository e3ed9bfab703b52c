package dev.headwater.auth;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Run;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.List;

/** The authenticators that a manifest may name. */
public final class Authenticators {
  public static final List<Class<?>> COMPONENTS =
      List.of(
          ApiKeyAuthenticator.class,
          BearerAuthenticator.class,
          BasicHttpAuthenticator.class,
          OAuthAuthenticator.class,
          JwtAuthenticator.class,
          AwsSigV4Authenticator.class,
          OAuth1Authenticator.class,
          RateLimitedMultipleTokenAuthenticator.class,
          SessionTokenAuthenticator.class,
          SessionTokenAuthenticator.AsApiKey.class,
          SessionTokenAuthenticator.AsBearer.class,
          SelectiveAuthenticator.class,
          LegacySessionTokenAuthenticator.class,
          NoAuth.class,
          ClientCertificate.class);

  private Authenticators() {}

  /** Renders a credential, and keeps it out of messages from then on. */
  static String secret(Template template, Scope scope, Run run) {
    String text = template.text(scope);
    run.secrets().addRecent(template.location(), text);
    return text;
  }

  /** Renders a value without which nothing can be signed. Space around it is a slip of pasting. */
  static String required(Template template, String field, Scope scope) {
    String text = template.text(scope).strip();
    if (text.isEmpty()) {
      throw Failure.config(
          template.location(), "\"" + field + "\" is empty; is it missing from the config?");
    }
    return text;
  }

  static String requiredSecret(Template template, String field, Scope scope, Run run) {
    String text = required(template, field, scope);
    run.secrets().addRecent(template.location(), text);
    return text;
  }

  static void authorize(RequestParts parts, String scheme, String credential, Location location) {
    parts.add(InjectInto.HEADER, "Authorization", scheme + " " + credential, location);
  }
}
