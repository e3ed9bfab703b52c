package dev.headwater.inspect;

import dev.headwater.http.ClientIdentity;
import dev.headwater.requests.Certificate;
import dev.headwater.run.Run;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads client certificates for requests that are sent outside a read. */
public final class ClientIdentities {
  private ClientIdentities() {}

  /**
   * That of the requester around a component, or null if it has none. A failure's message may quote
   * the config.
   */
  public static @Nullable ClientIdentity around(
      ComponentNode component, Map<String, @Nullable Object> config) {
    ComponentNode requester = component.nearest(outer -> outer.is("HttpRequester"));
    ComponentNode certificate = requester == null ? null : requester.child("client_certificate");
    if (certificate == null) {
      return null;
    }
    try (Run run = Run.offline(certificate.node())) {
      return ((Certificate) certificate.bind()).open(run.context().with("config", config)).get();
    }
  }
}
