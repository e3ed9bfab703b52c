package dev.headwater.tokens;

import dev.headwater.failure.Location;
import dev.headwater.secret.Secrets;
import dev.headwater.time.Ticker;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a run's tokens, and has each masked. Authenticators that give equal identities share one
 * token, or one pool.
 */
public final class TokenStore {
  private final Ticker ticker;
  private final Secrets secrets;
  private final Map<Object, SharedToken> tokens = new ConcurrentHashMap<>();
  private final Map<Object, TokenPool> pools = new ConcurrentHashMap<>();

  public TokenStore(Ticker ticker, Secrets secrets) {
    this.ticker = ticker;
    this.secrets = secrets;
  }

  public SharedToken sharedToken(Object identity) {
    return tokens.computeIfAbsent(identity, unused -> new SharedToken());
  }

  public TokenPool pool(Object identity) {
    return pools.computeIfAbsent(identity, unused -> new TokenPool());
  }

  /** A token whose life begins now. */
  public Token lasting(String text, Duration lifetime) {
    secrets.add(text);
    return new Token(text, lifetime, ticker);
  }

  /** A token that may be replaced for each request, so that only the latest can stay masked. */
  public Token brief(String text, Duration lifetime, Location place) {
    secrets.addRecent(place, text);
    return new Token(text, lifetime, ticker);
  }
}
