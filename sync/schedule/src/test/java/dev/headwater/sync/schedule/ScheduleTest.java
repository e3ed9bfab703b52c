package dev.headwater.sync.schedule;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          every 15m          | UTC | 2026-03-02T12:07 | 2026-03-02T12:15 2026-03-02T12:30
          Every  1d          | UTC | 2026-03-02T12:07 | 2026-03-03T00:00 2026-03-04T00:00
          */15 * * * *       | UTC | 2026-03-02T12:45 | 2026-03-02T13:00 2026-03-02T13:15
          5,35 8-9 * * *     | UTC | 2026-03-02T09:10 | 2026-03-02T09:35 2026-03-03T08:05
          0 */7 * * *        | UTC | 2026-03-02T15:00 | 2026-03-02T21:00 2026-03-03T00:00
          10-40/15 3 * * *   | UTC | 2026-03-02T03:20 | 2026-03-02T03:25 2026-03-02T03:40 2026-03-03T03:10
          0 9 * * MON-FRI    | UTC | 2026-03-05T12:00 | 2026-03-06T09:00 2026-03-09T09:00
          0 9 * * 0          | UTC | 2026-03-02T12:00 | 2026-03-08T09:00 2026-03-15T09:00
          0 9 * * 7          | UTC | 2026-03-02T12:00 | 2026-03-08T09:00 2026-03-15T09:00
          0 9 * * 5-7        | UTC | 2026-03-06T12:00 | 2026-03-07T09:00 2026-03-08T09:00 2026-03-13T09:00
          0 9 * * 0-1        | UTC | 2026-03-06T12:00 | 2026-03-08T09:00 2026-03-09T09:00 2026-03-15T09:00
          0 9 * * sun-tue    | UTC | 2026-03-06T12:00 | 2026-03-08T09:00 2026-03-09T09:00 2026-03-10T09:00 2026-03-15T09:00
          0 9 * * */2        | UTC | 2026-03-02T12:00 | 2026-03-03T09:00 2026-03-05T09:00 2026-03-07T09:00 2026-03-08T09:00
          0 0 13 * 5         | UTC | 2026-04-04T00:00 | 2026-04-10T00:00 2026-04-13T00:00 2026-04-17T00:00
          0 0 31 * *         | UTC | 2026-01-31T00:00 | 2026-03-31T00:00 2026-05-31T00:00
          0 0 29 feb *       | UTC | 2026-01-01T00:00 | 2028-02-29T00:00 2032-02-29T00:00
          0 0 1 */3 *        | UTC | 2026-01-01T00:00 | 2026-04-01T00:00 2026-07-01T00:00
          0 * * * *          | Asia/Kolkata | 2026-03-02T12:00 | 2026-03-02T12:30 2026-03-02T13:30
          # The clocks skip from 02:00 to 03:00, at 01:00 UTC.
          30 2 * * *         | Europe/Paris | 2026-03-28T00:00 | 2026-03-28T01:30 2026-03-29T01:00 2026-03-30T00:30
          0,30 2,3 * * *     | Europe/Paris | 2026-03-29T00:00 | 2026-03-29T01:00 2026-03-29T01:30 2026-03-30T00:00
          */30 * * * *       | Europe/Paris | 2026-03-29T00:00 | 2026-03-29T00:30 2026-03-29T01:00 2026-03-29T01:30
          0 0 * * *          | America/Santiago | 2026-09-05T12:00 | 2026-09-06T04:00 2026-09-07T03:00
          # The clocks go back from 03:00 to 02:00, at 01:00 UTC.
          30 2 * * *         | Europe/Paris | 2026-10-24T12:00 | 2026-10-25T00:30 2026-10-26T01:30
          30 2 * * *         | Europe/Paris | 2026-10-25T01:10 | 2026-10-26T01:30
          */30 * * * *       | Europe/Paris | 2026-10-25T00:00 | 2026-10-25T00:30 2026-10-25T01:00 2026-10-25T01:30 2026-10-25T02:00
          """)
  void firesAt(String text, String zone, String after, String times) {
    Schedule schedule = Schedule.parse(text, ZoneId.of(zone), null);
    Instant last = Instant.parse(after + ":00.002Z");
    for (String time : times.split(" ", -1)) {
      last = schedule.next(last);
      assertThat(last).isEqualTo(time + ":00Z");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          every 0m      | needs an interval from 1s to 366d
          every tuesday | needs an interval from 1s to 366d
          every 999999d | needs an interval from 1s to 366d
          hourly        | write five fields
          0 0 * * * *   | write five fields
          61 * * * *    | 61
          */0 * * * *   | is no schedule
          a b c d e     | is no schedule
          1- * * * *    | is no schedule
          , * * * *     | is no schedule
          / * * * *     | is no schedule
          0 0 30 2 *    | never comes
          """)
  void refuses(String text, String message) {
    assertThatThrownBy(() -> Schedule.parse(text, UTC, null))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(message);
  }
}
