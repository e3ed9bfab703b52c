package dev.headwater.retry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Fault;
import dev.headwater.testkit.MockApi.Reply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetriesTest {
  private static final Reply OK = Reply.json("{'data':[{'id':1},{'id':2},{'id':3}]}");

  @AutoClose final Workbench bench = new Workbench();

  @ParameterizedTest
  @CsvSource({
    "400,1,system_error",
    "401,1,config_error",
    "403,1,config_error",
    "404,1,system_error",
    "422,6,system_error",
    "429,6,transient_error",
    "503,6,transient_error"
  })
  void statusDecidesTheAttemptsAndTheKindOfFailure(int status, int attempts, String kind) {
    bench.api.on("/items", Reply.status(status, "no").header("Retry-After", "0"));

    Result result = bench.requester("").read();

    assertThat(bench.api.calls()).hasSize(attempts);
    assertThat(result.errors())
        .singleElement()
        .asString()
        .startsWith(kind + ": m.yaml:5:7: GET API/items returned " + status + ": no");
    assertThat(result.statuses()).endsWith("INCOMPLETE");
    assertThat(result.exit()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                                                             | 31  | 31
          {type: ConstantBackoffStrategy, backoff_time_in_seconds: 2.5}      | 2.5 | 2.5
          {type: ExponentialBackoffStrategy, factor: 3}                      | 6   | 12
          {type: WaitTimeFromHeader, header: retry-after}                    | 31  | 31
          {type: WaitTimeFromHeader, header: Absent}                         | 1   | 2
          {type: WaitUntilTimeFromHeader, header: X-Reset, regex: '[0-9]+'}  | 61  | 61
          """)
  void backoffStrategySetsTheWaits(String strategy, double first, double second) {
    Reply busy =
        Reply.status(429, "").header("Retry-After", "30").header("X-Reset", "1772366460 UTC");
    bench.api.on("/items", busy, busy, OK);

    bench
        .requester(
            "error_handler: {backoff_strategies: [" + (strategy == null ? "" : strategy) + "]}")
        .read()
        .succeeded();

    assertThat(bench.ticker.secondsSlept()).containsExactly(first, second);
  }

  @Test
  void waitBeyondTheMaximumFailsAtOnce() {
    bench.api.on("/items", Reply.status(429, "").header("Retry-After", "900"));

    Result result =
        bench
            .requester(
                "error_handler: {backoff_strategies: [{type: WaitTimeFromHeader, header: Retry-After, max_waiting_time_in_seconds: 60}]}")
            .read();

    assertThat(result.errors())
        .singleElement()
        .asString()
        .startsWith("transient_error")
        .contains("asks to wait 900 s");
    assertThat(bench.ticker.secondsSlept()).isEmpty();
  }

  @Test
  void bodyCutShortIsFetchedAgainWithoutDuplicates() {
    bench.api.on(
        "/items", Reply.json("{'data':[{'id':1},{'id':2},{'id':3}]}").with(Fault.CUT_BODY), OK);

    assertThat(bench.requester("").read().succeeded().ids()).containsExactly("1", "2", "3");
  }

  @Test
  void resetsAreTransientWhenTheRetriesRunOut() {
    bench.api.on("/items", Reply.json("").with(Fault.RESET));

    Result result = bench.requester("error_handler: {max_retries: 2}").read();

    assertThat(result.errors())
        .singleElement()
        .asString()
        .startsWith("transient_error")
        .endsWith("gave up after 3 attempts");
    assertThat(bench.api.calls()).hasSize(3);
  }

  @Test
  void filterSeesTheBodyHeadersAndConfig() {
    bench.api.on("/items", Reply.json("{'code': 7}").header("X-Kind", "quota"));
    bench.requester(
        """
        error_handler:
          response_filters:
            - action: FAIL
              failure_type: config_error
              predicate: "{{ response.code == config.fatal and headers['x-KIND'] == 'quota' }}"
              error_message: "Code {{ response.code }}: upgrade your plan"
        """);

    assertThat(bench.config("{'fatal': 7}").read().errors())
        .containsExactly(
            "config_error: m.yaml:5:7: Code 7: upgrade your plan (GET API/items returned 200: {\"code\": 7})");
  }

  @Test
  void ignoredResponseNeedNotBeReadable() {
    bench.api.on("/items", Reply.status(200, "<h1>Feature disabled</h1>"));

    Result result =
        bench
            .requester(
                "error_handler: {response_filters: [{action: IGNORE, error_message_contains: disabled}]}")
            .read();

    assertThat(result.succeeded().statuses()).endsWith("COMPLETE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{type: MovingWindowCallRatePolicy, rates: [{limit: 2, interval: PT10S}]}     | 10 | 10",
        "{type: FixedWindowCallRatePolicy, call_limit: 2, period: PT1M, matchers: []} | 60 | 60"
      })
  void budgetHoldsRequestsBack(String policy, double first, double second) {
    bench.api.on("/items", OK);
    bench.stream(
        "",
        "partition_router: {type: ListPartitionRouter, cursor_field: n, values: [a, b, c, d, e]}",
        "",
        "concurrency_level: {default_concurrency: 1}\napi_budget: {policies: [" + policy + "]}");

    bench.read().succeeded();

    assertThat(bench.ticker.secondsSlept()).containsExactly(first, second);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1772366445", "1772366445000", "45"})
  void fixedWindowFollowsTheResetThatTheApiGives(String reset) {
    bench.api.on(
        "/items",
        Reply.json("{}").header("RateLimit-Remaining", "0").header("RateLimit-Reset", reset));
    bench.stream(
        "",
        "partition_router: {type: ListPartitionRouter, cursor_field: n, values: [a, b]}",
        "",
        "concurrency_level: {default_concurrency: 1}\napi_budget: {policies: [{type: FixedWindowCallRatePolicy, call_limit: 99, period: PT1H}]}");

    bench.read().succeeded();

    assertThat(bench.ticker.secondsSlept()).containsExactly(45.0);
  }
}
