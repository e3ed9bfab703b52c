package dev.headwater.server.guard;

import com.auth0.jwt.JWT;
import com.auth0.jwt.algorithms.Algorithm;
import com.auth0.jwt.exceptions.JWTVerificationException;
import org.jspecify.annotations.Nullable;

/** Reads the Authorization header. */
public final class BearerTokens {
  private static final String SCHEME = "Bearer ";

  private BearerTokens() {}

  /** The token, or empty text if the header holds none. */
  static String in(@Nullable String header) {
    return header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        ? header.substring(SCHEME.length()).strip()
        : "";
  }

  /** Whether the header holds an unexpired JWT, signed with HS256 and the secret. */
  public static boolean isSigned(@Nullable String header, String secret) {
    try {
      JWT.require(Algorithm.HMAC256(secret)).build().verify(in(header));
      return true;
    } catch (JWTVerificationException invalid) {
      return false;
    }
  }
}
