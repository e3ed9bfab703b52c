package dev.headwater.http;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;

/**
 * What a client shows of itself in a TLS handshake.
 *
 * @param chain its own certificate first
 * @param authorities those that it trusts besides the usual ones
 */
public record ClientIdentity(
    PrivateKey key, List<X509Certificate> chain, List<X509Certificate> authorities) {
  /** Leaves out the key. */
  @Override
  public String toString() {
    return chain.get(0).getSubjectX500Principal().getName();
  }
}
