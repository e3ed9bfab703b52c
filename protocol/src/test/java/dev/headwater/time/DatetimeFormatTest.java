package dev.headwater.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.value.Decimal;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatetimeFormatTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %Y-%m-%dT%H:%M:%SZ        | 2024-3-5t7:08:09z                | 2024-03-05T07:08:09Z
      %Y-%m-%d %H:%M:%S%z       | 2024-03-05   07:08:09+05:30      | 2024-03-05T07:08:09+05:30
      %Y-%m-%dT%H:%M%z          | 2024-03-05T07:08-0800            | 2024-03-05T07:08-08:00
      %Y-%m-%dT%H:%M:%S.%f%z    | 2024-03-05T07:08:09.123456789Z   | 2024-03-05T07:08:09.123456Z
      %Y-%m-%dT%H:%M:%S.%f0     | 2024-03-05T07:08:09.1234560      | 2024-03-05T07:08:09.123456Z
      %Y-%m-%dT%H:%M:%S.%_ms    | 2024-03-05T07:08:09.12           | 2024-03-05T07:08:09.120Z
      %Y%m%d                    | 202411                           | 2024-01-01T00:00Z
      %a, %d %b %y %I:%M %p %Z  | tue, 5 MAR 69 12:30 am GMT       | 1969-03-05T00:30Z
      %Y %j                     | 2024 60                          | 2024-02-29T00:00Z
      %G-W%V-%u                 | 2020-W53-5                       | 2021-01-01T00:00Z
      %Y %U %w                  | 2024 09 2                        | 2024-03-05T00:00Z
      %s                        | -1                               | 1969-12-31T23:59:59Z
      %s_as_float               | 1709622489.25                    | 2024-03-05T07:08:09.250Z
      %s_as_float               | 1709622489.9999999               | 2024-03-05T07:08:09.999999Z
      %s_as_float               | 1.709622489000001e9              | 2024-03-05T07:08:09.000001Z
      %s_as_float               | -0.0000001                       | 1969-12-31T23:59:59.999999Z
      %ms                       | 1709622489001                    | 2024-03-05T07:08:09.001Z
      %epoch_microseconds       | 1709622489000001                 | 2024-03-05T07:08:09.000001Z
      """)
  void parses(String pattern, String text, String expected) {
    assertThat(DatetimeFormat.of(pattern).parse(text)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %Y-%m-%d   | 2023-02-29
      %Y-%m-%d   | 2024-03-05T00:00:00
      %Y-%m-%d   | 0000-01-01
      %H:%M:%S   | 23:59:60
      %H:%M%z    | 10:00+05
      %s         | 1709622489.5
      %s         | 1709622489000
      %ms        | 2024-03-05
      """)
  void refuses(String pattern, String text) {
    assertThat(DatetimeFormat.of(pattern).tryParse(text)).isNull();
    assertThatThrownBy(() -> DatetimeFormat.of(pattern).parse(text))
        .isInstanceOf(DateTimeException.class)
        .hasMessage("\"" + text + "\" does not match the datetime format \"" + pattern + "\"");
  }

  @Test
  void explainsAPatternThatOnlyPrints() {
    assertThatThrownBy(() -> DatetimeFormat.of("%F").parse("2024-03-05"))
        .hasMessage(
            "the datetime format \"%F\" cannot be used for parsing: %F is not a directive that parses");
  }

  @Test
  void cutsTheFractionOffANumber() {
    assertThat(DatetimeFormat.of("%s").tryParse(new Decimal("1709622489.5")))
        .hasToString("2024-03-05T07:08:09Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %Y-%m-%dT%H:%M:%S.%f%z    | 2024-03-05T07:08:09.001002+0530
      %FT%T.%_msZ               | 2024-03-05T07:08:09.001Z
      %-d/%-m/%y %-I%P %Z       | 5/3/24 7am UTC+05:30
      %c                        | Tue Mar  5 07:08:09 2024
      %^B %A %j %U %W %V %%     | MARCH Tuesday 065 09 10 10 %
      %Q %                      | %Q %
          %:z                       | +05:30
      %s                        | 1709602689
      %s_as_float               | 1709602689.001002
      %ms                       | 1709602689001
      %epoch_microseconds       | 1709602689001002
      """)
  void prints(String pattern, String expected) {
    OffsetDateTime datetime = OffsetDateTime.parse("2024-03-05T07:08:09.001002+05:30");
    assertThat(DatetimeFormat.of(pattern).format(datetime)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      %dT%H:%MZ       | 2024-03-05T07:00+09:00 | 04T22:00Z
      %dT%H:%MZ       | 2024-03-05T07:00-09:00 | 05T16:00Z
      %dT%H:%M        | 2024-03-05T07:00+09:00 | 04T22:00
      %dT%H:%M        | 2024-03-05T07:00-09:00 | 05T07:00
      %dT%H:%M%z      | 2024-03-05T07:00+09:00 | 05T07:00+0900
      %dT%H:%M+09:00  | 2024-03-05T07:00+09:00 | 05T07:00+09:00
      %dT%H:%M-12:00  | 2024-03-05T07:00Z      | 04T19:00-12:00
      %dT%H:%M+0000   | 2024-03-05T07:00+02:00 | 05T05:00+0000
      %H:%M:%S-03     | 2024-03-05T07:00Z      | 04:00:00-03
      %Y-%m-01        | 2024-03-05T07:00Z      | 2024-03-01
      %s              | 1969-12-31T23:59:59.5Z | -1
      %s_as_float     | 2024-03-05T07:08:09Z   | 1709622489.0
      """)
  void printsACursorWithoutMovingItLater(String pattern, String datetime, String expected) {
    assertThat(DatetimeFormat.of(pattern).formatInstant(OffsetDateTime.parse(datetime)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"1709622489.99999999,2024-03-05T07:08:09Z", "-0.5,1969-12-31T23:59:59Z"})
  void aNumberIsNeverRoundedUpwards(String seconds, String expected) {
    assertThat(DatetimeFormat.of("%s").tryParse(new Decimal(seconds))).hasToString(expected);
  }
}
