package dev.headwater.template.python;

import dev.headwater.value.Decimal;
import dev.headwater.value.Python;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells numbers apart and converts them. As in Python, a boolean is an integer. */
public final class Numbers {
  private static final Pattern FLOAT = Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d++)?");
  private static final Pattern PLAIN_DECIMAL = Pattern.compile("-?[1-9]\\d{0,14}\\.\\d{1,40}");
  private static final Pattern STRAY_UNDERSCORE = Pattern.compile("(?<!\\d)_|_(?!\\d)");

  private Numbers() {}

  public static boolean isNumber(@Nullable Object value) {
    return value instanceof Number || value instanceof Boolean;
  }

  public static boolean isFloat(@Nullable Object value) {
    return value instanceof Double || value instanceof Decimal;
  }

  public static boolean isInteger(@Nullable Object value) {
    return isNumber(value) && !isFloat(value);
  }

  public static double toDouble(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    } else if (value instanceof BigInteger integer && Double.isInfinite(integer.doubleValue())) {
      throw PythonError.of("an integer is too large for a float");
    } else if (value instanceof Number number) {
      return number.doubleValue();
    }
    throw PythonError.expected("a number", Undefined.refuse(value));
  }

  /** Cuts off any fraction. */
  public static BigInteger toInteger(@Nullable Object value) {
    if (value instanceof BigInteger integer) {
      return integer;
    } else if (value instanceof Long integer) {
      return BigInteger.valueOf(integer);
    }
    return written(value).toBigInteger();
  }

  /** A number by its own digits, where the nearest float may lie in the next second or integer. */
  public static BigDecimal written(@Nullable Object value) {
    return value instanceof Decimal decimal && PLAIN_DECIMAL.matcher(decimal.toString()).matches()
        ? decimal.exact()
        : exact(value);
  }

  /** Text such as {@code 1.5} as a number that keeps its digits, and anything else as it is. */
  public static @Nullable Object keepingDigits(@Nullable Object value) {
    return value instanceof String text && PLAIN_DECIMAL.matcher(text).matches()
        ? new Decimal(text)
        : value;
  }

  public static BigDecimal exact(@Nullable Object value) {
    if (value instanceof BigInteger || value instanceof Long) {
      return new BigDecimal(toInteger(value));
    }
    double number = toDouble(value);
    if (!Double.isFinite(number)) {
      throw PythonError.of("expected a finite number, but got " + Python.repr(number));
    }
    return new BigDecimal(number);
  }

  /** The integer as the value model holds it. */
  public static Object narrow(BigInteger integer) {
    Limits.checkBits(integer.bitLength());
    return Values.integer(integer);
  }

  /** An index or count. One that is larger than any sequence is clamped. */
  public static int index(@Nullable Object value) {
    if (!isInteger(value)) {
      throw PythonError.expected("int", value);
    }
    double number = value instanceof Number integer ? integer.doubleValue() : toDouble(value);
    return (int) Math.max(-Integer.MAX_VALUE, number);
  }

  /** Python's {@code int(text, base)}, or null. Base 0 takes the base from the prefix. */
  public static @Nullable Object parseInteger(String text, int base) {
    String signed = Texts.strip(text).toLowerCase(Locale.ROOT);
    String digits = withoutSign(signed);
    int prefixed =
        digits.startsWith("0x")
            ? 16
            : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 0;
    int radix = base != 0 ? base : prefixed != 0 ? prefixed : 10;
    if (prefixed != 0 && prefixed == radix) {
      digits = digits.substring(digits.startsWith("_", 2) ? 3 : 2);
    }
    if (digits.isEmpty()
        || digits.length() > Limits.INTEGER_DIGITS
        || digits.startsWith("_")
        || digits.endsWith("_")
        || digits.contains("__")) {
      return null;
    }
    digits = digits.replace("_", "");
    for (int i = 0; i < digits.length(); i++) {
      if (Character.digit(digits.charAt(i), radix) < 0) {
        return null;
      }
    }
    BigInteger magnitude = new BigInteger(digits, radix);
    if (base == 0 && prefixed == 0 && digits.startsWith("0") && magnitude.signum() != 0) {
      return null;
    }
    return narrow(signed.startsWith("-") ? magnitude.negate() : magnitude);
  }

  /** Python's {@code float(text)}, or null. */
  public static @Nullable Double parseFloat(String text) {
    String signed = Texts.strip(text).toLowerCase(Locale.ROOT);
    String digits = withoutSign(signed);
    if (digits.indexOf('_') >= 0 && !STRAY_UNDERSCORE.matcher(digits).find()) {
      digits = digits.replace("_", "");
    }
    double sign = signed.startsWith("-") ? -1 : 1;
    if (FLOAT.matcher(digits).matches()) {
      return sign * Double.parseDouble(digits);
    } else if (digits.equals("inf") || digits.equals("infinity")) {
      return sign * Double.POSITIVE_INFINITY;
    }
    return digits.equals("nan") ? Double.valueOf(Double.NaN) : null;
  }

  private static String withoutSign(String text) {
    return text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
  }
}
