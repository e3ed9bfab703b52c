package dev.headwater.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.Base64;

@Component("Sends a user name and password as Authorization: Basic.")
record BasicHttpAuthenticator(
    Location location,
    @Field("The user name.") Template username,
    @Field(value = "The password.", orElse = "") Template password)
    implements Authenticator {
  @Override
  public Credentials open(Context context, Template baseUrl) {
    return (parts, current) -> {
      Scope scope = context.scope().atTimeOf(current.scope());
      String pair = username.text(scope) + ":" + password.text(scope);
      String encoded = Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
      context.run().secrets().addRecent(location, encoded);
      Authenticators.authorize(parts, "Basic", encoded, location);
    };
  }
}
