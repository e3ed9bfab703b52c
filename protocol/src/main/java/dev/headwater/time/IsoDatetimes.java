package dev.headwater.time;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads ISO 8601 dates and datetimes: calendar, week and ordinal, basic and extended. */
public final class IsoDatetimes {
  private static final Pattern DATETIME =
      Pattern.compile(
          """
          (?<year>\\d{4})
          (?: -(?<onlyMonth>\\d\\d)
            | (?<dash>-?)
              (?> (?<month>\\d\\d) \\k<dash> (?<day>\\d\\d)
                | W(?<week>\\d\\d) (?: \\k<dash> (?<weekday>\\d) )?
                | (?<ordinal>\\d{3}) )
              (?: . (?<hour>\\d\\d)
                  (?: (?<colon>:?) (?<minute>\\d\\d)
                      (?: \\k<colon> (?<second>\\d\\d) (?: [.,] (?<fraction>\\d+) )? )? )?
                  (?: [Zz] | (?<offset> [+-]\\d\\d (?: :?\\d\\d )? ) )? )?
          )?
          """,
          Pattern.COMMENTS);

  private IsoDatetimes() {}

  /** Text without an offset is read as UTC. */
  public static OffsetDateTime parse(String text) {
    Matcher parts = DATETIME.matcher(text);
    String refusal = "\"" + text + "\" is not an ISO 8601 date or datetime";
    if (!parts.matches()) {
      throw new DateTimeException(refusal);
    }
    try {
      String offset = parts.group("offset");
      return time(date(parts), parts)
          .atOffset(offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
    } catch (DateTimeException outOfRange) {
      throw new DateTimeException(refusal + ": a field is out of range", outOfRange);
    }
  }

  private static LocalDate date(Matcher parts) {
    int year = Integer.parseInt(parts.group("year"));
    int week = number(parts.group("week"), 1);
    int weekday = number(parts.group("weekday"), 1);
    if (year == 0 || week < 1 || week > 53 || weekday < 1 || weekday > 7) {
      throw new DateTimeException("no such year, week or weekday");
    } else if (parts.group("week") != null) {
      return weekDate(year, week, weekday);
    } else if (parts.group("ordinal") != null) {
      return LocalDate.ofYearDay(year, Integer.parseInt(parts.group("ordinal")));
    }
    int month = number(parts.group("month"), number(parts.group("onlyMonth"), 1));
    return LocalDate.of(year, month, number(parts.group("day"), 1));
  }

  private static LocalDateTime time(LocalDate date, Matcher parts) {
    int hour = number(parts.group("hour"), 0);
    int minute = number(parts.group("minute"), 0);
    int second = number(parts.group("second"), 0);
    String fraction = parts.group("fraction");
    int microsecond = fraction == null ? 0 : Digits.read(fraction + "00000", 0, 6);
    if (hour == 24 && minute + second + microsecond == 0) {
      return date.plusDays(1).atStartOfDay();
    }
    return date.atTime(hour, minute, second, microsecond * 1_000);
  }

  /** Week 1 is the one that holds January 4th. */
  static LocalDate weekDate(int year, int week, int weekday) {
    LocalDate fourth = LocalDate.of(year, 1, 4);
    return fourth.plusDays(7L * (week - 1) + weekday - fourth.getDayOfWeek().getValue());
  }

  private static int number(@Nullable String digits, int absent) {
    return digits == null ? absent : Integer.parseInt(digits);
  }
}
