package dev.headwater.retry;

import dev.headwater.failure.Failure;

/**
 * An error handler's decision about a response.
 *
 * @param kind the failure to report, now or when the retries run out
 * @param message the manifest's own words for it, or empty
 * @param byFilter whether a response filter had a say, rather than only the defaults
 */
public record Verdict(Action action, Failure.Kind kind, String message, boolean byFilter) {
  /** The usual verdict on an attempt that got no whole response. */
  public static final Verdict BROKEN = of(Action.RETRY, Failure.Kind.TRANSIENT_ERROR);

  public static Verdict byStatus(int status) {
    return switch (status) {
      case 401, 403 -> of(Action.FAIL, Failure.Kind.CONFIG_ERROR);
      case 400, 404, 405 -> of(Action.FAIL, Failure.Kind.SYSTEM_ERROR);
      case 429 -> of(Action.RATE_LIMITED, Failure.Kind.TRANSIENT_ERROR);
      case 408, 500, 502, 503, 504 -> of(Action.RETRY, Failure.Kind.TRANSIENT_ERROR);
      default -> of(status < 400 ? Action.SUCCESS : Action.RETRY, Failure.Kind.SYSTEM_ERROR);
    };
  }

  public static Verdict of(Action action, Failure.Kind kind) {
    return new Verdict(action, kind, "", false);
  }
}
