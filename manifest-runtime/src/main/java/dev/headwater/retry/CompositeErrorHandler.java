package dev.headwater.retry;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Response;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import java.util.List;
import java.util.Set;

@Component(
    "Asks several error handlers in turn, until one accepts, ignores or retries the response.")
record CompositeErrorHandler(
    Location location,
    @Field(
            value = "The handlers. The first one's max_retries applies to all.",
            impliedType = "DefaultErrorHandler")
        List<ErrorHandler> errorHandlers)
    implements ErrorHandler {
  private static final Set<Action> FINAL =
      Set.of(Action.SUCCESS, Action.RETRY, Action.IGNORE, Action.RESET_PAGINATION);

  CompositeErrorHandler {
    if (errorHandlers.isEmpty()) {
      throw Failure.config(location, "\"error_handlers\" needs at least one handler");
    }
  }

  @Override
  public Verdict judge(Response response, Context context) {
    Verdict verdict = errorHandlers.get(0).judge(response, context);
    for (int i = 1; i < errorHandlers.size() && !FINAL.contains(verdict.action()); i++) {
      Verdict next = errorHandlers.get(i).judge(response, context);
      verdict =
          new Verdict(
              next.action(),
              next.kind(),
              next.message().isEmpty() ? verdict.message() : next.message(),
              next.byFilter() || verdict.byFilter());
    }
    return verdict;
  }

  @Override
  public long retryLimit(Context context) {
    return errorHandlers.get(0).retryLimit(context);
  }

  @Override
  public List<BackoffStrategy> backoffStrategies() {
    return errorHandlers.stream().flatMap(handler -> handler.backoffStrategies().stream()).toList();
  }
}
