package dev.headwater.auth;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;

@Component("Sends a token as Authorization: Bearer.")
record BearerAuthenticator(Location location, @Field("The token.") Template apiToken)
    implements Authenticator {
  @Override
  public Credentials open(Context context, Template baseUrl) {
    return (parts, current) -> {
      Scope scope = context.scope().atTimeOf(current.scope());
      Authenticators.authorize(
          parts, "Bearer", Authenticators.secret(apiToken, scope, context.run()), location);
    };
  }
}
