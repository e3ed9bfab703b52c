package dev.headwater.custom.python;

import dev.headwater.http.Response;
import dev.headwater.python.PythonObject;
import dev.headwater.python.Responses;
import dev.headwater.retry.BackoffStrategy;
import dev.headwater.run.Context;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A CustomBackoffStrategy in Python, or the strategies of a CustomErrorHandler. */
record PythonBackoff(PythonObject python, String operation) implements BackoffStrategy {
  PythonBackoff(PythonObject python) {
    this(python, "error_handlers.backoff");
  }

  @Override
  public double seconds(@Nullable Response response, int attempts, Context context) {
    Map<String, Long> arguments = Map.of("attempts", (long) attempts);
    Object given =
        response == null
            ? python.call(context, operation, arguments)
            : Responses.call(
                    python, context, operation, arguments, response, Responses.WHOLE, Map.of())
                .value();
    double seconds = given instanceof Number number ? number.doubleValue() : 0;
    // These classes count on the second that the CDK adds, since APIs round their waits down.
    return seconds > 0 ? seconds + 1 : 0;
  }
}
