package dev.headwater.budget;

import dev.headwater.http.Request;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import java.util.List;

/** A limit on the requests that its matchers pick. */
interface RatePolicy {
  String MATCHERS = "The requests that this applies to. With none, it applies to all.";

  List<HttpRequestRegexMatcher> matchers();

  RateLimiter open(Context context);

  /** How many calls a request counts as, or 0 if this policy does not apply to it. */
  default long weightOf(Request request, Scope scope) {
    for (HttpRequestRegexMatcher matcher : matchers()) {
      if (matcher.matches(request)) {
        return Math.max(1, matcher.weight().wholeNumber(scope));
      }
    }
    return matchers().isEmpty() ? 1 : 0;
  }
}
