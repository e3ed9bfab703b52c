package dev.headwater.custom.python;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.python.PythonObject;
import dev.headwater.python.Responses;
import dev.headwater.retry.Action;
import dev.headwater.retry.BackoffStrategy;
import dev.headwater.retry.ErrorHandler;
import dev.headwater.retry.Verdict;
import dev.headwater.run.Context;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A CustomErrorHandler in Python. It judges, and the engine waits and repeats. */
record PythonErrorHandler(PythonObject python) implements ErrorHandler {
  private static final String JUDGE = "error_handlers.judge";

  @Override
  public Verdict judge(Response response, Context context) {
    return requireNonNullElse(opinion(response, context), Verdict.byStatus(response.status()));
  }

  @Override
  public @Nullable Verdict opinion(Response response, Context context) {
    int sentUpTo = response.isOk() ? Responses.SMALL : Responses.WHOLE;
    return verdictOf(
        Responses.call(python, context, JUDGE, Map.of(), response, sentUpTo, Map.of()).value(),
        Verdict.byStatus(response.status()));
  }

  @Override
  public @Nullable Verdict opinion(Request request, IOException broken, Context context) {
    Map<String, Object> arguments =
        Map.of("request", Responses.toValue(request), "broken", Responses.toValue(broken));
    return verdictOf(python.call(context, JUDGE, arguments), Verdict.BROKEN);
  }

  private static @Nullable Verdict verdictOf(@Nullable Object given, Verdict usual) {
    Map<String, @Nullable Object> resolution = Values.asObject(given);
    if (resolution == null) {
      return given == null ? null : usual;
    }
    return new Verdict(
        Action.valueOf(String.valueOf(resolution.get("action"))),
        Failure.Kind.valueOf(String.valueOf(resolution.get("kind")).toUpperCase(Locale.ROOT)),
        String.valueOf(resolution.get("message")),
        true);
  }

  @Override
  public long retryLimit(Context context) {
    return limits(context).get("retries") instanceof Number limit ? limit.longValue() : 0;
  }

  @Override
  public List<BackoffStrategy> backoffStrategies(Context context) {
    return Boolean.TRUE.equals(limits(context).get("waits"))
        ? List.of(new PythonBackoff(python, "error_handlers.handler_backoff"))
        : List.of();
  }

  private Map<String, @Nullable Object> limits(Context context) {
    return Values.objectOrEmpty(python.call(context, "error_handlers.limits", Map.of()));
  }
}
