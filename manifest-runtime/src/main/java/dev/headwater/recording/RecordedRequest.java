package dev.headwater.recording;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.http.Request;
import dev.headwater.http.Urls;
import dev.headwater.value.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.HttpUrl;

/** A request as a recording holds it. Cookies are left out: they are credentials, and expire. */
record RecordedRequest(String method, String url, Map<String, String> headers, String body) {
  static final String SERVER = "the server";
  static final String PARAMETER = "the parameter ";
  static final String AND = " & ";

  static RecordedRequest of(Request request) {
    Map<String, String> headers = new TreeMap<>();
    request
        .headers()
        .toMultimap()
        .forEach((name, values) -> headers.put(name, String.join(", ", values)));
    headers.remove("cookie");
    String url = request.url().newBuilder().username("").password("").toString();
    return new RecordedRequest(request.method(), url, headers, request.body());
  }

  /** The request taken apart, under names fit for a message. Order and escaping do not count. */
  Map<String, String> parts() {
    Map<String, String> parts = new LinkedHashMap<>(Map.of("the method", method));
    HttpUrl target = HttpUrl.parse(url);
    if (target == null) {
      parts.put("the URL", url);
    } else {
      parts.put(SERVER, target.newBuilder().encodedPath("/").query(null).toString());
      for (int i = 0; i < target.pathSize(); i++) {
        parts.put("part " + (i + 1) + " of the path", target.pathSegments().get(i));
      }
      addPairs(target, PARAMETER, parts);
    }
    headers.forEach((name, value) -> parts.put("the header " + name, value));
    if (Redactor.parsed(body) instanceof Map<?, ?> object && !object.isEmpty()) {
      addFields(object, "the body's ", parts);
    } else if (headers.getOrDefault("content-type", "").contains("x-www-form-urlencoded")) {
      addPairs(Urls.PLACEHOLDER.newBuilder().encodedQuery(body).build(), "the body's ", parts);
    } else if (!body.isEmpty()) {
      parts.put("the body", body);
    }
    return parts;
  }

  @Override
  public String toString() {
    return method + " " + url;
  }

  private static void addPairs(HttpUrl url, String prefix, Map<String, String> parts) {
    for (int i = 0; i < url.querySize(); i++) {
      parts.merge(
          prefix + url.queryParameterName(i),
          requireNonNullElse(url.queryParameterValue(i), ""),
          (first, next) -> first + AND + next);
    }
  }

  private static void addFields(Map<?, ?> object, String prefix, Map<String, String> parts) {
    object.forEach(
        (key, value) -> {
          if (value instanceof Map<?, ?> inner && !inner.isEmpty()) {
            addFields(inner, prefix + key + ".", parts);
          } else {
            parts.put(prefix + key, value instanceof String text ? text : Json.print(value));
          }
        });
  }
}
