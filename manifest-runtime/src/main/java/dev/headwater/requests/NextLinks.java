package dev.headwater.requests;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Location;
import dev.headwater.http.Response;
import dev.headwater.http.Urls;
import dev.headwater.retry.Action;
import dev.headwater.retry.Verdict;
import dev.headwater.run.Context;
import dev.headwater.run.Doubt;
import dev.headwater.run.Origin;
import dev.headwater.template.Template;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * Decides whether one requester's credentials follow a next link to another host. They stay behind
 * unless the manifest trusts that host, or the host refuses to answer without them.
 */
final class NextLinks {
  private static final Pattern SIGNATURE = Pattern.compile("(?i)sig|.*signature");
  private static final String WITHHELD =
      "so it is requested without credentials; if it needs them, add";

  private final Location location;
  private final List<Template> trustedHosts;
  private final Set<String> demanding = ConcurrentHashMap.newKeySet();

  NextLinks(Location location, List<Template> trustedHosts) {
    this.location = location;
    this.trustedHosts = trustedHosts;
  }

  /** An API behind a proxy often links to itself over plain HTTP, and answers over TLS as well. */
  static HttpUrl keepingTls(HttpUrl link, HttpUrl home) {
    boolean downgrade =
        home.isHttps() && !link.isHttps() && link.host().equals(home.host()) && link.port() == 80;
    return downgrade && home.port() == 443
        ? link.newBuilder().scheme("https").port(443).build()
        : link;
  }

  boolean mayCarryCredentials(HttpUrl link, HttpUrl home, Context context) {
    return Urls.isSameParty(home, link)
        || hasDemandedCredentials(link)
        || trustedHosts.stream().anyMatch(host -> names(host, link, home, context))
        || context.run().namedHosts().include(link);
  }

  /** Weighs the answer to a link that was requested without credentials, and warns either way. */
  boolean demandsCredentials(HttpUrl link, Response response, Verdict verdict, Context context) {
    if (trustedHosts.isEmpty() && isRefusal(link, response, verdict)) {
      demanding.add(serverOf(link));
      warn(
          link,
          "and which gave no page without credentials, so they are sent there%s; if that is right, add"
              .formatted(link.isHttps() ? "" : " unencrypted"),
          context);
      return true;
    }
    if (verdict.action() == Action.SUCCESS || verdict.action() == Action.IGNORE) {
      answeredWithoutCredentials(link, context);
    } else {
      warn(link, WITHHELD, context);
    }
    return false;
  }

  boolean hasDemandedCredentials(HttpUrl link) {
    return demanding.contains(serverOf(link));
  }

  /** An API may show a stranger fewer rows, and nothing in its answer tells of that. */
  void answeredWithoutCredentials(HttpUrl link, Context context) {
    if (context.origin().purpose() == Origin.Purpose.LOOKUP || authorizesItself(link, context)) {
      warn(link, WITHHELD, context);
      return;
    }
    context.doubt(
        Doubt.Code.CREDENTIALS_WITHHELD,
        location,
        leadsTo(link) + ", so it was requested without credentials and may have left out rows",
        "add \"%s\" to trusted_hosts, or dismiss this doubt if that server needs none"
            .formatted(serverOf(link)));
  }

  private static boolean authorizesItself(HttpUrl link, Context context) {
    return link.queryParameterNames().stream().anyMatch(SIGNATURE.asMatchPredicate())
        || context.run().secrets().occurIn(requireNonNullElse(link.query(), ""));
  }

  private void warn(HttpUrl link, String outcome, Context context) {
    context.warnOnce(
        "%s: %s, %s \"%s\" to trusted_hosts"
            .formatted(location, leadsTo(link), outcome, serverOf(link)));
  }

  private static String leadsTo(HttpUrl link) {
    return "a next link leads to " + serverOf(link) + ", which the manifest does not name";
  }

  /** APIs also turn strangers away with a 400, a 404 or a redirect to their login page. */
  private static boolean isRefusal(HttpUrl link, Response response, Verdict verdict) {
    int status = response.status();
    if (status == 408 || status == 429 || status >= 500) {
      return verdict.action() == Action.IGNORE;
    }
    boolean loginPage =
        !response.request().url().equals(link)
            && String.valueOf(response.header("Content-Type")).startsWith("text/html");
    return !response.isOk() || verdict.action() != Action.SUCCESS || loginPage;
  }

  /** An entry with no scheme allows plain HTTP only to a requester that uses it itself. */
  private static boolean names(Template entry, HttpUrl link, HttpUrl home, Context context) {
    String host = entry.text(context.scope()).strip().toLowerCase(Locale.ROOT);
    if (host.contains("://")) {
      HttpUrl url = HttpUrl.parse(host);
      return url != null && Urls.isSameParty(url, link);
    }
    boolean matches =
        host.startsWith("*.")
            ? link.host().endsWith(host.substring(1))
            : host.equals(link.host()) || host.equals(link.host() + ":" + link.port());
    return matches && (link.isHttps() || !home.isHttps());
  }

  private static String serverOf(HttpUrl url) {
    String root = url.redact();
    return root.substring(0, root.lastIndexOf('/'));
  }
}
