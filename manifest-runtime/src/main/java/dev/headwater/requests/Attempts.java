package dev.headwater.requests;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.http.Cookies;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Transport;
import dev.headwater.http.Urls;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Run;
import dev.headwater.secret.Secrets;
import dev.headwater.template.Scope;
import dev.headwater.value.Python;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Makes each sending of one requester's requests ready, with its cookies and credentials. */
final class Attempts {
  private final HttpRequester requester;
  private final Credentials credentials;
  private final NextLinks links;
  private final Cookies cookies = new Cookies();
  // Cookies know neither ports nor, mostly, schemes, so other servers get a jar of their own.
  private final Cookies cookiesOfOthers = new Cookies();
  private final Set<HttpUrl> firstPages = ConcurrentHashMap.newKeySet();

  Attempts(HttpRequester requester, Credentials credentials, NextLinks links) {
    this.requester = requester;
    this.credentials = credentials;
    this.links = links;
  }

  /** An attempt at the request that the manifest describes. */
  Attempt declared(Context outer, RequestParts added) {
    // A signature in one header must cover the time in another.
    Scope scope = outer.scope().atOneInstant();
    Context context = outer.in(scope);
    // Credentials come first: a refresh may change the config that the other templates read.
    RequestParts authentication = new RequestParts();
    credentials.addTo(authentication, context);
    RequestParts parts = requester.render(added, scope);
    parts.addAll(authentication, requester.location());
    if (context.origin().purpose() == Origin.Purpose.AUTHENTICATION) {
      parts.encodeFormAsDeclared(requester.location());
    }
    HttpUrl url = requester.target(parts, scope);
    HttpUrl home = requester.home(parts, scope);
    url = home == null ? url : NextLinks.keepingTls(url, home);
    Request request = build(parts, url);
    if (!url.username().isEmpty()) {
      String basic = String.valueOf(request.headers().get("Authorization"));
      context.run().secrets().addRecent(requester.location(), basic);
    }
    boolean trusted = home == null || links.mayCarryCredentials(url, home, context);
    return attempt(
        request, trusted ? null : withoutCredentials(added, url, context), authentication, context);
  }

  /** An attempt at a request that a script has built, with the credentials as they are now. */
  Attempt given(Context context, RequestParts added, Request built) {
    RequestParts authentication = new RequestParts();
    credentials.addTo(authentication, context);
    Request request = authentication.renewIn(built, requester.location());
    Scope scope = context.scope();
    // A script may put a token anywhere in its URL, so any later page counts as a link.
    if (!added.hasPath() && !Python.truthy(scope.valueOf("next_page_token"))) {
      firstPages.add(request.url().newBuilder().encodedPath("/").query(null).build());
      return attempt(request, null, authentication, context);
    }
    HttpUrl home = homeOf(request.url(), scope);
    request = request.withUrl(NextLinks.keepingTls(request.url(), home));
    boolean trusted = links.mayCarryCredentials(request.url(), home, context);
    return attempt(
        request,
        trusted ? null : stripped(request, added.path(), context),
        authentication,
        context);
  }

  /** A read that resumes between two pages has seen no first one, and goes by the manifest. */
  private HttpUrl homeOf(HttpUrl link, Scope scope) {
    return firstPages.stream()
        .filter(first -> Urls.isSameParty(first, link))
        .findAny()
        .or(() -> firstPages.stream().findAny())
        .orElseGet(() -> requireNonNullElse(requester.firstPage(scope), Urls.PLACEHOLDER));
  }

  /** Also takes the request as a stranger may see it, if it goes to one. */
  private Attempt attempt(
      Request request, @Nullable Request anonymous, RequestParts authentication, Context context) {
    HttpUrl url = request.url();
    Transport plain = transport(cookies, equipping(url, context), context);
    Transport signing = credentials.around(plain, context);
    if (anonymous != null) {
      if (!anonymous.equals(request)
          || signing != plain
          || !credentials.equip(request, context).equals(request)
          || cookies.applyTo(url)) {
        return new Attempt(
            request, anonymous, transport(cookiesOfOthers, context.transport(), context), "", true);
      }
    }
    return new Attempt(request, request, signing, authentication.token(), false);
  }

  /** What the link itself holds stays, since the API chose to put it there. */
  private Request withoutCredentials(RequestParts added, HttpUrl link, Context context) {
    Predicate<String> holdsSecret = secretTest(context.run());
    RequestParts parts = requester.render(added, context.scope());
    parts.removeSecrets(holdsSecret);
    Request request = build(parts, link);
    return request.withHeaders(Redirects.withoutCredentials(request.headers(), holdsSecret));
  }

  /** The same for a request that is built already, whose body can only go or stay as a whole. */
  static Request stripped(Request request, String link, Context context) {
    Predicate<String> holdsSecret = secretTest(context.run());
    HttpUrl given = requireNonNullElse(request.url().resolve(link), Urls.PLACEHOLDER);
    HttpUrl.Builder url = request.url().newBuilder();
    for (String name : request.url().queryParameterNames()) {
      List<@Nullable String> values = request.url().queryParameterValues(name);
      boolean inLink = !link.isEmpty() && values.equals(given.queryParameterValues(name));
      if (!inLink && holdsSecret.test(values.toString())) {
        url.removeAllQueryParameters(name);
      }
    }
    return Request.ofBytes(
        request.method(),
        url.build(),
        Redirects.withoutCredentials(request.headers(), holdsSecret),
        holdsSecret.test(request.body()) ? new byte[0] : request.bodyBytes());
  }

  private static Predicate<String> secretTest(Run run) {
    return text ->
        run.secrets().occurIn(text) || (run.isConfigStandIn() && text.contains(Secrets.STAND_IN));
  }

  private Request build(RequestParts parts, HttpUrl url) {
    return parts.build(requester.httpMethod().name(), url, requester.location());
  }

  /** Signs each step of a redirect, as long as it stays with the server that was asked. */
  private Transport equipping(HttpUrl asked, Context context) {
    Transport network = context.transport();
    return request ->
        network.send(
            Urls.isSameParty(asked, request.url()) ? credentials.equip(request, context) : request);
  }

  private static Transport transport(Cookies jar, Transport network, Context context) {
    return new Redirects(
        jar.keptFor(context.throttle().apply(network)), context.run().secrets()::occurIn);
  }

  /**
   * One sending of a request.
   *
   * @param declared the request with all its credentials, whether or not they are sent
   * @param token the obtained token that it carries, or empty
   * @param anonymous whether credentials were left out of it
   */
  record Attempt(
      Request declared, Request request, Transport transport, String token, boolean anonymous) {}
}
