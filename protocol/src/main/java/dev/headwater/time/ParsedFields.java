package dev.headwater.time;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The fields that {@link Strptime} read, and the datetime they add up to. */
final class ParsedFields {
  private static final int ABSENT = -1;

  private int year = 1900;
  private int month = 1;
  private int day = 1;
  private int hour;
  private int minute;
  private int second;
  private int microsecond;
  private int hourOfHalfDay = ABSENT;
  private boolean afternoon;
  private int dayOfYear = ABSENT;
  private int daysSinceMonday = ABSENT;
  private int week = ABSENT;
  private boolean weeksStartOnSunday;
  private int isoYear = ABSENT;
  private int isoWeek = ABSENT;
  private boolean hasOffset;
  private int offsetSeconds;

  void set(char directive, int value) {
    switch (directive) {
      case 'Y' -> year = value;
      case 'y' -> year = value + (value <= 68 ? 2000 : 1900);
      case 'm' -> month = value;
      case 'b', 'B' -> month = value + 1;
      case 'd' -> day = value;
      case 'H' -> hour = value;
      case 'I' -> hourOfHalfDay = value % 12;
      case 'p' -> afternoon = value == 1;
      case 'M' -> minute = value;
      case 'S' -> second = value;
      case 'f' -> microsecond = value;
      case 'j' -> dayOfYear = value;
      case 'a', 'A' -> daysSinceMonday = value;
      case 'u', 'w' -> daysSinceMonday = (value + 6) % 7;
      case 'G' -> isoYear = value;
      case 'V' -> isoWeek = value;
      case 'U', 'W' -> {
        week = value;
        weeksStartOnSunday = directive == 'U';
      }
      case 'z' -> {
        hasOffset = true;
        offsetSeconds = value;
      }
      default -> {}
    }
  }

  /** Null if there is no such datetime. */
  Strptime.@Nullable Reading resolve() {
    LocalDate date = date();
    if (date == null || date.getYear() < 1 || date.getYear() > 9999) {
      return null;
    }
    if (second > 59 || Math.abs(offsetSeconds) > ZoneOffset.MAX.getTotalSeconds()) {
      return null;
    }
    int hourOfDay = hourOfHalfDay == ABSENT ? hour : hourOfHalfDay + (afternoon ? 12 : 0);
    return new Strptime.Reading(
        date.atTime(hourOfDay, minute, second, microsecond * 1_000),
        hasOffset ? ZoneOffset.ofTotalSeconds(offsetSeconds) : null);
  }

  private @Nullable LocalDate date() {
    if (isoYear != ABSENT || isoWeek != ABSENT) {
      boolean complete = isoYear != ABSENT && isoWeek != ABSENT && daysSinceMonday != ABSENT;
      return complete ? IsoDatetimes.weekDate(isoYear, isoWeek, daysSinceMonday + 1) : null;
    } else if (dayOfYear != ABSENT) {
      return LocalDate.of(year, 1, 1).plusDays(dayOfYear - 1L);
    } else if (week != ABSENT && daysSinceMonday != ABSENT) {
      return dayOfWeekOfYear();
    }
    return day > Month.of(month).length(Year.isLeap(year)) ? null : LocalDate.of(year, month, day);
  }

  /** Week 1 starts on the year's first Sunday or Monday, and week 0 holds the days before it. */
  private LocalDate dayOfWeekOfYear() {
    LocalDate newYear = LocalDate.of(year, 1, 1);
    int shift = weeksStartOnSunday ? 1 : 0;
    int newYearInWeek = (newYear.getDayOfWeek().getValue() - 1 + shift) % 7;
    int weekStart = week == 0 ? -newYearInWeek : (7 - newYearInWeek) % 7 + 7 * (week - 1);
    return newYear.plusDays((long) weekStart + (daysSinceMonday + shift) % 7);
  }
}
