package dev.headwater.requests;

import dev.headwater.http.ClientIdentity;
import dev.headwater.http.Request;
import dev.headwater.http.Transport;
import dev.headwater.run.Context;
import java.util.function.Supplier;

/** Credentials with a client certificate, which their own requests for tokens show too. */
record CertifiedCredentials(Credentials own, Supplier<ClientIdentity> identity)
    implements Credentials {
  @Override
  public void addTo(RequestParts parts, Context context) {
    own.addTo(parts, context.withIdentity(identity));
  }

  @Override
  public boolean renew(String refused, Context context) {
    return own.renew(refused, context.withIdentity(identity));
  }

  @Override
  public boolean renewsUnasked() {
    return own.renewsUnasked();
  }

  @Override
  public Request equip(Request request, Context context) {
    return own.equip(request, context).sentAs(identity);
  }

  @Override
  public Transport around(Transport transport, Context context) {
    return own.around(transport, context.withIdentity(identity));
  }

  @Override
  public boolean hasSpareFor(Request limited) {
    return own.hasSpareFor(limited);
  }
}
