package dev.headwater.retry;

import dev.headwater.http.Request;
import dev.headwater.http.Response;
import dev.headwater.run.Context;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /** The same among other handlers, to which null leaves the response. */
  default @Nullable Verdict opinion(Response response, Context context) {
    return judge(response, context);
  }

  /** Judges an attempt that got no whole response. With no opinion from anyone, it is retried. */
  default @Nullable Verdict opinion(Request request, IOException broken, Context context) {
    return Verdict.BROKEN;
  }

  long retryLimit(Context context);

  /** In the order to consult them. With none, Retry-After or a doubling wait applies. */
  List<BackoffStrategy> backoffStrategies(Context context);
}
