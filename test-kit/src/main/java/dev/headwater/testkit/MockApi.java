package dev.headwater.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A real HTTP server on loopback that answers as a test tells it, and remembers what it was asked.
 */
public final class MockApi implements AutoCloseable {
  static {
    // Otherwise each answer's body waits some 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** A request as it arrived. */
  public record Call(String method, HttpUrl url, Headers headers, String body) {
    public @Nullable String query(String name) {
      return url.queryParameter(name);
    }

    public String query(String name, String otherwise) {
      return requireNonNullElse(query(name), otherwise);
    }

    /** A field of a form-encoded body. */
    public @Nullable String form(String name) {
      return url.newBuilder().encodedQuery(body).build().queryParameter(name);
    }

    /** The path and the decoded query. */
    public String target() {
      return url.encodedPath() + (url.query() == null ? "" : "?" + url.query());
    }
  }

  /** How a connection misbehaves. */
  public enum Fault {
    NONE,
    RESET,
    CUT_BODY
  }

  /** An answer. */
  public static final class Reply {
    private final int status;
    private final byte[] body;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private Fault fault = Fault.NONE;

    public Reply(int status, byte[] body) {
      this.status = status;
      this.body = body.clone();
    }

    /** Single quotes in the text stand for double ones. */
    public static Reply json(String text) {
      return status(200, text.replace('\'', '"'));
    }

    public static Reply status(int status, String body) {
      return new Reply(status, body.getBytes(UTF_8));
    }

    /** Holds the answer back until the latch opens or the server closes. */
    public Reply after(CountDownLatch latch) {
      try {
        latch.await();
      } catch (InterruptedException closed) {
        Thread.currentThread().interrupt();
      }
      return this;
    }

    public Reply header(String name, String value) {
      headers.put(name, value);
      return this;
    }

    public Reply with(Fault other) {
      fault = other;
      return this;
    }
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, Function<Call, Reply>> routes = new ConcurrentHashMap<>();
  private final List<Call> calls = new CopyOnWriteArrayList<>();

  public MockApi() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Answers a path with each reply in turn. The last one repeats. */
  public MockApi on(String path, Reply... replies) {
    AtomicInteger served = new AtomicInteger();
    return on(path, call -> replies[Math.min(served.getAndIncrement(), replies.length - 1)]);
  }

  /** The path {@code *} takes whatever has no route of its own. */
  public MockApi on(String path, Function<Call, Reply> answer) {
    routes.put(path, answer);
    return this;
  }

  public List<Call> calls() {
    return List.copyOf(calls);
  }

  /** The calls since this was last asked. */
  public List<Call> takeCalls() {
    List<Call> taken = List.copyOf(calls);
    calls.clear();
    return taken;
  }

  public List<String> targets() {
    return calls.stream().map(Call::target).toList();
  }

  private void serve(HttpExchange exchange) throws IOException {
    Headers.Builder headers = new Headers.Builder();
    exchange
        .getRequestHeaders()
        .forEach((name, values) -> values.forEach(value -> headers.addUnsafeNonAscii(name, value)));
    Call call =
        new Call(
            exchange.getRequestMethod(),
            requireNonNull(HttpUrl.get(url()).resolve(exchange.getRequestURI().toString())),
            headers.build(),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    calls.add(call);
    Function<Call, Reply> route = routes.getOrDefault(call.url().encodedPath(), routes.get("*"));
    Reply reply = route == null ? Reply.status(404, "no such route") : route.apply(call);
    // The server drops the connection of a handler that throws.
    if (reply.fault == Fault.RESET) {
      throw new IOException("reset");
    }
    reply.headers.forEach(exchange.getResponseHeaders()::add);
    exchange.sendResponseHeaders(reply.status, reply.body.length == 0 ? -1 : reply.body.length);
    if (reply.fault == Fault.CUT_BODY) {
      exchange.getResponseBody().write(reply.body, 0, reply.body.length * 2 / 3);
      exchange.getResponseBody().flush();
      throw new IOException("cut");
    }
    exchange.getResponseBody().write(reply.body);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
