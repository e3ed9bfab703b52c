package dev.headwater.http;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import okhttp3.Cookie;
import okhttp3.HttpUrl;

/** Remembers the cookies that responses set, and sends them back where they apply. */
public final class Cookies {
  private final Map<List<String>, Cookie> jar = new LinkedHashMap<>();

  public Transport keptFor(Transport transport) {
    return request -> send(transport, request);
  }

  public boolean applyTo(HttpUrl url) {
    return !cookiesFor(url).isEmpty();
  }

  private Response send(Transport transport, Request request) throws IOException {
    String cookies = cookiesFor(request.url());
    boolean add = !cookies.isEmpty() && request.headers().get("Cookie") == null;
    Response response =
        transport.send(
            add
                ? request.withHeaders(
                    request.headers().newBuilder().addUnsafeNonAscii("Cookie", cookies).build())
                : request);
    remember(Cookie.parseAll(request.url(), response.headers()));
    return response;
  }

  private synchronized String cookiesFor(HttpUrl url) {
    StringJoiner header = new StringJoiner("; ");
    for (Cookie cookie : jar.values()) {
      // OkHttp dates cookies by the system's clock, so they expire by it too.
      if (cookie.matches(url) && cookie.expiresAt() > System.currentTimeMillis()) {
        header.add(cookie.name() + "=" + cookie.value());
      }
    }
    return header.toString();
  }

  private synchronized void remember(List<Cookie> cookies) {
    for (Cookie cookie : cookies) {
      jar.put(List.of(cookie.domain(), cookie.path(), cookie.name()), cookie);
    }
  }
}
