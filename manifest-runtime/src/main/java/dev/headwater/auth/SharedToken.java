package dev.headwater.auth;

import dev.headwater.run.Run;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The token of all the streams that would ask for the same one, since many APIs revoke a token when
 * they issue the next. While one stream obtains it, the others wait.
 */
final class SharedToken {
  private final Run run;
  private @Nullable Token token;

  private SharedToken(Run run) {
    this.run = run;
  }

  static SharedToken of(Object identity, Run run) {
    return run.shared(identity, SharedToken.class, () -> new SharedToken(run));
  }

  /** Begins with a token that was given, unless another stream has begun already. */
  synchronized void beginWith(Supplier<Token> given) {
    if (token == null) {
      token = given.get();
    }
  }

  synchronized String current(Supplier<Token> obtain) {
    if (token == null || token.hasExpired(run)) {
      token = obtain.get();
    }
    return token.text();
  }

  /** Does nothing if another slice renewed the token while the refused request was under way. */
  synchronized void replace(String refused, Supplier<Token> obtain) {
    if (token == null || token.text().equals(refused)) {
      token = obtain.get();
    }
  }
}
