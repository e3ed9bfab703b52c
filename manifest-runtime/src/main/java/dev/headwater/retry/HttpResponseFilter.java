package dev.headwater.retry;

import static dev.headwater.template.Variable.HEADERS;
import static dev.headwater.template.Variable.RESPONSE;

import dev.headwater.failure.Failure;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Component("Picks out responses by status, message or condition, and says what to do with them.")
record HttpResponseFilter(
    @Field("What to do with a response that matches any of the conditions.")
        @Nullable Action action,
    @Field(value = "Statuses that match.", orElse = "[]") List<Integer> httpCodes,
    @Field(value = "Text that matches when the body's error message contains it.", orElse = "")
        String errorMessageContains,
    @Field(
            value = "A condition that matches when true.",
            orElse = "",
            sees = {RESPONSE, HEADERS})
        Template predicate,
    @Field(
            value = "What to tell the user.",
            orElse = "",
            sees = {RESPONSE, HEADERS})
        Template errorMessage,
    @Field("How a FAIL is reported. By default the status decides.")
        Failure.@Nullable Kind failureType) {
  @Nullable Verdict judge(ResponseFacts facts, Scope scope) {
    if (action == null || !matches(facts, scope)) {
      return null;
    }
    Failure.Kind kind =
        action == Action.FAIL && failureType != null
            ? failureType
            : Verdict.byStatus(facts.response().status()).kind();
    String message = errorMessage.textOrEmpty(facts.scopeFor(errorMessage, scope));
    return new Verdict(action, kind, message, true);
  }

  private boolean matches(ResponseFacts facts, Scope scope) {
    return httpCodes.contains(facts.response().status())
        || predicate.test(facts.scopeFor(predicate, scope))
        || (!errorMessageContains.isEmpty() && facts.errorMessage().contains(errorMessageContains));
  }
}
