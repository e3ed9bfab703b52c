package dev.headwater.tools.lint;

import static dev.headwater.tools.lint.Sample.CLEAN;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueCheckTest {
  @ParameterizedTest
  @ValueSource(strings = {"abc", "-5", "0", "2.5"})
  void aPageSizeIsAPositiveWholeNumber(String size) {
    assertThat(CLEAN.with("page_size: 3", "page_size: " + size).lint())
        .containsExactly(
            "24:65 invalid: \"page_size\" must be a whole number, 1 or more, not \"%s\""
                .formatted(size));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'50'", "\"{{ config['base_url'] }}\"", "\"{{ 10 * 5 }}\""})
  void textAndTemplatesThatMayGiveOnePass(String size) {
    assertThat(CLEAN.with("page_size: 3", "page_size: " + size).lint()).isEmpty();
  }

  @Test
  void aPageSizeOfZeroWorksIfItIsNotSent() {
    assertThat(CLEAN.without("page_size_option").with("page_size: 3", "page_size: 0").lint())
        .noneMatch(finding -> finding.contains("invalid"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          error_handler: {max_retries: -1}                                      | "max_retries" must be a whole number, 0 or more, not "-1"
          error_handler: {response_filters: [{action: RETRY, http_codes: [42]}]} | "http_codes" must be an HTTP status, from 100 to 999, not "42"
          error_handler: {backoff_strategies: [{type: ConstantBackoffStrategy, backoff_time_in_seconds: soon}]} | "backoff_time_in_seconds" must be a number, 0 or more, not "soon"
          """)
  void otherNumbersHaveTheirRanges(String line, String message) {
    assertThat(CLEAN.before("request_parameters:", line).lint())
        .singleElement()
        .asString()
        .endsWith(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"YYYY-MM-DD", "iso"})
  void aDatetimeFormatHasADirective(String format) {
    assertThat(CLEAN.before("lookback_window", "cursor_datetime_formats: [" + format + "]").lint())
        .singleElement()
        .asString()
        .endsWith("must be a format such as %Y-%m-%d or %s, not \"" + format + "\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "2026-01-01T00:00:00Z"   | yesterday                                     | "start_datetime" must be a datetime in the format %Y-%m-%dT%H:%M:%SZ, not "yesterday"
          "2026-01-01T00:00:00Z"   | {datetime: 1.2.2026, datetime_format: "%d/%m/%Y"} | "datetime" must be a datetime in the format %d/%m/%Y, not "1.2.2026"
          {{ config['base_url'] }} | shop.test                                     | "url" must be a URL that starts with https:// or http://, not "shop.test/orders"
          request_parameters: {status: all} | error_handler: {backoff_strategies: [{type: WaitTimeFromHeader, header: x, regex: "("}]} | "regex" must be a regular expression, not "("
          """)
  void textThatIsWrittenOutHasItsFormat(String old, String replacement, String message) {
    assertThat(CLEAN.with(old, replacement).lint()).anyMatch(finding -> finding.endsWith(message));
  }

  @Test
  void aStepGoesForward() {
    assertThat(CLEAN.windows("PT1S").with("P7D", "-P7D").lint())
        .anyMatch(finding -> finding.endsWith("\"step\" must be positive, not \"-P7D\""));
  }
}
