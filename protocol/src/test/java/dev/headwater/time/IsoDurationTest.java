package dev.headwater.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IsoDurationTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      P1M                   | 2024-02-29T00:00Z           | 2023-12-31T00:00Z
      P1Y1M1D               | 2025-03-01T00:00Z           | 2022-12-30T00:00Z
      P2W                   | 2024-02-14T00:00Z           | 2024-01-17T00:00Z
      -P0,5D                | 2024-01-30T12:00Z           | 2024-01-31T12:00Z
      PT0.000001S           | 2024-01-31T00:00:00.000001Z | 2024-01-30T23:59:59.999999Z
      P0000-00-01T02:00:00  | 2024-02-01T02:00Z           | 2024-01-29T22:00Z
      """)
  void movesTheLastDayOfJanuary(String text, String later, String earlier) {
    OffsetDateTime start = OffsetDateTime.parse("2024-01-31T00:00Z");
    assertThat(IsoDuration.parse(text).addTo(start)).hasToString(later);
    assertThat(IsoDuration.parse(text).subtractFrom(start)).hasToString(earlier);
  }

  @Test
  void knowsZero() {
    assertThat(IsoDuration.parse("P0D").isZero()).isTrue();
    assertThat(IsoDuration.parse("P1M").isZero()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "P", "1D", "P1H", "PD", "p1d"})
  void refuses(String text) {
    assertThatThrownBy(() -> IsoDuration.parse(text))
        .hasMessage("\"" + text + "\" is not an ISO 8601 duration, such as P1D, P1M or PT0.5S");
  }
}
