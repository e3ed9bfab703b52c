package dev.headwater.requests;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.ResponseCache;
import dev.headwater.http.Transport;
import dev.headwater.protocol.Message.Level;
import dev.headwater.protocol.Message.Status;
import dev.headwater.requests.Attempts.Attempt;
import dev.headwater.retry.Action;
import dev.headwater.retry.ErrorHandler;
import dev.headwater.retry.Retries;
import dev.headwater.retry.Verdict;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Run;
import dev.headwater.run.Slice;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A requester at work: it holds the stream's cookies and credentials. Several threads use one. */
public final class RequestSender {
  private final HttpRequester requester;
  private final Credentials credentials;
  private final NextLinks links;
  private final LinkGuard guard;
  private final Attempts attempts;
  private final @Nullable RequestScript script;

  RequestSender(HttpRequester requester, Credentials credentials, @Nullable RequestScript script) {
    this.requester = requester;
    this.credentials = credentials;
    this.links = new NextLinks(requester.location(), requester.trustedHosts());
    this.guard = new LinkGuard(requester.location(), requester.trustedHosts());
    this.attempts = new Attempts(requester, credentials, links);
    this.script = script;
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
    return send(context, added, null);
  }

  /**
   * The same, but another reader of this stream may already have the answer.
   *
   * @param ordinal counts a slice's requests, since a scroll API gives one request many answers
   */
  public JudgedResponse sendCached(Context context, RequestParts added, long ordinal) {
    boolean parent = context.selected().parents().contains(context.origin().reading());
    boolean cached = requireNonNullElse(requester.useCache(), parent);
    return send(context, added, cached ? context.origin().reading() + "#" + ordinal : null);
  }

  private JudgedResponse send(Context context, RequestParts added, @Nullable String cacheKey) {
    return script == null
        ? fetch(context, () -> attempts.declared(context, added), cacheKey)
        : script.run(context, added, new ScriptedExchanges(context, added, cacheKey));
  }

  private JudgedResponse fetch(Context context, Supplier<Attempt> next, @Nullable String cacheKey) {
    Attempt first = next.get();
    Request request = first.declared();
    if (cacheKey == null || !request.method().equals("GET")) {
      return exchange(context, next, first);
    }
    ResponseCache.Entry entry = context.run().cache().entry(cacheKey, request);
    synchronized (entry) {
      Response kept = entry.answer(request);
      if (kept != null) {
        if (entry.isAnonymous()) {
          links.answeredWithoutCredentials(first.request().url(), context);
        }
        return new JudgedResponse(kept, Action.SUCCESS);
      }
      JudgedResponse answer = exchange(context, next, first);
      if (answer.action() == Action.SUCCESS && answer.response().status() == 200) {
        entry.keep(
            answer.response(), first.anonymous() && !links.hasDemandedCredentials(request.url()));
      }
      return answer;
    }
  }

  private JudgedResponse exchange(Context context, Supplier<Attempt> next, Attempt first) {
    ErrorHandler handler = requester.errorHandler();
    Retries retries =
        new Retries(
            context,
            requester.location(),
            () -> handler.retryLimit(context),
            () -> handler.backoffStrategies(context));
    boolean renewed = false;
    // Each attempt is built anew, because a token may expire during a wait.
    for (Attempt attempt = first; ; attempt = next.get()) {
      Request request = attempt.request();
      Response response;
      try {
        response = attempt.transport().send(request);
      } catch (IOException broken) {
        Verdict verdict =
            requireNonNullElse(handler.opinion(request, broken, context), Verdict.BROKEN);
        if (verdict.action() == Action.IGNORE || verdict.action() == Action.RESET_PAGINATION) {
          context.log(
              Level.INFO, "Ignoring that %s got no whole response (%s)".formatted(request, broken));
          return new JudgedResponse(Response.missing(request), verdict.action());
        }
        retries.after(request, broken, verdict);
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

  private final class ScriptedExchanges implements RequestScript.Exchanges {
    private final Context context;
    private final RequestParts added;
    private final @Nullable String cacheKey;
    // A script may ask the same again after it has changed something, so each step has its entry.
    private final AtomicInteger steps = new AtomicInteger();

    ScriptedExchanges(Context context, RequestParts added, @Nullable String cacheKey) {
      this.context = context;
      this.added = added;
      this.cacheKey = cacheKey;
    }

    @Override
    public Credentials credentials() {
      return credentials;
    }

    @Override
    public JudgedResponse send(Request built) {
      String key = cacheKey == null ? null : cacheKey + "." + steps.incrementAndGet();
      return fetch(context, () -> attempts.given(context, added, built), key);
    }

    @Override
    public Transport guarding(Transport network) {
      String token = String.valueOf(context.scope().valueOf("next_page_token"));
      return guard.around(network, added.path(), token, context);
    }

    @Override
    public Action judge(Response answer) {
      Verdict verdict = requester.errorHandler().judge(answer, context);
      return switch (verdict.action()) {
        case SUCCESS, IGNORE, RESET_PAGINATION -> verdict.action();
        default -> throw Retries.refusal(answer, verdict, context, requester.location());
      };
    }
  }
}
