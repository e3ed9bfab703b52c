package dev.headwater.tokens;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Counts the calls that each of several tokens has left. A token is known by its position, and a
 * quota by its name. Callers synchronize on the pool, since their decisions take several steps.
 */
public final class TokenPool {
  /** What is left of a quota for one token. */
  public record Balance(long remaining, long limit, Instant reset) {}

  // By token and then by quota. A token whose quotas the API does not report has none.
  private List<Map<String, Balance>> balances = List.of();
  private int active;

  TokenPool() {}

  public boolean isFilled() {
    return !balances.isEmpty();
  }

  /** Starts again from what the API reports for each token. The pool changes these maps. */
  public void fill(List<Map<String, Balance>> reported) {
    balances = reported;
  }

  /** Counts a call, and returns the token to make it with. Some token must have a call left. */
  public int take(String quota) {
    while (isSpent(active, quota)) {
      active = (active + 1) % balances.size();
    }
    int token = active;
    correct(
        token, quota, known -> new Balance(known.remaining() - 1, known.limit(), known.reset()));
    // A token without a quota is never spent, so those take turns.
    if (!balances.get(token).containsKey(quota)) {
      active = (active + 1) % balances.size();
    }
    return token;
  }

  public void correct(int token, String quota, UnaryOperator<Balance> correction) {
    balances.get(token).computeIfPresent(quota, (name, known) -> correction.apply(known));
  }

  public boolean isSpent(int token, String quota) {
    Balance balance = balances.get(token).get(quota);
    return balance != null && balance.remaining() <= 0;
  }

  public boolean areAllSpent(String quota) {
    return areAllDownTo(quota, 0, 0);
  }

  /** Whether no token has more left than this many calls or this fraction of its limit. */
  public boolean areAllDownTo(String quota, int calls, double fraction) {
    for (Map<String, Balance> quotas : balances) {
      Balance balance = quotas.get(quota);
      if (balance == null || balance.remaining() > Math.max(calls, balance.limit() * fraction)) {
        return false;
      }
    }
    return true;
  }

  public long callsLeft(String quota) {
    return balancesOf(quota).mapToLong(balance -> Math.max(0, balance.remaining())).sum();
  }

  public Instant resetOf(int token, String quota) {
    return requireNonNull(balances.get(token).get(quota)).reset();
  }

  public Instant earliestReset(String quota) {
    return Collections.min(balancesOf(quota).map(Balance::reset).toList());
  }

  private Stream<Balance> balancesOf(String quota) {
    return balances.stream().map(quotas -> requireNonNull(quotas.get(quota)));
  }
}
