package dev.headwater.requests;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.http.Cookies;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.ResponseCache;
import dev.headwater.http.Transport;
import dev.headwater.http.Urls;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.Status;
import dev.headwater.retry.Action;
import dev.headwater.retry.ErrorHandler;
import dev.headwater.retry.Retries;
import dev.headwater.retry.Verdict;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Run;
import dev.headwater.run.Slice;
import dev.headwater.secret.Secrets;
import dev.headwater.template.Scope;
import java.io.IOException;
import java.util.Map;
import java.util.function.Predicate;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A requester at work: it holds the stream's cookies and credentials. Several threads use one. */
public final class RequestSender {
  private final HttpRequester requester;
  private final Credentials credentials;
  private final NextLinks links;
  private final Cookies cookies = new Cookies();
  // Cookies know neither ports nor, mostly, schemes, so other servers get a jar of their own.
  private final Cookies cookiesOfOthers = new Cookies();

  RequestSender(HttpRequester requester, Credentials credentials) {
    this.requester = requester;
    this.credentials = credentials;
    this.links = new NextLinks(requester);
  }

  /** What a request's templates see: its slice, the slice's extra fields, and the page's token. */
  public static Context contextFor(Slice slice, @Nullable Object token, Context outer) {
    Context context = outer.with("stream_slice", slice).with("next_page_token", token);
    for (Map.Entry<String, @Nullable Object> extra : slice.extraFields().entrySet()) {
      context = context.with(extra.getKey(), extra.getValue());
    }
    return context;
  }

  /** Sends a request that gives no page of records, such as one about a job or for a file. */
  public JudgedResponse lookUp(Context context, Slice slice) {
    return send(
        contextFor(slice, null, context.forPurpose(Origin.Purpose.LOOKUP)), new RequestParts());
  }

  /** Sends a request that belongs to no slice or page, such as a login. */
  public JudgedResponse send(Context context) {
    Context bare = context.with("stream_slice", null).with("next_page_token", null);
    return send(bare, new RequestParts());
  }

  /** Sends the request, with what other components add to it, until there is an answer. */
  private JudgedResponse send(Context context, RequestParts added) {
    return exchange(context, added, prepare(context, added));
  }

  /**
   * The same, but another reader of this stream may already have the answer.
   *
   * @param ordinal counts a slice's requests, since a scroll API gives one request many answers
   */
  public JudgedResponse sendCached(Context context, RequestParts added, long ordinal) {
    boolean parent = context.selected().parents().contains(context.origin().reading());
    if (requester.httpMethod() != HttpRequester.Method.GET
        || !requireNonNullElse(requester.useCache(), parent)) {
      return send(context, added);
    }
    Attempt first = prepare(context, added);
    Request request = first.declared();
    ResponseCache.Entry entry =
        context.run().cache().entry(context.origin().reading() + "#" + ordinal, request);
    synchronized (entry) {
      Response kept = entry.answer(request);
      if (kept != null) {
        if (entry.isAnonymous()) {
          links.answeredWithoutCredentials(first.request().url(), context);
        }
        return new JudgedResponse(kept, Action.SUCCESS);
      }
      JudgedResponse answer = exchange(context, added, first);
      if (answer.action() == Action.SUCCESS && answer.response().status() == 200) {
        entry.keep(
            answer.response(), first.anonymous() && !links.hasDemandedCredentials(request.url()));
      }
      return answer;
    }
  }

  private JudgedResponse exchange(Context context, RequestParts added, Attempt first) {
    ErrorHandler handler = requester.errorHandler();
    Retries retries =
        new Retries(
            context,
            requester.location(),
            () -> handler.retryLimit(context),
            handler.backoffStrategies());
    boolean renewed = false;
    // Each attempt is built anew, because a token may expire during a wait.
    for (Attempt attempt = first; ; attempt = prepare(context, added)) {
      Request request = attempt.request();
      Response response;
      try {
        response = attempt.transport().send(request);
      } catch (IOException broken) {
        retries.after(request, broken);
        continue;
      }
      JudgedResponse answer = null;
      try {
        Verdict verdict = handler.judge(response, context);
        if (attempt.anonymous()) {
          if (links.demandsCredentials(request.url(), response, verdict, context)) {
            continue;
          }
        } else if (response.status() == 401
            && !verdict.byFilter()
            && !renewed
            && credentials.renewsUnasked()
            && credentials.renew(attempt.token(), context)) {
          renewed = true;
          continue;
        }
        answer = settle(attempt, response, verdict, retries, context);
        if (answer != null) {
          return answer;
        }
      } finally {
        if (answer == null) {
          response.close();
        }
      }
    }
  }

  /** Returns null when it is time for another attempt. */
  private @Nullable JudgedResponse settle(
      Attempt attempt, Response response, Verdict verdict, Retries retries, Context context) {
    Run run = context.run();
    switch (verdict.action()) {
      case FAIL -> throw Retries.refusal(response, verdict, context, requester.location());
      case SUCCESS, RESET_PAGINATION -> {
        return new JudgedResponse(response, verdict.action());
      }
      case IGNORE -> {
        String note = "Ignoring status " + response.status() + " from " + attempt.request();
        run.log(Level.INFO, verdict.message().isEmpty() ? note : note + ": " + verdict.message());
        return new JudgedResponse(response, Action.IGNORE);
      }
      case RATE_LIMITED -> {
        run.listener().status(context.origin().stream(), Status.RATE_LIMITED);
        if (credentials.hasSpareFor(response.request())) {
          return null;
        }
      }
      case REFRESH_TOKEN_THEN_RETRY -> {
        if (!credentials.renew(attempt.token(), context)) {
          run.warnOnce(requester.location() + ": this authenticator has no token to refresh");
        }
      }
      case RETRY -> {}
    }
    retries.after(response, verdict);
    return null;
  }

  private Attempt prepare(Context outer, RequestParts added) {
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
    Transport plain = transport(cookies, equipping(url, context), context);
    Transport signing = credentials.around(plain, context);
    if (home != null && !links.mayCarryCredentials(url, home, context)) {
      Request anonymous = withoutCredentials(added, url, context);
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
    Run run = context.run();
    Predicate<String> holdsSecret =
        text ->
            run.secrets().occurIn(text)
                || (run.isConfigStandIn() && text.contains(Secrets.STAND_IN));
    RequestParts parts = requester.render(added, context.scope());
    parts.removeSecrets(holdsSecret);
    Request request = build(parts, link);
    return request.withHeaders(Redirects.withoutCredentials(request.headers(), holdsSecret));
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
  private record Attempt(
      Request declared, Request request, Transport transport, String token, boolean anonymous) {}
}
