package dev.headwater.document;

import dev.headwater.value.Decimal;
import dev.headwater.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Types plain YAML 1.1 scalars as PyYAML does, which SnakeYAML does not quite: there {@code 1e3} is
 * text. Dates stay text, since the value model has none.
 */
final class YamlScalars {
  private static final Pattern INTEGER =
      Pattern.compile(
          "[-+]?(0b_*[01][01_]*|0[0-7_]*|0x_*[0-9a-fA-F][0-9a-fA-F_]*|[1-9][0-9_]*(:[0-5]?[0-9]){0,9})");
  private static final Pattern FLOAT =
      Pattern.compile(
          "([-+]?[0-9][0-9_]*\\.[0-9_]*|\\.[0-9][0-9_]*)([eE][-+][0-9]{1,9})?"
              + "|[-+]?[0-9][0-9_]*(:[0-5]?[0-9]){1,9}\\.[0-9_]*");
  private static final Pattern JSON_DECIMAL = Pattern.compile("-?(0|[1-9][0-9]*)\\.[0-9]+");
  private static final int MAX_NUMBER_LENGTH = 1000;

  private YamlScalars() {}

  static @Nullable Object type(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> null;
      case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON" -> true;
      case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF" -> false;
      case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Double.POSITIVE_INFINITY;
      case "-.inf", "-.Inf", "-.INF" -> Double.NEGATIVE_INFINITY;
      case ".nan", ".NaN", ".NAN" -> Double.NaN;
      default -> mayBeNumber(text) ? numberOr(text) : text;
    };
  }

  private static boolean mayBeNumber(String text) {
    return text.charAt(0) >= '+' && text.charAt(0) <= '9' && text.length() <= MAX_NUMBER_LENGTH;
  }

  private static Object numberOr(String text) {
    boolean integer = INTEGER.matcher(text).matches();
    if (!integer && !FLOAT.matcher(text).matches()) {
      return text;
    }
    if (JSON_DECIMAL.matcher(text).matches()) {
      return new Decimal(text);
    }
    String unsigned = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
    BigDecimal size = magnitude(unsigned.replace("_", ""), integer);
    BigDecimal number = text.startsWith("-") ? size.negate() : size;
    return integer ? Values.integer(number.toBigIntegerExact()) : (Object) number.doubleValue();
  }

  private static BigDecimal magnitude(String digits, boolean integer) {
    if (digits.startsWith("0b") || digits.startsWith("0x")) {
      return new BigDecimal(new BigInteger(digits.substring(2), digits.charAt(1) == 'b' ? 2 : 16));
    }
    if (integer && digits.startsWith("0")) {
      return new BigDecimal(new BigInteger(digits, 8));
    }
    BigDecimal total = BigDecimal.ZERO;
    for (String sixtieths : digits.split(":", -1)) {
      BigDecimal part = new BigDecimal(sixtieths);
      total = total.signum() == 0 ? part : total.multiply(BigDecimal.valueOf(60)).add(part);
    }
    return total;
  }
}
