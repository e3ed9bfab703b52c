package dev.headwater.budget;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.run.Context;
import java.util.List;

@Component("Exempts requests from the policies that follow it.")
record UnlimitedCallRatePolicy(
    @Override @Field(value = RatePolicy.MATCHERS, orElse = "[]")
        List<HttpRequestRegexMatcher> matchers)
    implements RatePolicy {
  @Override
  public RateLimiter open(Context context) {
    return calls -> 0;
  }
}
