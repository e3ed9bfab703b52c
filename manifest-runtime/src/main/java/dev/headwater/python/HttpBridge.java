package dev.headwater.python;

import dev.headwater.auth.CustomLogins;
import dev.headwater.http.Redirects;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.retry.Retries;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Run;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Sends the requests that a component makes itself, each once: retries, redirects and cookies are
 * left to the library that it uses. {@code network.py} is the other half.
 */
public final class HttpBridge {
  /** The kind of callback that this answers. */
  public static final String KIND = "http";

  private HttpBridge() {}

  /** For a component whose own requests give its stream's records. Any other's are lookups. */
  public static Callback forPages(PythonObject sender, UnaryOperator<Transport> guard) {
    return (context, question) -> send(sender, context, question, guard);
  }

  static Payload lookUp(PythonObject sender, Context context, Payload question) {
    boolean login = context.origin().purpose() == Origin.Purpose.AUTHENTICATION;
    Context own = login ? context : context.forPurpose(Origin.Purpose.LOOKUP);
    return send(sender, own, question, UnaryOperator.identity());
  }

  private static Payload send(
      PythonObject sender, Context context, Payload question, UnaryOperator<Transport> guard) {
    Run run = context.run();
    Request request = guarded(Responses.requestFrom(question, sender), question.object(), run);
    String authorization = request.headers().get("Authorization");
    if (authorization != null) {
      run.secrets().addRecent(sender.location(), Secrets.withoutScheme(authorization));
    }
    CustomLogins.Kind login = loginOf(request, question.object().get("login"), context);
    Response response;
    try {
      response =
          login == null
              ? guard.apply(context.throttle().apply(context.transport())).send(request)
              : new CustomLogins(context, sender.location()).send(request, login);
    } catch (IOException broken) {
      Retries.requireTrusted(request, broken, sender.location());
      return Payload.of(Values.objectOf("broken", Responses.toValue(broken)));
    }
    Payload answer = Responses.toPayload(response, Responses.WHOLE, LentBodies.gift(run));
    if (response.body().bytes().size() <= Responses.WHOLE) {
      response.close();
    }
    return answer;
  }

  /**
   * After a redirect to another host, requests leaves only Authorization behind, and urllib
   * nothing.
   */
  private static Request guarded(Request request, Map<String, @Nullable Object> question, Run run) {
    HttpUrl asked = question.get("asked") instanceof String url ? HttpUrl.parse(url) : null;
    if (asked == null) {
      return request;
    }
    Request first = new Request(request.method(), asked, Headers.of(), "");
    Request safe = Redirects.comingFrom(first, request, run.secrets()::occurIn);
    // Cookies that a host has set for itself are its own.
    String cookies = request.headers().get("Cookie");
    boolean own = cookies != null && Boolean.TRUE.equals(question.get("own_cookies"));
    return own && !asked.host().equals(request.url().host())
        ? safe.withHeaders(
            safe.headers()
                .newBuilder()
                .addUnsafeNonAscii("Cookie", String.valueOf(cookies))
                .build())
        : safe;
  }

  private static CustomLogins.@Nullable Kind loginOf(
      Request request, @Nullable Object stated, Context context) {
    if (stated instanceof String kind) {
      return CustomLogins.Kind.valueOf(kind.toUpperCase(Locale.ROOT));
    }
    return context.origin().purpose() == Origin.Purpose.AUTHENTICATION
            || CustomLogins.isLogin(request)
        ? CustomLogins.Kind.OTHER
        : null;
  }
}
