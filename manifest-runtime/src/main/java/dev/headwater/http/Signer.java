package dev.headwater.http;

import java.time.Instant;

/** Signs a request at the moment when it goes out, so that no wait or redirect outdates it. */
public interface Signer {
  /** Returns the request to send, with its signature. */
  Request sign(Request request, Instant now);
}
