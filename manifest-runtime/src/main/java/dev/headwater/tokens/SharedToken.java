package dev.headwater.tokens;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The token of all the streams that would ask for the same one, since many APIs revoke a token when
 * they issue the next. While one stream obtains it, the others wait.
 */
public final class SharedToken {
  private @Nullable Token token;

  SharedToken() {}

  /** Begins with a token that was given, unless another stream has begun already. */
  public synchronized void beginWith(Supplier<Token> given) {
    if (token == null) {
      token = given.get();
    }
  }

  public synchronized String current(Supplier<Token> obtain) {
    if (token == null || token.hasExpired()) {
      token = obtain.get();
    }
    return token.text();
  }

  /** Does nothing if another slice renewed the token while the refused request was under way. */
  public synchronized void replace(String refused, Supplier<Token> obtain) {
    if (token == null || token.text().equals(refused)) {
      token = obtain.get();
    }
  }
}
