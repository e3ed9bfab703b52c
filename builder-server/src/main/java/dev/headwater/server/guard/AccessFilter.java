package dev.headwater.server.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.net.InetAddresses;
import dev.headwater.server.api.ApiException;
import dev.headwater.server.api.ErrorCode;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Set;
import okhttp3.HttpUrl;

/** Sees every request first, static files included, and turns away those of strangers. */
@Singleton
record AccessFilter(ServerSettings settings, ObjectMapper json) {
  private static final int MAX_BODY_MB = 16;
  private static final int FIRST = 10_000;
  private static final String COOKIE = "headwater_token";
  // The editor adds style elements at run time.
  private static final Map<String, String> SAFETY_HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Cross-Origin-Resource-Policy", "same-origin");

  void install(@Observes Filters filters) {
    filters.register(this::handle, FIRST);
  }

  private void handle(RoutingContext context) {
    SAFETY_HEADERS.forEach(context.response()::putHeader);
    // A cached page would outlive an upgrade, and name scripts that are gone.
    context.addHeadersEndHandler(
        unused -> context.response().putHeader("Cache-Control", "no-store"));
    try {
      requireOwnSite(context.request());
      requireSmallBody(context.request());
      if (!signsIn(context)) {
        requireToken(context);
        context.next();
      }
    } catch (ApiException refusal) {
      context
          .response()
          .setStatusCode(refusal.error().code().status())
          .putHeader("Content-Type", "application/json")
          .end(json.valueToTree(refusal.error()).toString());
    }
  }

  private void requireOwnSite(HttpServerRequest request) {
    String authority = requireNonNullElse(request.getHeader("Host"), "");
    HttpUrl own =
        authority.matches("[\\w.:\\[\\]-]+") ? HttpUrl.parse("http://" + authority) : null;
    if (own == null || !answersTo(own.host())) {
      throw new ApiException(
          ErrorCode.FORBIDDEN,
          "This server does not answer to the host \""
              + authority
              + "\". Use the address that it printed, or give it this server name when you start it.");
    }
    String origin = request.getHeader("Origin");
    String site = requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "none");
    boolean foreign =
        origin != null
            ? !origin.equalsIgnoreCase("http://" + authority)
                && !origin.equalsIgnoreCase("https://" + authority)
            : site.endsWith("-site") && !"navigate".equals(request.getHeader("Sec-Fetch-Mode"));
    if (foreign) {
      throw new ApiException(
          ErrorCode.FORBIDDEN, "This server takes no requests from the pages of other sites.");
    }
  }

  /** A name that is not ours could be anyone's, pointed at this machine. An address cannot. */
  private boolean answersTo(String host) {
    return Set.of("localhost", "127.0.0.1", "::1").contains(host)
        || host.equalsIgnoreCase(settings.host())
        || settings.names().stream().anyMatch(host::equalsIgnoreCase)
        || (settings.token() != null && InetAddresses.isInetAddress(host));
  }

  private static void requireSmallBody(HttpServerRequest request) {
    String length = request.getHeader("Content-Length");
    if (length != null && Long.parseLong(length) > MAX_BODY_MB << 20) {
      throw new ApiException(
          ErrorCode.TOO_LARGE, "A request's body may have at most " + MAX_BODY_MB + " MB.");
    }
  }

  /** Trades the token in the address for a cookie, so that it leaves the address bar. */
  private boolean signsIn(RoutingContext context) {
    String query = requireNonNullElse(context.request().query(), "");
    String token = query.startsWith("token=") ? query.substring("token=".length()) : "";
    if (!context.normalizedPath().equals("/") || !isToken(token)) {
      return false;
    }
    // Lax, because an OAuth provider sends the browser back here.
    context
        .response()
        .addCookie(
            Cookie.cookie(COOKIE, token)
                .setPath("/")
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.LAX))
        .setStatusCode(303)
        .putHeader("Location", "/")
        .end();
    return true;
  }

  private void requireToken(RoutingContext context) {
    String path = context.normalizedPath();
    boolean open =
        path.matches("/(health|capabilities)/?")
            || (settings.jwtSecret() != null && path.matches("/v1/manifest/\\w+"));
    Cookie cookie = context.request().getCookie(COOKIE);
    if (settings.token() != null
        && !open
        && !isToken(BearerTokens.in(context.request().getHeader("Authorization")))
        && (cookie == null || !isToken(cookie.getValue()))) {
      throw new ApiException(
          ErrorCode.UNAUTHORIZED,
          "This server needs its token. Open /?token=TOKEN, or send Authorization: Bearer TOKEN.");
    }
  }

  private boolean isToken(String given) {
    String token = settings.token();
    return token != null && MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8));
  }
}
