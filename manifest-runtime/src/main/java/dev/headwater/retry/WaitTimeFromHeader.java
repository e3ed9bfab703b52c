package dev.headwater.retry;

import dev.headwater.http.Response;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.run.Context;
import dev.headwater.template.Template;
import org.jspecify.annotations.Nullable;

@Component("Waits as many seconds as a response header says, or until the time that it gives.")
record WaitTimeFromHeader(
    @Field("The header's name, such as Retry-After.") Template header,
    @Field(value = Waits.REGEX, orElse = "") Template regex,
    @Field(Waits.MAXIMUM) @Nullable NumberTemplate maxWaitingTimeInSeconds)
    implements BackoffStrategy {
  @Override
  public double seconds(@Nullable Response response, int attempts, Context context) {
    if (response == null) {
      return 0;
    }
    double seconds =
        Waits.delayIn(Waits.textIn(response, header, regex, context.scope()), response, context);
    return Waits.asked(seconds, maxWaitingTimeInSeconds, context.scope());
  }
}
