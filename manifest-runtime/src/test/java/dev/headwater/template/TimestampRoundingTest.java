package dev.headwater.template;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimestampRoundingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          timestamp(record.at)                                         ; 1700000000
          timestamp(-1.5)                                              ; -2
          record.at | int                                              ; 1700000000
          '1700000000.999999999' | int                                 ; 1700000000
          timestamp('2023-11-14T22:13:20.999999999Z')                  ; 1700000000.999999
          timestamp('9999-12-31T23:59:59.999999Z') | int               ; 253402300799
          now_utc().utcfromtimestamp(record.at)                        ; 2023-11-14 22:13:20.999999
          now_utc().utcfromtimestamp(1700000000.1)                     ; 2023-11-14 22:13:20.100000
          format_datetime('2023-11-14T22:13:20.9999999Z', '%ms')       ; 1700000000999
          format_datetime('1700000000.9999999', '%S.%f', '%s_as_float') ; 20.999999
          """)
  void digitsThatDoNotFitAreCutOff(String expression, String printed) {
    Scope scope = Templates.withRecord("{\"at\": 1700000000.999999999}");

    assertThat(Templates.template("{{ " + expression + " }}").text(scope)).isEqualTo(printed);
  }
}
