package dev.headwater.requests;

import java.util.Locale;

/** Where in a request a value goes. */
public enum InjectInto {
  REQUEST_PARAMETER,
  HEADER,
  BODY_DATA,
  BODY_JSON;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
