package dev.headwater.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShortDurationsTest {
  @ParameterizedTest
  @CsvSource({"250ms, PT0.25S", "30s, PT30S", "90m, PT1H30M", "1h, PT1H", "2d, PT48H"})
  void readsANumberWithAUnit(String text, Duration expected) {
    assertThat(ShortDurations.parse(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "30", "s", "-1s", "1.5h", "1 h", "1w", "PT1H", "1234567890s"})
  void readsNothingElse(String text) {
    assertThat(ShortDurations.parse(text)).isNull();
  }

  @ParameterizedTest
  @CsvSource({"PT0S, 0.0 s", "PT99.9S, 99.9 s", "PT100S, 1 min", "PT99M, 99 min", "PT150M, 2.5 h"})
  void printsInTheUnitThatFits(Duration duration, String expected) {
    assertThat(ShortDurations.print(duration)).isEqualTo(expected);
  }
}
