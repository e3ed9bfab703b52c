package dev.headwater.auth;

import dev.headwater.http.Request;
import dev.headwater.http.Signer;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import java.util.function.Function;

/** Credentials that add nothing to a request but its signature. */
record SigningCredentials(Context opened, Function<Scope, Signer> signers) implements Credentials {
  @Override
  public void addTo(RequestParts parts, Context context) {}

  @Override
  public Request equip(Request request, Context context) {
    return request.signedBy(signers.apply(opened.scope().atTimeOf(context.scope())));
  }
}
