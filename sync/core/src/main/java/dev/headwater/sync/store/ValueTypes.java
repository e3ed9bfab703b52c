package dev.headwater.sync.store;

import static dev.headwater.sync.catalog.FieldType.ANY;
import static dev.headwater.sync.catalog.FieldType.ARRAY;
import static dev.headwater.sync.catalog.FieldType.BIG_INTEGER;
import static dev.headwater.sync.catalog.FieldType.BIG_NUMBER;
import static dev.headwater.sync.catalog.FieldType.BOOLEAN;
import static dev.headwater.sync.catalog.FieldType.DATE;
import static dev.headwater.sync.catalog.FieldType.DOUBLE;
import static dev.headwater.sync.catalog.FieldType.INTEGER;
import static dev.headwater.sync.catalog.FieldType.NUMBER;
import static dev.headwater.sync.catalog.FieldType.OBJECT;
import static dev.headwater.sync.catalog.FieldType.STRING;
import static dev.headwater.sync.catalog.FieldType.TIMESTAMP_WITHOUT_TIMEZONE;
import static dev.headwater.sync.catalog.FieldType.TIMESTAMP_WITH_TIMEZONE;

import dev.headwater.sync.catalog.FieldType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.YearMonth;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The types that hold a value with nothing lost, in every database. A column can have any type that
 * holds all its values, so the order in which they arrive does not matter.
 */
final class ValueTypes {
  /** From the narrowest to the widest. */
  static final List<FieldType> PREFERRED =
      List.of(
          BOOLEAN,
          INTEGER,
          BIG_INTEGER,
          NUMBER,
          BIG_NUMBER,
          DOUBLE,
          DATE,
          TIMESTAMP_WITH_TIMEZONE,
          TIMESTAMP_WITHOUT_TIMEZONE,
          STRING,
          OBJECT,
          ARRAY,
          ANY);

  static final Set<FieldType> OF_OBJECT = EnumSet.of(OBJECT, ANY);

  private static final Set<FieldType> OF_ARRAY = EnumSet.of(ARRAY, ANY);
  private static final Set<FieldType> OF_BOOLEAN = EnumSet.of(BOOLEAN, STRING, ANY);
  private static final Set<FieldType> OF_TEXT = EnumSet.of(STRING, ANY);
  private static final Set<FieldType> OF_DATE =
      EnumSet.of(DATE, TIMESTAMP_WITHOUT_TIMEZONE, STRING, ANY);
  private static final Set<FieldType> OF_LOCAL_TIME =
      EnumSet.of(TIMESTAMP_WITHOUT_TIMEZONE, STRING, ANY);
  private static final Set<FieldType> OF_INSTANT = EnumSet.of(TIMESTAMP_WITH_TIMEZONE, STRING, ANY);
  private static final Set<FieldType> OF_SMALL_INTEGER =
      EnumSet.of(INTEGER, BIG_INTEGER, NUMBER, BIG_NUMBER, DOUBLE, STRING, ANY);

  // No leap second, no digit past the microsecond, and no offset that a database refuses.
  private static final Pattern TIME =
      Pattern.compile(
          "(?!0000)([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})"
              + "([T ](?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:[.][0-9]{1,6}0{0,3})?"
              + "(Z|[+-](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?)?)?");
  private static final long MAX_EXACT_DOUBLE = 1L << 53;
  private static final int DECIMAL_DIGITS = 38;

  private ValueTypes() {}

  /**
   * The value is one of JSON, and not null.
   *
   * @param roundsToDouble whether the user has chosen the nearest double for a fraction
   */
  static Set<FieldType> holding(Object value, boolean roundsToDouble) {
    if (value instanceof String text) {
      return ofText(text);
    } else if (value instanceof Long whole
        && -MAX_EXACT_DOUBLE <= whole
        && whole <= MAX_EXACT_DOUBLE) {
      return OF_SMALL_INTEGER;
    } else if (value instanceof Number number) {
      return ofNumber(number, roundsToDouble);
    } else if (value instanceof Boolean) {
      return OF_BOOLEAN;
    }
    return value instanceof Map ? OF_OBJECT : OF_ARRAY;
  }

  private static Set<FieldType> ofText(String text) {
    if (text.length() < 10 || text.charAt(4) != '-') {
      return OF_TEXT;
    }
    Matcher time = TIME.matcher(text);
    if (!time.matches()
        || !YearMonth.of(Integer.parseInt(time.group(1)), Integer.parseInt(time.group(2)))
            .isValidDay(Integer.parseInt(time.group(3)))) {
      return OF_TEXT;
    } else if (time.group(4) == null) {
      return OF_DATE;
    }
    return time.group(5) == null ? OF_LOCAL_TIME : OF_INSTANT;
  }

  private static Set<FieldType> ofNumber(Number number, boolean roundsToDouble) {
    BigDecimal exact;
    try {
      exact = new BigDecimal(number.toString()).stripTrailingZeros();
    } catch (NumberFormatException | ArithmeticException beyondAnyType) {
      return OF_TEXT;
    }
    boolean isWhole = number instanceof Long || number instanceof BigInteger;
    long digits = (long) exact.precision() - exact.scale();
    Set<FieldType> types = EnumSet.of(STRING, ANY);
    if (number instanceof Long) {
      types.add(INTEGER);
    }
    if (isWhole && digits <= DECIMAL_DIGITS) {
      types.add(BIG_INTEGER);
    }
    if (exact.scale() <= 9 && digits <= DECIMAL_DIGITS - 9) {
      types.add(NUMBER);
    }
    if (exact.scale() <= 18 && digits <= DECIMAL_DIGITS - 18) {
      types.add(BIG_NUMBER);
    }
    if (!isWhole && fitsDouble(exact, roundsToDouble)) {
      types.add(DOUBLE);
    }
    return types;
  }

  /** Unless it may be rounded, the double must give the same digits back. */
  private static boolean fitsDouble(BigDecimal exact, boolean mayRound) {
    double nearest = exact.doubleValue();
    if (Double.isInfinite(nearest) || Math.abs(nearest) < Double.MIN_NORMAL) {
      return exact.signum() == 0;
    }
    return mayRound
        || exact.precision() <= 15
        || (exact.precision() <= 17
            && new BigDecimal(nearest).round(new MathContext(exact.precision())).compareTo(exact)
                == 0);
  }
}
