package dev.headwater.tools.curl;

import dev.headwater.failure.Failure;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A command's headers: those of -H, and those that other options imply unless -H names them. */
final class CurlHeaders {
  // The transport sets the first few, a copied If-None-Match would get an empty answer, and the
  // rest belong to one request of a browser.
  private static final Pattern NOT_COPIED =
      Pattern.compile(
          "content-length|transfer-encoding|connection|expect|accept-encoding|te|proxy-.*"
              + "|if-none-match|if-modified-since"
              + "|sec-.*|priority|alt-used|traceparent|tracestate|sentry-trace|baggage|postman-token");

  private record Header(String name, String value) {}

  private final Map<String, Header> given = new LinkedHashMap<>();
  private final Map<String, Header> implied = new LinkedHashMap<>();

  /** Takes a line such as "Accept: text/csv". One without a value removes the implied header. */
  void add(String line) {
    String[] parts = line.split(":", 2);
    if (parts.length == 2) {
      Header header = new Header(parts[0].strip(), parts[1].strip());
      given.merge(keyOf(header.name()), header, CurlHeaders::joined);
    }
  }

  void setDefault(String name, String value) {
    implied.putIfAbsent(keyOf(name), new Header(name, value.strip()));
  }

  /** Returns the value that it had. */
  @Nullable String remove(String name) {
    Header removed = given.remove(keyOf(name));
    return removed == null || removed.value().isEmpty() ? null : removed.value();
  }

  /** A Host header stays only if it names another host than the URL does. */
  Headers build(HttpUrl url) {
    Map<String, Header> all = new LinkedHashMap<>(given);
    implied.forEach(all::putIfAbsent);
    all.keySet().removeIf(key -> key.isEmpty() || NOT_COPIED.matcher(key).matches());
    Header host = all.get("host");
    if (host != null && host.value().replaceFirst(":\\d+$", "").equalsIgnoreCase(url.host())) {
      all.remove("host");
    }
    Headers.Builder headers = new Headers.Builder();
    all.values().stream()
        .filter(header -> !header.value().isEmpty())
        .forEach(header -> add(header, headers));
    return headers.build();
  }

  private static void add(Header header, Headers.Builder headers) {
    try {
      headers.add(header.name(), header.value());
    } catch (IllegalArgumentException malformed) {
      // What follows the name's first word may be a credential.
      String name = header.name().split("[^\\w-]", 2)[0];
      throw Failure.config(
          null,
          header.value().matches(".*[\u2022\u2026].*")
              ? "The header \"" + name + "\" holds dots in place of its value. Put the value there."
              : "The header \"" + name + "\" holds a character that HTTP does not allow.");
    }
  }

  /**
   * A manifest holds each header once, so a repeated one becomes the list that HTTP makes of it.
   */
  private static Header joined(Header first, Header second) {
    String key = keyOf(first.name());
    boolean isSingle = key.equals("authorization") || key.equals("content-type");
    if (isSingle || first.value().isEmpty() || first.value().equals(second.value())) {
      return second;
    }
    return new Header(
        first.name(), first.value() + (key.equals("cookie") ? "; " : ", ") + second.value());
  }

  private static String keyOf(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
