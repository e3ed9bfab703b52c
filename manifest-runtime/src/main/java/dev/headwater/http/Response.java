package dev.headwater.http;

import java.util.List;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** A response that has been received whole. Closing it frees its body. */
public record Response(Request request, int status, Headers headers, Body body)
    implements AutoCloseable {
  /** A successful response that no request was sent for. */
  public static Response standingFor(String body) {
    Request request = new Request("GET", Urls.PLACEHOLDER, Headers.of(), "");
    return new Response(request, 200, Headers.of(), Body.of(body));
  }

  /** Stands for an answer that never came, where a custom component says to go on without it. */
  public static Response missing(Request request) {
    return new Response(request, 599, Headers.of(), Body.of(""));
  }

  public boolean isOk() {
    return status < 400;
  }

  /** A header's values joined by commas, or null if it is absent. */
  public @Nullable String header(String name) {
    List<String> values = headers.values(name);
    return values.isEmpty() ? null : String.join(", ", values);
  }

  @Override
  public void close() {
    body.close();
  }
}
