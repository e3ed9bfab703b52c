package dev.headwater.server.oauth;

import java.util.Locale;

/** The values of a code flow. */
enum Parameter {
  CLIENT_ID,
  CLIENT_SECRET,
  REDIRECT_URI,
  SCOPE,
  STATE,
  AUTH_CODE;

  /** Its name in RFC 6749. */
  String usualName() {
    return this == AUTH_CODE ? "code" : toString();
  }

  /** Its name in a manifest. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
