package dev.headwater.requests;

import dev.headwater.http.Request;
import dev.headwater.http.Transport;
import dev.headwater.run.Context;

/** An authenticator at work. Several threads use one. */
public interface Credentials {
  /**
   * Adds the credentials to a request, after obtaining them if need be. Their templates see the
   * time that the context does.
   */
  void addTo(RequestParts parts, Context context);

  /**
   * Replaces the token that a request was refused with.
   *
   * @param refused what {@link #addTo} noted with {@link RequestParts#noteToken}
   * @return false if these credentials cannot be renewed
   */
  default boolean renew(String refused, Context context) {
    return false;
  }

  /** Whether a 401 that no response filter matches is reason enough to {@link #renew}. */
  default boolean renewsUnasked() {
    return false;
  }

  /** Gives a request the signer or the certificate that the network is to send it with. */
  default Request equip(Request request, Context context) {
    return request;
  }

  /** Lets these credentials see and change each finished request, and see its response. */
  default Transport around(Transport transport, Context context) {
    return transport;
  }

  /** Whether a request that hit a rate limit can be repeated at once with another token. */
  default boolean hasSpareFor(Request limited) {
    return false;
  }
}
