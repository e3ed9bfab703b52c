package dev.headwater.retry;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
    Verdict verdict = opinion(response, context);
    return verdict == null ? Verdict.byStatus(response.status()) : verdict;
  }

  @Override
  public @Nullable Verdict opinion(Response response, Context context) {
    return askInTurn(handler -> handler.opinion(response, context));
  }

  @Override
  public @Nullable Verdict opinion(Request request, IOException broken, Context context) {
    return askInTurn(handler -> handler.opinion(request, broken, context));
  }

  private @Nullable Verdict askInTurn(Function<ErrorHandler, @Nullable Verdict> question) {
    Verdict verdict = null;
    for (ErrorHandler handler : errorHandlers) {
      Verdict next = question.apply(handler);
      if (next == null) {
        continue;
      }
      verdict =
          verdict == null
              ? next
              : new Verdict(
                  next.action(),
                  next.kind(),
                  next.message().isEmpty() ? verdict.message() : next.message(),
                  next.byFilter() || verdict.byFilter());
      if (FINAL.contains(verdict.action())) {
        break;
      }
    }
    return verdict;
  }

  @Override
  public long retryLimit(Context context) {
    return errorHandlers.get(0).retryLimit(context);
  }

  @Override
  public List<BackoffStrategy> backoffStrategies(Context context) {
    return errorHandlers.stream()
        .flatMap(handler -> handler.backoffStrategies(context).stream())
        .toList();
  }
}
