package dev.headwater.tools.demo;

import static dev.headwater.tools.demo.ShopData.JSON;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headwater.tools.demo.ShopData.Entity;
import dev.headwater.tools.demo.ShopData.Product;
import java.net.URI;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** What the shop answers to each request. */
final class ShopApi {
  // Fixed, so that a saved config outlives a restart. It guards nothing but generated rows.
  static final String TOKEN = "demo_4f9a1c7e2b6d8053";
  static final String TIME_PATH = "/demo/let-time-pass";
  static final int THROTTLED_EVERY = 20;

  private static final int MAX_PAGE_SIZE = 100;

  record Reply(int status, Map<String, String> headers, ObjectNode body) {}

  private record Endpoint(
      String method,
      String path,
      String description,
      @JsonIgnore Function<HttpUrl, ObjectNode> answer) {
    boolean serves(String requested) {
      return requested.matches(path.replace("{id}", "[^/]+") + "/?");
    }
  }

  private static final class ErrorResponse extends RuntimeException {
    private final Reply reply;

    ErrorResponse(int status, String code, String message, Map<String, String> headers) {
      ObjectNode body = JSON.objectNode();
      body.putObject("error").put("code", code).put("message", message);
      reply = new Reply(status, headers, body);
    }
  }

  private final ShopData data = new ShopData();
  private final Map<String, Long> requestCounts = new ConcurrentHashMap<>();
  private final List<Endpoint> endpoints =
      List.of(
          new Endpoint(
              "GET",
              "/v1/orders",
              "Oldest first. Takes updated_since, limit and cursor. An order may be listed up to"
                  + " 30 minutes behind a newer one.",
              this::orders),
          new Endpoint("GET", "/v1/products", "Takes page, from 1, and per_page.", this::products),
          new Endpoint("GET", "/v1/products/{id}/reviews", "One product's reviews.", this::reviews),
          new Endpoint("GET", "/v1/customers", "Takes offset and limit.", this::customers),
          new Endpoint("POST", TIME_PATH, "Adds new and late orders.", unused -> letTimePass()));

  Reply answer(String method, URI target, @Nullable String authorization) {
    HttpUrl url =
        new HttpUrl.Builder()
            .scheme("http")
            .host("localhost")
            .encodedPath(target.getRawPath())
            .encodedQuery(target.getRawQuery())
            .build();
    try {
      ObjectNode body = url.encodedPath().equals("/") ? index() : route(method, url, authorization);
      return new Reply(200, Map.of(), body);
    } catch (ErrorResponse refusal) {
      return refusal.reply;
    }
  }

  private ObjectNode route(String method, HttpUrl url, @Nullable String authorization) {
    Endpoint endpoint =
        endpoints.stream()
            .filter(candidate -> candidate.serves(url.encodedPath()))
            .findFirst()
            .orElseThrow(() -> notFound("No such endpoint. GET / lists them."));
    if (!endpoint.method().equals(method)) {
      throw new ErrorResponse(
          405,
          "method_not_allowed",
          "Use " + endpoint.method() + ".",
          Map.of("Allow", endpoint.method()));
    }
    if (!("Bearer " + TOKEN).equals(authorization)) {
      throw new ErrorResponse(
          401,
          "unauthorized",
          "Send the shop's token in the header Authorization: Bearer <token>.",
          Map.of("WWW-Authenticate", "Bearer"));
    }
    if (method.equals("GET")
        && requestCounts.merge(endpoint.path(), 1L, Long::sum) % THROTTLED_EVERY == 0) {
      throw new ErrorResponse(
          429, "rate_limited", "Too many requests.", Map.of("Retry-After", "1"));
    }
    return endpoint.answer().apply(url);
  }

  private ObjectNode index() {
    return JSON.objectNode()
        .put("name", "Demo shop")
        .put("authentication", "Authorization: Bearer <token>")
        .put("rate_limit", "Every " + THROTTLED_EVERY + "th request to a resource gets a 429.")
        .putPOJO("endpoints", endpoints);
  }

  private ObjectNode orders(HttpUrl url) {
    int limit = number(url, "limit", 25, 1, MAX_PAGE_SIZE);
    Instant since = updatedSince(url);
    List<Entity> all = data.orders();
    List<Entity> rest =
        all.stream()
            .skip(positionAfter(url.queryParameter("cursor"), all))
            .filter(order -> !order.updatedAt().isBefore(since))
            .toList();
    boolean more = rest.size() > limit;
    return page("data", rest, 0, limit)
        .put("has_more", more)
        .put("next_cursor", more ? cursorOf(rest.get(limit - 1)) : null);
  }

  private ObjectNode products(HttpUrl url) {
    int page = number(url, "page", 1, 1, Integer.MAX_VALUE);
    int size = number(url, "per_page", 10, 1, MAX_PAGE_SIZE);
    List<Entity> all = data.products().stream().map(Product::row).toList();
    return page("products", all, (page - 1L) * size, size)
        .put("page", page)
        .put("per_page", size)
        .put("total_pages", (all.size() + size - 1) / size);
  }

  private ObjectNode reviews(HttpUrl url) {
    String id = url.pathSegments().get(2);
    List<Entity> reviews =
        data.products().stream()
            .filter(product -> Long.toString(product.row().id()).equals(id))
            .findFirst()
            .orElseThrow(() -> notFound("No product has the id " + id + "."))
            .reviews();
    return page("reviews", reviews, 0, reviews.size());
  }

  private ObjectNode customers(HttpUrl url) {
    int offset = number(url, "offset", 0, 0, Integer.MAX_VALUE);
    int limit = number(url, "limit", 20, 1, MAX_PAGE_SIZE);
    return page("results", data.customers(), offset, limit)
        .put("offset", offset)
        .put("limit", limit)
        .put("total", data.customers().size());
  }

  ObjectNode letTimePass() {
    data.letTimePass();
    return JSON.objectNode()
        .put("new_orders", ShopData.NEW_ORDERS)
        .put("late_orders", ShopData.LATE_ORDERS);
  }

  private static ObjectNode page(String name, List<Entity> rows, long skipped, int size) {
    return JSON.objectNode()
        .putPOJO(name, rows.stream().skip(skipped).limit(size).map(Entity::fields).toList());
  }

  private static String cursorOf(Entity order) {
    return "cur_" + Long.toString(order.id(), Character.MAX_RADIX);
  }

  private static int positionAfter(@Nullable String cursor, List<Entity> orders) {
    if (cursor == null || cursor.isEmpty()) {
      return 0;
    }
    int position = orders.stream().map(ShopApi::cursorOf).toList().indexOf(cursor);
    if (position < 0) {
      throw invalid("cursor must be the next_cursor of an earlier response.");
    }
    return position + 1;
  }

  private static Instant updatedSince(HttpUrl url) {
    String text = url.queryParameter("updated_since");
    try {
      return text == null ? Instant.MIN : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException malformed) {
      throw invalid("updated_since must be a time such as 2026-03-01T12:00:00Z.");
    }
  }

  private static int number(HttpUrl url, String name, int absent, int min, int max) {
    String text = url.queryParameter(name);
    if (text == null) {
      return absent;
    }
    long value = text.matches("[0-9]{1,10}") ? Long.parseLong(text) : -1;
    if (value < min || value > max) {
      throw invalid("%s must be a whole number from %d to %d.".formatted(name, min, max));
    }
    return (int) value;
  }

  private static ErrorResponse invalid(String message) {
    return new ErrorResponse(400, "invalid_parameter", message, Map.of());
  }

  private static ErrorResponse notFound(String message) {
    return new ErrorResponse(404, "not_found", message, Map.of());
  }
}
