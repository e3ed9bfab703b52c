package dev.headwater.tools.draft.openapi;

import dev.headwater.failure.Failure;
import io.swagger.v3.oas.models.servers.Server;
import io.swagger.v3.oas.models.servers.ServerVariable;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The addresses that a description gives its API.
 *
 * @param location where the description was fetched, which relative addresses start from
 */
record Servers(List<Server> described, @Nullable HttpUrl location) {
  /** The first server, if its whole address is known. */
  @Nullable String first() {
    return addressOf(described);
  }

  /** The user's address, or else the described one. An origin gets a relative server's path. */
  @Nullable String base(@Nullable String given) {
    if (given == null || given.isBlank()) {
      return first();
    }
    HttpUrl url = HttpUrl.parse(given.strip());
    if (url == null) {
      throw Failure.config(null, "The base URL must start with http:// or https://.");
    } else if (!url.username().isEmpty() || url.query() != null) {
      throw Failure.config(
          null, "The base URL must have no user name and no query, since the manifest shows it.");
    }
    String path = urlOf(described);
    boolean addsPath = url.encodedPath().equals("/") && path.matches("/[^/{][^{]*");
    return given.strip().replaceFirst("/$", "") + (addsPath ? path.replaceFirst("/$", "") : "");
  }

  /** An operation's own server counts unless the user has moved the API. */
  @Nullable String baseOf(GetOperation operation, @Nullable String base) {
    String own = operation.servers().isEmpty() ? null : addressOf(operation.servers());
    return own != null && Objects.equals(base, first()) ? own : base;
  }

  private @Nullable String addressOf(List<Server> servers) {
    String written = urlOf(servers);
    HttpUrl url;
    if (location != null) {
      url = location.resolve(written);
    } else {
      url = HttpUrl.parse(written.startsWith("//") ? "https:" + written : written);
    }
    return url == null || written.contains("{")
        ? null
        : url.newBuilder().username("").password("").query(null).toString().replaceFirst("/$", "");
  }

  /** A variable without a default keeps its braces. */
  private static String urlOf(List<Server> servers) {
    Server server = servers.isEmpty() ? null : servers.get(0);
    if (server == null || server.getUrl() == null || server.getUrl().isEmpty()) {
      return "/";
    }
    return ApiPath.PLACEHOLDER
        .matcher(server.getUrl())
        .replaceAll(
            found -> {
              ServerVariable variable =
                  server.getVariables() == null ? null : server.getVariables().get(found.group(1));
              String usual = variable == null ? null : variable.getDefault();
              return Matcher.quoteReplacement(usual == null ? found.group() : usual);
            });
  }
}
