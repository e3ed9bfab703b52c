package dev.headwater.auth;

import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Request;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.DurationTemplate;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.TemplateTree;
import dev.headwater.requests.Authenticator;
import dev.headwater.requests.Credentials;
import dev.headwater.requests.HttpRequester;
import dev.headwater.run.Context;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.Python;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

@Component("Uses several tokens in turn, each until its quota is spent.")
record RateLimitedMultipleTokenAuthenticator(
    Location location,
    @Field(
            value = "A list of tokens, or one text that holds them all.",
            schema = "{\"type\": [\"string\", \"array\"], \"items\": {\"type\": \"string\"}}")
        TemplateTree tokens,
    @Field(value = "What separates the tokens in one text.", orElse = ",") String tokenDelimiter,
    @Field(value = "The word before the token.", orElse = "Bearer") String authMethod,
    @Field(value = "The header that carries it.", orElse = "Authorization") String header,
    @Field("Asks for a token's quotas, at the start and after waiting for a reset.")
        QuotaStatusSource quotaStatusSource,
    @Field("The quotas that each token has.") List<TokenQuota> quotas,
    @Field(
            value = "The longest to wait for a reset when all tokens are spent.",
            orElse = "PT2H",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN})
        DurationTemplate maxWaitTime,
    @Field(
            value = "Requests slow down once no token has more than this part of its quota left.",
            orElse = "0.1")
        double budgetReserveFraction,
    @Field(value = "The same as a number of calls. The larger of the two applies.", orElse = "50")
        int budgetMinReserve)
    implements Authenticator {
  @Component("The request that reports a token's quotas.")
  record QuotaStatusSource(
      Location location,
      @Field("The URL.") Template url,
      @Field(value = "The HTTP method.", orElse = "GET") HttpRequester.Method httpMethod,
      @Field(
              value = "Headers besides the token's.",
              orElse = "{}",
              sees = {STREAM_SLICE, NEXT_PAGE_TOKEN})
          TemplateTree requestHeaders,
      @Field(
              value = "Statuses that mean the API keeps no quotas. Tokens then simply take turns.",
              orElse = "[]")
          List<Integer> unavailableStatusCodes) {}

  RateLimitedMultipleTokenAuthenticator {
    if (quotas.isEmpty()) {
      throw Failure.config(location, "\"quotas\" needs at least one");
    }
  }

  @Override
  public Credentials open(Context context, Template baseUrl) {
    List<String> texts = tokenTexts(context.scope());
    context.run().secrets().add(texts);
    if (texts.isEmpty()) {
      throw Failure.config(
          tokens.location(), "there are no tokens; put at least one into the config");
    }
    // Streams that use the same tokens against the same API draw on the same quotas.
    Object identity =
        TokenIdentity.of(
            List.of(
                texts, header, authMethod, quotaStatusSource.url().text(context.scope()), quotas),
            context.run());
    return new PooledCredentials(this, texts, context.run().tokens().pool(identity));
  }

  TokenQuota quotaFor(Request request) {
    return quotas.stream()
        .filter(quota -> quota.matchers().stream().anyMatch(matcher -> matcher.matches(request)))
        .findFirst()
        .or(() -> quotas.stream().filter(quota -> quota.matchers().isEmpty()).findFirst())
        .orElse(quotas.get(0));
  }

  private List<String> tokenTexts(Scope scope) {
    List<String> texts = new ArrayList<>();
    Template all = tokens.template();
    if (all == null) {
      for (TemplateTree item : tokens.items()) {
        Template one = item.template();
        texts.add(one == null ? Python.str(item.literal()) : one.textOrEmpty(scope));
      }
    } else if (all.value(scope) instanceof List<?> list) {
      list.forEach(item -> texts.add(Python.str(item)));
    } else {
      String delimiter = tokenDelimiter.isEmpty() ? "," : tokenDelimiter;
      texts.addAll(List.of(all.text(scope).split(Pattern.quote(delimiter), -1)));
    }
    return texts.stream().map(String::strip).filter(text -> !text.isEmpty()).distinct().toList();
  }
}
