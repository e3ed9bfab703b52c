package dev.headwater.retry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.http.Body;
import dev.headwater.http.Request;
import dev.headwater.http.ResetTimes;
import dev.headwater.http.Response;
import dev.headwater.http.Urls;
import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.time.Instant;
import okhttp3.Headers;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResetTimesTest {
  private static final Reply OK = Reply.json("{'data':[{'id':1}]}");

  @AutoClose final Workbench bench = new Workbench();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          429 | 30            |                                                            | 31
          503 | 30            |                                                            | 31
          500 | 30            |                                                            | 1
          429 | soon          |                                                            | 1
          429 | -5            |                                                            | 1
          429 | 1772366430    |                                                            | 31
          429 | 30            | {type: ConstantBackoffStrategy, backoff_time_in_seconds: 2} | 2
          429 | 1772366430500 | {type: WaitTimeFromHeader, header: Retry-After}            | 31.5
          429 | 1772366430500 | {type: WaitUntilTimeFromHeader, header: Retry-After}       | 31.5
          429 | 1772366300000 | {type: WaitUntilTimeFromHeader, header: Retry-After, min_wait: 4} | 5
          """)
  void retryAfterSetsTheWait(int status, String header, String strategy, double seconds) {
    bench.api.on("/items", Reply.status(status, "").header("Retry-After", header), OK);

    bench
        .requester(
            "error_handler: {backoff_strategies: [" + (strategy == null ? "" : strategy) + "]}")
        .read()
        .succeeded();

    assertThat(bench.ticker.secondsSlept()).containsExactly(seconds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Sun, 01 Mar 2026 12:00:30 GMT  |                               | 30
          Sunday, 01-Mar-26 12:00:30 GMT |                               | 30
          Sun Mar  1 12:00:30 2026       |                               | 30
          2026-03-01T13:00:30+01:00      |                               | 30
          Sun, 01 Mar 2026 11:00:30 GMT  | Sun, 01 Mar 2026 11:00:00 GMT | 30
          """)
  void dateCountsFromTheServersClockIfItGivesThat(String reset, String date, double seconds) {
    Response response =
        new Response(
            new Request("GET", Urls.PLACEHOLDER, Headers.of(), ""),
            429,
            date == null ? Headers.of() : Headers.of("Date", date),
            Body.of(""));

    assertThat(ResetTimes.delay(reset, response, Instant.parse(Workbench.NOW))).isEqualTo(seconds);
  }

  @Test
  void retryAfterOfADayFailsAtOnce() {
    bench.api.on("/items", Reply.status(429, "").header("Retry-After", "86400"));

    Result result = bench.requester("").read();

    assertThat(result.errors())
        .containsExactly(
            "transient_error: m.yaml:5:7: GET API/items returned 429; its Retry-After asks to wait 86400 s, so read again later, or allow such a wait with the backoff strategy WaitTimeFromHeader");
    assertThat(bench.ticker.secondsSlept()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"429,transient_error", "403,config_error", "400,system_error"})
  void rateLimitThatOutlastsTheRetriesFailsAsItsStatusDoes(int status, String type) {
    bench.api.on("/items", Reply.status(status, ""));

    bench.requester(
        "error_handler: {response_filters: [{action: RATE_LIMITED, http_codes: [%s]}]}"
            .formatted(status));

    assertThat(bench.read().errors()).singleElement().asString().startsWith(type);
  }
}
