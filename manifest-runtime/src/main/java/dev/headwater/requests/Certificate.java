package dev.headwater.requests;

import dev.headwater.http.ClientIdentity;
import dev.headwater.run.Context;
import java.util.function.Supplier;

/** A way to prove who is asking in the TLS handshake. */
public interface Certificate {
  /** Reads no key yet, since a replay has none. */
  Supplier<ClientIdentity> open(Context context);
}
