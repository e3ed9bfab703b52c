package dev.headwater.tokens;

import dev.headwater.failure.Cancelled;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the refresh tokens with which a provider replaces those of a config, whether or not the
 * manifest expects that. Keepers with one history take turns, and each sends the newest token.
 */
public final class TokenKeeper {
  /** Where the config lies between runs. */
  public interface Storage {
    /** Puts a token wherever the spent one is stored, and returns whether that was done. */
    boolean replace(String spent, String successor);
  }

  private final TokenHistory history;
  private final int since;
  private final @Nullable Storage storage;
  private final CompletableFuture<Void> idle = new CompletableFuture<>();
  private boolean calling;
  private boolean stopped;

  /** Make it before the config is read, or it could miss a rotation that comes between the two. */
  public TokenKeeper(TokenHistory history, @Nullable Storage storage) {
    this.history = history;
    this.since = history.length();
    this.storage = storage;
  }

  /** Leaves tokens to the manifest's refresh_token_updater, as Airbyte's runtime does. */
  public static TokenKeeper none() {
    return new TokenKeeper(new TokenHistory(), null);
  }

  /** Makes a token call once no other is under way. An interrupt ends the wait. */
  public <T> T inTurn(Supplier<T> call) {
    history.awaitTurn();
    try {
      begin();
      return call.get();
    } finally {
      end();
      history.endTurn();
    }
  }

  /** The token to send in place of one from the config. */
  public String newest(String token) {
    return history.newest(token, since);
  }

  /** Returns whether the successor is stored for later runs. */
  public boolean keep(String spent, String successor) {
    if (storage == null) {
      return false;
    }
    // Stored first, so that a run which begins now finds it in either the config or the history.
    try {
      return storage.replace(spent, successor);
    } finally {
      history.add(spent, successor);
    }
  }

  /** Refuses further calls. The result completes when the one under way, if any, has ended. */
  public synchronized CompletableFuture<Void> stop() {
    stopped = true;
    if (!calling) {
      idle.complete(null);
    }
    return idle.copy();
  }

  private synchronized void begin() {
    if (stopped) {
      throw new Cancelled();
    }
    calling = true;
  }

  private synchronized void end() {
    calling = false;
    if (stopped) {
      idle.complete(null);
    }
  }
}
