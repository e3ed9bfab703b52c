package dev.headwater.http;

import dev.headwater.failure.Failure;
import dev.headwater.secret.SecretNames;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** Follows redirects, and leaves credentials behind when one leads to another host. */
public record Redirects(Transport transport, Predicate<String> holdsSecret) implements Transport {
  private static final int MAX_HOPS = 30;
  private static final Set<Integer> STATUSES = Set.of(301, 302, 303, 307, 308);

  @Override
  public Response send(Request first) throws IOException {
    Request request = first;
    for (int hops = 0; hops <= MAX_HOPS; hops++) {
      Response response = transport.send(request);
      String location = response.headers().get("Location");
      if (location == null || !STATUSES.contains(response.status())) {
        return response;
      }
      response.close();
      request = follow(request, response.status(), location);
    }
    throw Failure.system(null, first + " was redirected more than " + MAX_HOPS + " times");
  }

  /** The headers that another host may see. */
  public static Headers withoutCredentials(Headers headers, Predicate<String> holdsSecret) {
    Headers.Builder kept = headers.newBuilder().removeAll("Host");
    for (String name : headers.names()) {
      if (SecretNames.isCredentialHeader(name)
          || headers.values(name).stream().anyMatch(holdsSecret)) {
        kept.removeAll(name);
      }
    }
    return kept.build();
  }

  private Request follow(Request request, int status, String location) {
    HttpUrl target = request.url().resolve(location);
    if (target == null) {
      throw Failure.system(null, request + " was redirected to \"" + location + "\", no HTTP URL");
    }
    Headers headers = request.headers();
    Request next =
        status >= 307
            ? Request.ofBytes(request.method(), target, headers, request.bodyBytes())
            : new Request(
                "GET", target, headers.newBuilder().removeAll("Content-Type").build(), "");
    return comingFrom(request, next, holdsSecret);
  }

  /** The request to which another was redirected, with only what its host may see. */
  public static Request comingFrom(Request asked, Request next, Predicate<String> holdsSecret) {
    if (Urls.isSameParty(asked.url(), next.url())) {
      return next;
    }
    if (!next.body().isEmpty() && holdsSecret.test(next.body())) {
      throw Failure.config(
          null,
          "%s was redirected to the host %s, and its body holds a secret; if you trust that host, use its URL in the manifest"
              .formatted(asked, next.url().host()));
    }
    return next.withHeaders(withoutCredentials(next.headers(), holdsSecret));
  }
}
