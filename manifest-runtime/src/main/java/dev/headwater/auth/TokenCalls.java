package dev.headwater.auth;

import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.requests.RequestParts;
import dev.headwater.retry.Action;
import dev.headwater.retry.Retries;
import dev.headwater.retry.Verdict;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Python;
import java.io.IOException;
import java.util.List;
import okhttp3.HttpUrl;

/** Makes the requests by which authenticators get their tokens. */
final class TokenCalls {
  private TokenCalls() {}

  /**
   * Retries broken connections, rate limits and server errors. Any other response is returned.
   *
   * @param expected statuses that are returned whatever they are
   */
  static Response send(
      String method,
      String url,
      RequestParts parts,
      List<Integer> expected,
      Context context,
      Location location) {
    return send(network(context), method, url, parts, expected, context, location);
  }

  /** The network, with each exchange reported as one that authenticates. */
  static Transport network(Context context) {
    return context.forPurpose(Origin.Purpose.AUTHENTICATION).transport();
  }

  static Response send(
      Transport network,
      String method,
      String url,
      RequestParts parts,
      List<Integer> expected,
      Context context,
      Location location) {
    HttpUrl target = HttpUrl.parse(url);
    if (target == null) {
      throw Failure.config(location, "\"" + url + "\" is not a valid http:// or https:// URL");
    }
    parts.encodeFormAsDeclared(location);
    return Retries.sendPatiently(
        network, parts.build(method, target, location), expected, context, location);
  }

  /** The token at a path in a login's response. Errors do not quote the body, which may hold it. */
  static String tokenIn(Response login, Decoder decoder, FieldPath path, Location location) {
    Object token;
    try {
      token = path.first(decoder.view(login.body()));
    } catch (IOException unreadable) {
      token = null;
    }
    if (token == null || "".equals(token)) {
      throw Failure.system(
          location,
          "the response to %s (status %s) has no token at %s"
              .formatted(login.request(), login.status(), path));
    }
    return Python.str(token);
  }

  static void requireOk(Response response, Failure.Kind kind, Context context, Location location) {
    if (!response.isOk()) {
      throw Retries.refusal(response, Verdict.of(Action.FAIL, kind), context, location);
    }
  }
}
