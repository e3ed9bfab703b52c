package dev.headwater.custom.python;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.http.Transport;
import dev.headwater.http.Urls;
import dev.headwater.manifest.BindingSite;
import dev.headwater.python.HttpBridge;
import dev.headwater.python.LentBodies;
import dev.headwater.python.Payload;
import dev.headwater.python.PythonObject;
import dev.headwater.python.Responses;
import dev.headwater.python.Slices;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.HttpRequester;
import dev.headwater.requests.InjectInto;
import dev.headwater.requests.JudgedResponse;
import dev.headwater.requests.RequestParts;
import dev.headwater.requests.RequestScript;
import dev.headwater.retry.Action;
import dev.headwater.run.Context;
import dev.headwater.value.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import okhttp3.Headers;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** A CustomRequester in Python. {@code requesters.py} is the other half. */
final class PythonRequester implements RequestScript {
  /** The fields that the engine acts on. What the others mean is up to the class. */
  private static final List<String> ENGINE_FIELDS =
      List.of(
          "url",
          "url_base",
          "path",
          "authenticator",
          "error_handler",
          "request_parameters",
          "query_properties",
          "fetch_properties_from_endpoint",
          "use_cache",
          "trusted_hosts",
          "client_certificate");

  // A class may keep a response, so no two of any calls have one number.
  private static final AtomicLong NUMBERS = new AtomicLong();

  private final PythonObject python;
  private final boolean authenticates;

  private PythonRequester(PythonObject python, boolean authenticates) {
    this.python = python;
    this.authenticates = authenticates;
  }

  static HttpRequester bind(PythonObject python) {
    BindingSite site = python.definition().site();
    Map<String, Node> fields = new LinkedHashMap<>();
    // A class may need no URL from the manifest, but an HttpRequester does.
    fields.put("path", Node.of("/", python.location()));
    for (String name : ENGINE_FIELDS) {
      Node value = site.valueOf(name);
      if (value != null) {
        fields.put(name, value);
      }
    }
    HttpRequester plain =
        (HttpRequester)
            site.at(new Node.Mapping(fields, python.location())).bind(HttpRequester.class);
    return plain.scriptedBy(new PythonRequester(python, plain.authenticator() != null));
  }

  @Override
  public JudgedResponse run(Context context, RequestParts added, Exchanges exchanges) {
    try (Sending sending = new Sending(context, exchanges)) {
      Map<String, @Nullable Object> arguments = Values.objectOf("name", context.origin().reading());
      arguments.put("authenticates", authenticates);
      arguments.put("credentials", valueOf(sending.authentication()));
      arguments.put("added", valueOf(added));
      arguments.put("path", added.path());
      arguments.put("slice", Slices.toValue(context.scope()));
      Map<String, @Nullable Object> token =
          Values.objectOrEmpty(context.scope().valueOf("next_page_token"));
      arguments.put("token", token.isEmpty() ? null : token);
      return sending.outcome(
          python.call(
              context,
              "requesters.send",
              Payload.of(arguments),
              Map.of(
                  "exchange",
                  (unused, question) -> sending.exchange(question),
                  "authenticate",
                  (unused, question) -> sending.authenticate(question),
                  "renew",
                  (unused, question) -> sending.renew(),
                  HttpBridge.KIND,
                  HttpBridge.forPages(python, exchanges::guarding))));
    }
  }

  private static Map<String, @Nullable Object> valueOf(RequestParts parts) {
    Map<String, @Nullable Object> value = new LinkedHashMap<>();
    for (InjectInto place : InjectInto.values()) {
      value.put(place.toString(), parts.valuesAt(place));
    }
    return value;
  }

  /** One call of send_request. Closing it frees the responses that it did not return. */
  private final class Sending implements AutoCloseable {
    private final Context context;
    private final Exchanges exchanges;
    private final Credentials credentials;
    private final LentBodies.Loan loan;
    private final Map<@Nullable Object, JudgedResponse> answers = new HashMap<>();
    private final Map<@Nullable Object, Failure> failures = new HashMap<>();
    private Request last = new Request("GET", Urls.PLACEHOLDER, Headers.of(), "");
    private String token = "";

    Sending(Context context, Exchanges exchanges) {
      this.context = context;
      this.exchanges = exchanges;
      credentials = exchanges.credentials();
      loan = LentBodies.loan(context.run());
    }

    RequestParts authentication() {
      RequestParts parts = new RequestParts();
      credentials.addTo(parts, context);
      token = parts.token();
      return parts;
    }

    Payload exchange(Payload question) {
      long number = NUMBERS.incrementAndGet();
      last = Responses.requestFrom(question, python);
      JudgedResponse answer;
      try {
        answer = exchanges.send(last);
      } catch (Failure failure) {
        failures.put(number, failure);
        String kind = failure.kind().toString();
        return Payload.of(
            Map.of("failure", Map.of("number", number, "kind", kind, "message", failure.reason())));
      }
      answers.put(number, answer);
      int sentUpTo = Boolean.TRUE.equals(question.object().get("whole")) ? Responses.WHOLE : 0;
      Payload response = Responses.toPayload(answer.response(), sentUpTo, loan);
      response.object().put("number", number);
      response.object().put("reset", answer.action() == Action.RESET_PAGINATION);
      return response;
    }

    /** For a client that sends by itself: the request as the credentials would have it sent. */
    Payload authenticate(Payload question) {
      Request given = Responses.requestFrom(question, python);
      Transport unsent = credentials.around(Response::missing, context);
      Request renewed = authentication().renewIn(given, python.location());
      Request signed = Uncheck.get(() -> unsent.send(renewed)).request();
      return Payload.of(Responses.toValue(signed), signed.bodyBytes());
    }

    Payload renew() {
      return Payload.of(credentials.renew(token, context));
    }

    JudgedResponse outcome(Payload result) {
      Map<String, @Nullable Object> value = result.object();
      Failure failure = failures.get(value.get("failure"));
      if (failure != null) {
        throw failure;
      }
      JudgedResponse origin = answers.get(value.get("number"));
      if (!value.containsKey("status")) {
        answers.remove(value.get("number"));
        Action action = value.containsKey("reset") ? Action.RESET_PAGINATION : Action.IGNORE;
        if (origin == null && value.containsKey("number")) {
          throw python.failure("returned a response of an earlier call without having read it");
        }
        if (value.isEmpty()) {
          context.warnOnce(
              "%s: %s returned None from send_request, so the rest of that slice is not read"
                  .formatted(python.location(), python.className()));
        }
        return origin == null ? new JudgedResponse(Response.missing(last), action) : origin;
      }
      Request request = origin == null ? last : origin.response().request();
      if (origin == null && value.get("request") instanceof Map<?, ?> own) {
        request = Responses.requestFrom(Payload.of(own), python);
      }
      Response response = Responses.responseFrom(result, request);
      if (!response.isOk() && !Boolean.TRUE.equals(value.get("judged"))) {
        return new JudgedResponse(response, exchanges.judge(response));
      }
      boolean ignored = !response.isOk() || (origin != null && origin.action() == Action.IGNORE);
      return new JudgedResponse(response, ignored ? Action.IGNORE : Action.SUCCESS);
    }

    @Override
    public void close() {
      loan.close();
      answers.values().forEach(JudgedResponse::close);
    }
  }
}
