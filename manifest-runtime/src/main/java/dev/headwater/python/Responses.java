package dev.headwater.python;

import dev.headwater.http.Body;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Spool;
import dev.headwater.http.Urls;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Requests and responses as they cross to and from Python. {@code responses.py} is the other half.
 */
public final class Responses {
  /** Up to this size, a body that is likely to be read crosses at once. */
  public static final int WHOLE = Spool.MEMORY_LIMIT;

  /** The same for one that is likely to go unread. A larger one crosses only as it is read. */
  public static final int SMALL = 8192;

  private Responses() {}

  /** Runs an operation, in which {@code responses.of(call)} gives the response. */
  public static Payload call(
      PythonObject target,
      Context context,
      String operation,
      Map<String, ? extends @Nullable Object> arguments,
      Response response,
      int sentUpTo,
      Map<String, Callback> callbacks) {
    try (LentBodies.Loan loan = LentBodies.loan(context.run())) {
      Payload sent = toPayload(response, sentUpTo, loan);
      Map<String, @Nullable Object> all = new LinkedHashMap<>(arguments);
      all.put("response", sent.value());
      return target.call(context, operation, Payload.of(all, sent.data()), callbacks);
    }
  }

  /** A body over the given size can be read for as long as the loan lasts. */
  public static Payload toPayload(Response response, int sentUpTo, LentBodies.Loan loan) {
    Spool bytes = response.body().bytes();
    Map<String, @Nullable Object> value = Values.objectOf("status", (long) response.status());
    value.put("headers", headersOf(response));
    value.put("request", toValue(response.request()));
    if (bytes.size() <= sentUpTo) {
      return Payload.of(value, LentBodies.read(bytes, 0, (int) bytes.size()));
    }
    value.put("body", loan.add(bytes));
    value.put("size", bytes.size());
    return Payload.of(value);
  }

  /** The headers describe the body as Python gets it, with its compression undone. */
  private static List<List<String>> headersOf(Response response) {
    Headers.Builder builder = response.headers().newBuilder().removeAll("Transfer-Encoding");
    String encoding = String.valueOf(response.header("Content-Encoding")).toLowerCase(Locale.ROOT);
    if (encoding.contains("gzip") || encoding.contains("deflate")) {
      builder.removeAll("Content-Encoding");
    }
    if (!response.request().method().equals("HEAD")) {
      builder.set("Content-Length", String.valueOf(response.body().bytes().size()));
    }
    List<List<String>> headers = new ArrayList<>();
    builder.build().forEach(header -> headers.add(List.of(header.getFirst(), header.getSecond())));
    return headers;
  }

  /** With its URL as it is sent, which is what a signature must cover. */
  public static Map<String, @Nullable Object> toValue(Request request) {
    Map<String, @Nullable Object> headers = new LinkedHashMap<>();
    for (String name : request.headers().names()) {
      headers.put(name, String.join(", ", request.headers().values(name)));
    }
    Map<String, @Nullable Object> value = Values.objectOf("method", request.method());
    value.put("url", Urls.forSending(request.url()).toString());
    value.put("headers", headers);
    value.put("body", request.body());
    return value;
  }

  /** An attempt that got no whole response, with the exception of requests that says so. */
  public static Map<String, @Nullable Object> toValue(IOException broken) {
    // By its text, which is all that a replay has.
    String message = broken.toString();
    String exception = "ConnectionError";
    if (message.contains("SocketTimeout") || message.contains("TimeoutException")) {
      exception = message.contains("onnect") ? "ConnectTimeout" : "ReadTimeout";
    } else if (message.contains("javax.net.ssl")) {
      exception = "SSLError";
    } else if (message.contains("EOFException") || message.contains("ProtocolException")) {
      exception = "ChunkedEncodingError";
    }
    Map<String, @Nullable Object> value = Values.objectOf("exception", exception);
    value.put("message", message.replaceAll("\\b([a-z0-9]+\\.)+(?=[A-Z]\\w*Exception)", ""));
    return value;
  }

  /** The request that a component made. */
  public static Request requestFrom(Payload payload, PythonObject maker) {
    Map<String, @Nullable Object> value = payload.object();
    HttpUrl url = HttpUrl.parse(String.valueOf(value.get("url")));
    if (url == null) {
      throw maker.failure(
          "asked for \"" + value.get("url") + "\", which is no http:// or https:// URL");
    }
    RequestParts parts = new RequestParts();
    parts.addAll(InjectInto.HEADER, Values.objectOrEmpty(value.get("headers")), maker.location());
    String method = String.valueOf(value.get("method")).toUpperCase(Locale.ROOT);
    Request bare = parts.build(method, url, maker.location());
    return Request.ofBytes(method, bare.url(), bare.headers(), payload.data());
  }

  /** The response that a component made or changed. */
  public static Response responseFrom(Payload payload, Request request) {
    Headers.Builder builder = new Headers.Builder();
    Values.objectOrEmpty(payload.object().get("headers"))
        .forEach((name, value) -> builder.addUnsafeNonAscii(name, String.valueOf(value)));
    Headers headers = builder.build();
    int status = payload.object().get("status") instanceof Number given ? given.intValue() : 200;
    return new Response(
        request, status, headers, new Body(Spool.of(payload.data()), Body.charsetOf(headers)));
  }
}
