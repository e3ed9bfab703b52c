package dev.headwater.retry;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.protocol.Message.Level;
import dev.headwater.run.Context;
import dev.headwater.run.Outages;
import dev.headwater.time.Ticker;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/** Counts the attempts at one request, waits between them, and words the failure at their end. */
public final class Retries {
  private static final double MAX_DEFAULT_WAIT = 300;
  private static final double MAX_RETRY_AFTER = 2 * 3600;
  private static final long RETRIES_WITHOUT_A_HANDLER = 6;

  private final Context context;
  private final Location location;
  private final LongSupplier retryLimit;
  private final Supplier<List<BackoffStrategy>> backoff;
  private int attempts;

  public Retries(
      Context context,
      Location location,
      LongSupplier retryLimit,
      Supplier<List<BackoffStrategy>> backoff) {
    this.context = context;
    this.location = location;
    this.retryLimit = retryLimit;
    this.backoff = backoff;
  }

  /**
   * Sends a request that has no error handler. Follows redirects, retries broken connections, rate
   * limits and server errors, and returns any other response.
   *
   * @param expected statuses that are returned whatever they are
   */
  public static Response sendPatiently(
      Transport network,
      Request request,
      List<Integer> expected,
      Context context,
      Location location) {
    Transport transport = new Redirects(network, context.run().secrets()::occurIn);
    Retries retries = new Retries(context, location, () -> RETRIES_WITHOUT_A_HANDLER, List::of);
    while (true) {
      try {
        Response response = transport.send(request);
        if ((response.status() != 429 && response.status() < 500)
            || expected.contains(response.status())) {
          return response;
        }
        try (response) {
          retries.after(response, Verdict.of(Action.RETRY, Failure.Kind.TRANSIENT_ERROR));
        }
      } catch (IOException broken) {
        retries.after(request, broken, Verdict.BROKEN);
      }
    }
  }

  /** Waits before the next attempt, or throws if there is to be none. */
  public void after(Response response, Verdict verdict) {
    Failure.Kind kind = response.status() == 429 ? Failure.Kind.TRANSIENT_ERROR : verdict.kind();
    await(response.request(), response, kind, describe(response, verdict, context));
  }

  /** The same for an attempt that got no whole response. */
  public void after(Request request, IOException broken, Verdict verdict) {
    requireTrusted(request, broken, location);
    String cause = broken.getClass().getSimpleName() + ": " + broken.getMessage();
    String problem = explained(request + " got no whole response (" + cause + ")", verdict);
    if (verdict.action() == Action.FAIL) {
      throw new Failure(verdict.kind(), location, problem);
    }
    await(request, null, verdict.kind(), problem);
  }

  /** Fails if a connection broke over the server's certificate, which no retry would change. */
  public static void requireTrusted(
      Request request, IOException broken, @Nullable Location location) {
    for (Throwable cause = broken; cause != null; cause = cause.getCause()) {
      if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
        throw Failure.config(
            location,
            "%s failed: the server's certificate is not trusted for this host; for a private CA, name its PEM file in SSL_CERT_FILE (%s)"
                .formatted(request, cause.getMessage()));
      }
    }
  }

  /** The failure for a response that is not to be retried. */
  public static Failure refusal(
      Response response, Verdict verdict, Context context, Location location) {
    String cure =
        switch (verdict.message().isEmpty() ? response.status() : 0) {
          case 401 -> "; check the credentials in the config";
          case 403 -> "; check that the credentials may read this";
          default -> "";
        };
    return new Failure(verdict.kind(), location, describe(response, verdict, context) + cure);
  }

  private void await(
      Request request, @Nullable Response response, Failure.Kind kind, String problem) {
    attempts++;
    List<BackoffStrategy> strategies = backoff.get();
    double seconds = 0;
    for (int i = 0; i < strategies.size() && seconds <= 0; i++) {
      seconds = strategies.get(i).seconds(response, attempts, context);
    }
    Outages outages = context.run().outages();
    boolean down = response == null || Outages.meansDown(response.status());
    if (down && outages.isDown(request)) {
      throw new Failure(
          kind, location, problem + "; the server is still down, so this is not retried");
    }
    if (attempts > retryLimit.getAsLong()) {
      if (down && attempts > 1) {
        outages.gaveUp(request);
      }
      String tries = attempts == 1 ? "" : "; gave up after " + attempts + " attempts";
      throw new Failure(kind, location, problem + tries);
    }
    if (seconds <= 0) {
      double doubled = Math.min(Math.scalb(1.0, attempts - 1), MAX_DEFAULT_WAIT);
      seconds = strategies.isEmpty() ? Math.max(doubled, retryAfter(response, problem)) : doubled;
    }
    context.log(
        Level.INFO, String.format(Locale.ROOT, "%s; trying again in %.1f s", problem, seconds));
    context.run().pause(Ticker.seconds(seconds), problem);
  }

  private double retryAfter(@Nullable Response response, String problem) {
    if (response == null || (response.status() != 429 && response.status() != 503)) {
      return 0;
    }
    double seconds = Waits.delayIn(response.header("Retry-After"), response, context);
    if (seconds > MAX_RETRY_AFTER) {
      throw new Failure(
          Failure.Kind.TRANSIENT_ERROR,
          location,
          "%s; its Retry-After asks to wait %s s, so read again later, or allow such a wait with the backoff strategy WaitTimeFromHeader"
              .formatted(problem, Math.round(seconds)));
    }
    return Waits.asked(seconds, null, context.scope());
  }

  private static String describe(Response response, Verdict verdict, Context context) {
    String body = context.run().secrets().excerpt(response.body().preview(16_384), 500);
    String exchange =
        response.request() + " returned " + response.status() + (body.isEmpty() ? "" : ": " + body);
    return explained(exchange, verdict);
  }

  private static String explained(String exchange, Verdict verdict) {
    return verdict.message().isEmpty() ? exchange : verdict.message() + " (" + exchange + ")";
  }
}
