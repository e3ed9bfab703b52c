package dev.headwater.auth;

import static java.util.Objects.requireNonNull;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.RequestOption;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import org.jspecify.annotations.Nullable;

@Component("Sends a key in a header, the query or the body.")
record ApiKeyAuthenticator(
    Location location,
    @Field(value = "The key.", orElse = "") Template apiToken,
    @Field("Where the key goes.") @Nullable RequestOption injectInto,
    @Field("The header to send it in: an older form of inject_into.") @Nullable Template header)
    implements Authenticator {
  ApiKeyAuthenticator {
    if ((injectInto == null) == (header == null)) {
      throw Failure.config(
          location, "ApiKeyAuthenticator needs \"inject_into\" or \"header\", but not both");
    }
  }

  @Override
  public Credentials open(Context context, Template baseUrl) {
    return (parts, current) -> {
      Scope scope = context.scope().atTimeOf(current.scope());
      String key = Authenticators.secret(apiToken, scope, context.run());
      if (injectInto != null) {
        injectInto.inject(parts, key, scope);
      } else {
        parts.add(InjectInto.HEADER, requireNonNull(header).text(scope), key, location);
      }
    };
  }
}
