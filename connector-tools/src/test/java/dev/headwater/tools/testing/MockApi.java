package dev.headwater.tools.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import okhttp3.HttpUrl;

/** A server on loopback that answers as a test tells it, and remembers what it was asked. */
public final class MockApi implements AutoCloseable {
  public record Call(String method, HttpUrl url, Headers headers, String body) {
    public String query(String name) {
      return url.queryParameter(name);
    }

    /** The path and the decoded query. */
    public String target() {
      return url.encodedPath() + (url.query() == null ? "" : "?" + url.query());
    }
  }

  /** Single quotes in the body stand for double ones. */
  public record Reply(int status, String body, Map<String, String> headers) {
    public static Reply json(String body) {
      return new Reply(200, body, Map.of());
    }
  }

  static {
    // Otherwise each answer's body waits some 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final HttpServer server;
  private final Map<String, Function<Call, Reply>> routes = new ConcurrentHashMap<>();
  private final List<Call> calls = new CopyOnWriteArrayList<>();

  public MockApi() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
    server.createContext("/", this::serve);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public void on(String path, Function<Call, Reply> answer) {
    routes.put(path, answer);
  }

  /** The calls since this was last asked. */
  public List<Call> takeCalls() {
    List<Call> taken = List.copyOf(calls);
    calls.clear();
    return taken;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Call call =
          new Call(
              exchange.getRequestMethod(),
              HttpUrl.get(url() + exchange.getRequestURI()),
              exchange.getRequestHeaders(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      calls.add(call);
      Reply reply =
          routes
              .getOrDefault(call.url().encodedPath(), unused -> new Reply(404, "{}", Map.of()))
              .apply(call);
      byte[] body = reply.body().replace('\'', '"').getBytes(UTF_8);
      reply.headers().forEach(exchange.getResponseHeaders()::set);
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
