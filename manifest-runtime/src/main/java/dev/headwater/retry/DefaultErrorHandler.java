package dev.headwater.retry;

import dev.headwater.http.Response;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.run.Context;
import java.util.List;

@Component(
    "Retries rate limits, server errors and broken connections, unless a filter says otherwise.")
record DefaultErrorHandler(
    @Field(value = "Checked in order; the first that matches decides.", orElse = "[]")
        List<HttpResponseFilter> responseFilters,
    @Field(value = "How often one request is repeated before the stream fails.", orElse = "5")
        NumberTemplate maxRetries,
    @Field(
            value = "How long to wait before a retry; the first that gives a time applies.",
            orElse = "[]")
        List<BackoffStrategy> backoffStrategies)
    implements ErrorHandler {
  @Override
  public Verdict judge(Response response, Context context) {
    ResponseFacts facts = new ResponseFacts(response);
    for (HttpResponseFilter filter : responseFilters) {
      Verdict verdict = filter.judge(facts, context.scope());
      if (verdict != null) {
        return verdict;
      }
    }
    return Verdict.byStatus(response.status());
  }

  @Override
  public List<BackoffStrategy> backoffStrategies(Context context) {
    return backoffStrategies;
  }

  @Override
  public long retryLimit(Context context) {
    return maxRetries.template().textOrEmpty(context.scope()).isEmpty()
        ? 5
        : maxRetries.wholeNumber(context.scope());
  }
}
