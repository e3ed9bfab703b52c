package dev.headwater.server.runs;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.headwater.failure.Failure;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.workspace.Environments;
import dev.headwater.tokens.TokenHistory;
import dev.headwater.tokens.TokenKeeper;
import dev.headwater.tools.infer.DatetimeFormats;
import dev.headwater.value.NestedValues;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Saves the tokens that a run obtains to its environment, which is given by ids. */
record StoredTokens(Environments environments, String connector, String environment) {
  // By environment. A history lasts as long as a run holds it.
  private static final LoadingCache<String, TokenHistory> HISTORIES =
      CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(TokenHistory::new));

  /** Takes turns with the environment's other runs, and stores each refresh token that rotates. */
  TokenKeeper newKeeper() {
    return new TokenKeeper(HISTORIES.getUnchecked(environment), this::replace);
  }

  /** Stores what a refresh_token_updater changes in a config. */
  Listener watch(Map<String, @Nullable Object> config, Secrets secrets) {
    return new Listener() {
      private Map<String, @Nullable Object> last = config;
      private List<String> refreshToken = List.of();

      @Override
      public synchronized void configWillChange(List<String> token) {
        refreshToken = token;
      }

      // A cancelled run's old token is spent too, so nothing waits for the run's end.
      @Override
      public synchronized void configChanged(Map<String, @Nullable Object> changed) {
        save(last, changed, refreshToken, secrets);
        last = changed;
      }
    };
  }

  /** Saves new tokens and their expiry, but nothing that a manifest still being typed made up. */
  private void save(
      Map<String, @Nullable Object> before,
      Map<String, @Nullable Object> after,
      List<String> refreshToken,
      Secrets secrets) {
    Map<List<String>, @Nullable Object> old = NestedValues.flatten(before);
    Map<List<String>, @Nullable Object> changed = NestedValues.flatten(after);
    // A refresh token that the run does not know was entered meanwhile, and may be another
    // account's.
    List<@Nullable Object> own =
        Arrays.asList(null, old.get(refreshToken), changed.get(refreshToken));
    changed.entrySet().removeIf(leaf -> Objects.equals(old.get(leaf.getKey()), leaf.getValue()));
    Set<List<String>> tokens =
        changed.keySet().stream()
            .filter(path -> secrets.occurIn(String.valueOf(changed.get(path))))
            .collect(Collectors.toSet());
    changed
        .entrySet()
        .removeIf(
            leaf -> !tokens.contains(leaf.getKey()) && DatetimeFormats.of(leaf.getValue()) == null);
    if (!tokens.isEmpty()) {
      try {
        environments.storeIf(
            stored -> own.contains(NestedValues.flatten(stored).get(refreshToken)),
            connector,
            environment,
            changed,
            tokens);
      } catch (ApiException refused) {
        throw unsaved(refused);
      }
    }
  }

  private boolean replace(String spent, String successor) {
    try {
      return environments.replaceToken(connector, environment, spent, successor);
    } catch (ApiException refused) {
      throw unsaved(refused);
    }
  }

  /** The engine takes anything but a failure for a fault of its own. */
  private static Failure unsaved(ApiException refused) {
    return Failure.config(null, "the new token could not be saved. " + refused.getMessage());
  }
}
