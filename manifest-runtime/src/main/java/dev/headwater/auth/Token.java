package dev.headwater.auth;

import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Response;
import dev.headwater.run.Run;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import java.io.IOException;
import java.time.Duration;

/** A credential that was obtained, and how long it lasts on the monotonic clock. */
record Token(String text, long obtainedAt, Duration lifetime) {
  static Token lasting(String text, Duration lifetime, Run run) {
    run.secrets().add(text);
    return new Token(text, run.ticker().nanos(), lifetime);
  }

  /** One that may be replaced for each request, so that only the latest can stay masked. */
  static Token brief(String text, Duration lifetime, Location place, Run run) {
    run.secrets().addRecent(place, text);
    return new Token(text, run.ticker().nanos(), lifetime);
  }

  /** The token at a path in a login's response. Errors do not quote the body, which may hold it. */
  static String foundIn(Response login, Decoder decoder, FieldPath path, Location location) {
    Object token;
    try {
      token = path.first(decoder.view(login.body()));
    } catch (IOException unreadable) {
      token = null;
    }
    if (token == null || "".equals(token)) {
      throw Failure.system(
          location,
          "the response to %s (status %s) has no token at %s"
              .formatted(login.request(), login.status(), path));
    }
    return Python.str(token);
  }

  boolean hasExpired(Run run) {
    return run.ticker().since(obtainedAt).compareTo(lifetime) >= 0;
  }

  @Override
  public String toString() {
    return "a token lasting " + lifetime;
  }
}
