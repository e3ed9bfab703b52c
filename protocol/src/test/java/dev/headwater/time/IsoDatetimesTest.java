package dev.headwater.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IsoDatetimesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2024                              | 2024-01-01T00:00Z
      2024-03                           | 2024-03-01T00:00Z
      20240305T0708                     | 2024-03-05T07:08Z
      2024-03-05 07:08:09,1234567-0530  | 2024-03-05T07:08:09.123456-05:30
      2024-03-05T07+02                  | 2024-03-05T07:00+02:00
      2024-03-05T24:00:00z              | 2024-03-06T00:00Z
      2024-W10-2                        | 2024-03-05T00:00Z
      2024-065                          | 2024-03-05T00:00Z
      """)
  void parses(String text, String expected) {
    assertThat(IsoDatetimes.parse(text)).hasToString(expected);
  }

  @Test
  void refusesOtherText() {
    assertThatThrownBy(() -> IsoDatetimes.parse("05/03/2024"))
        .hasMessage("\"05/03/2024\" is not an ISO 8601 date or datetime");
    assertThatThrownBy(() -> IsoDatetimes.parse("2023-02-29"))
        .hasMessage("\"2023-02-29\" is not an ISO 8601 date or datetime: a field is out of range");
  }
}
