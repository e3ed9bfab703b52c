package dev.headwater.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Builds URLs as Python's urllib does, since APIs were tested against that. */
public final class Urls {
  /** Stands in where a URL is needed but none is requested. */
  public static final HttpUrl PLACEHOLDER = HttpUrl.get("http://placeholder.invalid/");

  private static final Pattern ABSOLUTE = Pattern.compile("(?is)\\s*(https?:)?//.*");
  private static final Pattern SLASHES = Pattern.compile("//+");
  private static final Pattern NOT_ALLOWED = Pattern.compile("[\\[\\]{}|^`\\\\]");

  private Urls() {}

  /** Escapes a name or value for a query or a form. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("*", "%2A").replace("%7E", "~");
  }

  /** The URL as it is sent. OkHttp leaves some characters raw that strict servers refuse. */
  public static HttpUrl forSending(HttpUrl url) {
    if (!NOT_ALLOWED.matcher(url.toString()).find()) {
      return url;
    }
    String query = url.encodedQuery();
    return url.newBuilder()
        .encodedPath(escapeNotAllowed(url.encodedPath()))
        .encodedQuery(query == null ? null : escapeNotAllowed(query))
        .build();
  }

  private static String escapeNotAllowed(String part) {
    return NOT_ALLOWED.matcher(part).replaceAll(found -> encode(found.group()));
  }

  /** Whether what is meant for one URL may go to the other: the same server, or it over TLS. */
  public static boolean isSameParty(HttpUrl from, HttpUrl to) {
    boolean same = from.scheme().equals(to.scheme()) && from.port() == to.port();
    boolean upgrade = from.port() == 80 && to.isHttps() && to.port() == 443;
    return from.host().equals(to.host()) && (same || upgrade);
  }

  /**
   * Resolves a path against a base that is taken as a folder. Null if the result is no HTTP URL.
   */
  public static @Nullable HttpUrl join(String base, String path) {
    if (path.isEmpty()) {
      return HttpUrl.parse(base);
    }
    HttpUrl folder = HttpUrl.parse(base.endsWith("/") ? base : base + "/");
    if (folder == null) {
      return HttpUrl.parse(path);
    }
    if (ABSOLUTE.matcher(path).matches() || path.startsWith("/") || path.startsWith("?")) {
      return folder.resolve(path);
    }
    // The dot keeps a colon in the first segment from reading as a scheme.
    HttpUrl url = folder.resolve("./" + path);
    return url == null
        ? null
        : url.newBuilder().encodedPath(SLASHES.matcher(url.encodedPath()).replaceAll("/")).build();
  }
}
