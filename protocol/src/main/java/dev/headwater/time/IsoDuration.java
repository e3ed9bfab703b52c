package dev.headwater.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An ISO 8601 duration: calendar years and months, whose length varies, and an exact rest. */
public record IsoDuration(int years, int months, Duration exact) {
  private static final Pattern DESIGNATED =
      Pattern.compile(
          "([+-])?P(?=.)(?:#Y)?(?:#M)?(?:#W)?(?:#D)?(?:T(?:#H)?(?:#M)?(?:#S)?)?\n?"
              .replace("#", "(\\d{1,30}(?:[.,]\\d{1,30})?)"));

  /** The form that looks like a datetime. Its empty group keeps the place of the weeks. */
  private static final Pattern ALTERNATIVE =
      Pattern.compile(
          "()P(\\d{4})-?(\\d\\d)-?()(\\d\\d)T(\\d\\d):?(\\d\\d):?(\\d\\d(?:[.,]\\d{1,30})?)");

  private static final long[] SECONDS_FROM_WEEKS_DOWN = {604_800, 86_400, 3_600, 60, 1};

  public static IsoDuration parse(String text) {
    Matcher parts = DESIGNATED.matcher(text);
    if (!parts.matches() && !parts.usePattern(ALTERNATIVE).matches()) {
      throw new DateTimeException(
          "\"" + text + "\" is not an ISO 8601 duration, such as P1D, P1M or PT0.5S");
    }
    BigDecimal seconds = BigDecimal.ZERO;
    for (int i = 0; i < SECONDS_FROM_WEEKS_DOWN.length; i++) {
      BigDecimal unit = BigDecimal.valueOf(SECONDS_FROM_WEEKS_DOWN[i]);
      seconds = seconds.add(amount(parts, 4 + i).multiply(unit));
    }
    try {
      long micros = seconds.movePointRight(6).setScale(0, RoundingMode.HALF_EVEN).longValueExact();
      IsoDuration duration =
          new IsoDuration(
              amount(parts, 2).intValueExact(),
              amount(parts, 3).intValueExact(),
              Duration.of(micros, ChronoUnit.MICROS));
      return "-".equals(parts.group(1)) ? duration.negated() : duration;
    } catch (ArithmeticException inexact) {
      throw new DateTimeException(
          "the duration \"" + text + "\" is too long, or has a fraction of a year or month",
          inexact);
    }
  }

  private static BigDecimal amount(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null || digits.isEmpty()
        ? BigDecimal.ZERO
        : new BigDecimal(digits.replace(',', '.'));
  }

  /** Months move first, stopping at the end of a shorter month; then the exact part moves. */
  public OffsetDateTime addTo(OffsetDateTime datetime) {
    return datetime.plusMonths(totalMonths()).plus(exact);
  }

  public OffsetDateTime subtractFrom(OffsetDateTime datetime) {
    return datetime.minusMonths(totalMonths()).minus(exact);
  }

  public long totalMonths() {
    return 12L * years + months;
  }

  public IsoDuration negated() {
    return new IsoDuration(-years, -months, exact.negated());
  }

  public boolean isZero() {
    return totalMonths() == 0 && exact.isZero();
  }
}
