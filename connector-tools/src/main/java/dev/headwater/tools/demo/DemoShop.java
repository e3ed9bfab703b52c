package dev.headwater.tools.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.function.Uncheck;

/** A shop's API on loopback, to try connectors on. {@code GET /} lists its endpoints. */
public final class DemoShop implements AutoCloseable {
  static {
    // Without it, each response's body waits 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final ShopApi api = new ShopApi();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  private DemoShop(int port) {
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (IOException | IllegalArgumentException refused) {
      throw Failure.config(
          null,
          "the demo shop cannot listen on port %d (%s); choose another, or 0 for any free one"
              .formatted(port, refused.getMessage()));
    }
  }

  /**
   * Opens the shop. Throws a {@link Failure} if the port cannot be had.
   *
   * @param port 0 for any free one
   */
  public static DemoShop start(int port) {
    DemoShop shop = new DemoShop(port);
    shop.server.createContext("/", shop::serve);
    shop.server.setExecutor(shop.threads);
    shop.server.start();
    return shop;
  }

  /** The text of {@code manifests/demo-shop/manifest.yaml}. */
  public static String manifestText() {
    return Uncheck.get(
        () -> Resources.toString(Resources.getResource(DemoShop.class, "manifest.yaml"), UTF_8));
  }

  /** The origin, such as {@code http://127.0.0.1:8099}. The resources are under {@code /v1}. */
  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public String token() {
    return ShopApi.TOKEN;
  }

  /** A config with which the demo manifest reads this shop. */
  public Map<String, Object> config() {
    return ImmutableMap.of("base_url", url(), "api_token", token());
  }

  /** Adds three orders dated now, and two late ones dated before the newest that was listed. */
  public void letTimePass() {
    api.letTimePass();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      ShopApi.Reply reply =
          api.answer(
              exchange.getRequestMethod(),
              exchange.getRequestURI(),
              exchange.getRequestHeaders().getFirst("Authorization"));
      byte[] body = (reply.body() + "\n").getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
      reply.headers().forEach(exchange.getResponseHeaders()::set);
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(reply.status(), -1);
      } else {
        exchange.sendResponseHeaders(reply.status(), body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }
}
