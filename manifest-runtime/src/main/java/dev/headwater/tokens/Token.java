package dev.headwater.tokens;

import dev.headwater.time.Ticker;
import java.time.Duration;

/** A credential that was obtained, and how long it lasts on the monotonic clock. */
public final class Token {
  private final String text;
  private final Duration lifetime;
  private final Ticker ticker;
  private final long obtainedAt;

  Token(String text, Duration lifetime, Ticker ticker) {
    this.text = text;
    this.lifetime = lifetime;
    this.ticker = ticker;
    this.obtainedAt = ticker.nanos();
  }

  public String text() {
    return text;
  }

  public boolean hasExpired() {
    return ticker.since(obtainedAt).compareTo(lifetime) >= 0;
  }
}
