package dev.headwater.retry;

import dev.headwater.http.ResetTimes;
import dev.headwater.http.Response;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import org.jspecify.annotations.Nullable;

@Component(
    "Waits until the time that a response header gives, in epoch seconds or milliseconds or as a date.")
record WaitUntilTimeFromHeader(
    @Field("The header's name, such as X-RateLimit-Reset.") Template header,
    @Field("The fewest seconds to wait.") @Nullable NumberTemplate minWait,
    @Field(value = Waits.REGEX, orElse = "") Template regex,
    @Field(Waits.MAXIMUM) @Nullable NumberTemplate maxWaitingTimeInSeconds)
    implements BackoffStrategy {
  @Override
  public double seconds(@Nullable Response response, int attempts, Context context) {
    Scope scope = context.scope();
    Double remaining =
        response == null
            ? null
            : ResetTimes.secondsUntil(
                Waits.textIn(response, header, regex, scope),
                response,
                context.run().now().toInstant());
    double least = minWait == null ? 0 : minWait.number(scope);
    return Waits.asked(
        remaining == null ? least : Math.max(remaining, least), maxWaitingTimeInSeconds, scope);
  }
}
