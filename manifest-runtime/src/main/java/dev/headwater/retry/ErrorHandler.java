package dev.headwater.retry;

import dev.headwater.http.Response;
import dev.headwater.run.Context;
import java.util.List;

/** Judges responses, and says how often and how long to wait before asking again. */
public interface ErrorHandler {
  List<Class<?>> COMPONENTS =
      List.of(
          DefaultErrorHandler.class,
          CompositeErrorHandler.class,
          ConstantBackoffStrategy.class,
          ExponentialBackoffStrategy.class,
          WaitTimeFromHeader.class,
          WaitUntilTimeFromHeader.class);

  Verdict judge(Response response, Context context);

  long retryLimit(Context context);

  /** In the order to consult them. With none, Retry-After or a doubling wait applies. */
  List<BackoffStrategy> backoffStrategies();
}
