package dev.headwater.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MultipleTokensTest {
  private static final long NOW = Instant.parse(Workbench.NOW).getEpochSecond();
  private static final String NO_RESERVE = "budget_reserve_fraction: 0\nbudget_min_reserve: 0\n";

  @AutoClose final Workbench bench = new Workbench();

  private static Reply left(int calls, int seconds) {
    return Reply.json("{'left':" + calls + ",'search':0,'reset':" + (NOW + seconds) + "}");
  }

  private Result readThreeTimes(String more) {
    return bench.stream(
            """
        authenticator:
          type: RateLimitedMultipleTokenAuthenticator
          tokens: "tok-1, tok-2"
          quota_status_source: {url: API/quota, unavailable_status_codes: [501]}
          quotas:
          - {name: search, remaining_path: [search], reset_path: [reset], matchers: [{url_path_pattern: ^/search}]}
          - {name: core, remaining_path: [left], reset_path: [reset], remaining_header: X-Left, exhaustion_status_codes: [429]}
        """
                + more.indent(2),
            "partition_router: {type: ListPartitionRouter, cursor_field: p, values: [a, b, c]}",
            "",
            "concurrency_level: {default_concurrency: 1}")
        .read();
  }

  private List<String> tokensUsed() {
    return bench.api.calls().stream()
        .filter(call -> call.target().equals("/items"))
        .map(call -> call.headers().get("Authorization").replace("Bearer tok-", ""))
        .toList();
  }

  @BeforeEach
  void serve() {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));
  }

  @Test
  void aTokenIsUsedUntilItIsSpent() {
    bench.api.on("/quota", left(2, 600), left(9, 600));
    readThreeTimes(NO_RESERVE).succeeded();

    assertThat(tokensUsed()).containsExactly("1", "1", "2");
    assertThat(bench.ticker.secondsSlept()).isEmpty();
  }

  @Test
  void streamsThatDeclareTheSameQuotasDrawOnOnePool() {
    bench.api.on("/quota", left(1, 600), left(9, 600));
    String stream =
        """
        - name: %s
          retriever:
            record_selector: {extractor: {field_path: [data]}}
            requester:
              url: API/items
              authenticator:
                type: RateLimitedMultipleTokenAuthenticator
                tokens: [tok-1, tok-2]
                budget_min_reserve: 0
                quota_status_source: {url: API/quota}
                quotas:
                - {name: core, remaining_path: [left], reset_path: [reset], matchers: [{url_path_pattern: ^/items}]}
        """;
    bench.manifest("streams:\n" + stream.formatted("a") + stream.formatted("b")).read().succeeded();

    assertThat(tokensUsed()).containsExactlyInAnyOrder("1", "2");
    assertThat(bench.api.targets()).filteredOn("/quota"::equals).hasSize(2);
  }

  @Test
  void aRateLimitedRequestMovesOnWithoutWaiting() {
    bench
        .api
        .on("/quota", left(9, 600))
        .on("/items", Reply.status(429, ""), Reply.json("{'data':[]}"));
    readThreeTimes(NO_RESERVE).succeeded();

    assertThat(tokensUsed()).containsExactly("1", "2", "2", "2");
    assertThat(bench.ticker.secondsSlept()).isEmpty();
  }

  @Test
  void whenAllAreSpentItWaitsForTheFirstResetAndAsksAgain() {
    bench.api.on("/quota", left(0, 900), left(0, 600), left(0, 900), left(9, 4000));
    readThreeTimes(NO_RESERVE).succeeded();

    assertThat(bench.ticker.secondsSlept()).containsExactly(600.0);
    assertThat(tokensUsed()).containsExactly("2", "2", "2");
  }

  @Test
  void aResetBeyondTheLongestWaitIsATransientError() {
    bench.api.on("/quota", left(0, 600));

    assertThat(readThreeTimes("max_wait_time: PT5M").errors().get(0))
        .startsWith("transient_error")
        .contains("quota \"core\"");
    assertThat(tokensUsed()).isEmpty();
  }

  @Test
  void theReserveIsSpreadUntilTheReset() {
    bench.api.on("/quota", left(5, 12), left(0, 12));
    readThreeTimes("").succeeded();

    assertThat(bench.ticker.secondsSlept()).containsExactly(3.0, 4.0, 6.0);
  }

  @Test
  void withoutQuotasTokensTakeTurns() {
    bench.api.on("/quota", Reply.status(501, ""));
    readThreeTimes("").succeeded();

    assertThat(tokensUsed()).containsExactly("1", "2", "1");
  }
}
