package dev.headwater.template.python;

import dev.headwater.time.Strftime;
import dev.headwater.value.Python;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's format mini-language, as in {@code >10,.2f}. The {@code %} operator shares it. */
public record FormatSpec(
    String fill,
    char align,
    char sign,
    boolean alternate,
    int width,
    char grouping,
    int precision,
    char type) {
  static final char UNSET = 0;
  static final int NO_PRECISION = -1;
  private static final int MAX_PRECISION = 10_000;
  private static final Pattern SPEC =
      Pattern.compile(
          "(?s)(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\\d{1,9})?([,_])?(?:\\.(\\d{1,9}))?([a-zA-Z%])?");

  /** Python's {@code format(value, spec)}. */
  public static String format(@Nullable Object value, String spec) {
    if (spec.isEmpty()) {
      return Texts.str(value);
    } else if (value instanceof DateTime datetime) {
      return Strftime.of(spec).format(datetime.local(), datetime.offset());
    } else if (value instanceof CalendarDate date) {
      return format(date.atMidnight(), spec);
    } else if (value instanceof TimeOfDay time) {
      return format(time.onDefaultDate(), spec);
    } else if (!(value instanceof String) && !Numbers.isNumber(value)) {
      throw PythonError.type("a " + Python.typeName(value) + " takes no format");
    }
    FormatSpec parsed = parse(spec, value instanceof String);
    String types =
        value instanceof String ? "s" : Numbers.isFloat(value) ? "eEfFgGn%" : "bcdoxXneEfFgG%";
    if (parsed.type != UNSET && types.indexOf(parsed.type) < 0) {
      throw PythonError.of(
          "the format \"" + spec + "\" does not apply to " + Python.typeName(value));
    } else if (value instanceof String text) {
      return parsed.text(text);
    }
    return Numbers.isFloat(value) || "eEfFgG%".indexOf(parsed.type) >= 0
        ? parsed.real(Numbers.toDouble(value))
        : parsed.integer(Numbers.toInteger(value), 0);
  }

  private static FormatSpec parse(String spec, boolean forText) {
    Matcher parts = SPEC.matcher(spec);
    if (!parts.matches()) {
      throw PythonError.of("\"" + spec + "\" is not a format");
    }
    boolean zeros = parts.group(5) != null;
    return new FormatSpec(
        Objects.requireNonNullElse(parts.group(1), zeros ? "0" : " "),
        character(parts.group(2), forText ? '<' : zeros ? '=' : '>'),
        character(parts.group(3), '-'),
        parts.group(4) != null,
        parts.group(6) == null ? 0 : Integer.parseInt(parts.group(6)),
        character(parts.group(7), UNSET),
        parts.group(8) == null ? NO_PRECISION : Integer.parseInt(parts.group(8)),
        character(parts.group(9), UNSET));
  }

  private static char character(@Nullable String group, char fallback) {
    return group == null ? fallback : group.charAt(0);
  }

  String text(String text) {
    boolean cut = precision != NO_PRECISION && precision < Texts.length(text);
    return pad("", cut ? Texts.substring(text, 0, precision) : text);
  }

  String integer(BigInteger value, int leastDigits) {
    if (type == 'c') {
      if (value.bitLength() > 21 || !Character.isValidCodePoint(value.intValue())) {
        throw PythonError.of("no character has the code " + value);
      }
      return pad("", Character.toString(value.intValue()));
    }
    int radix = type == 'b' ? 2 : type == 'o' ? 8 : type == 'x' || type == 'X' ? 16 : 10;
    String digits = value.abs().toString(radix);
    digits = Texts.repeat("0", (long) leastDigits - digits.length()) + digits;
    String prefix = signOf(value.signum() < 0) + (alternate && radix != 10 ? "0" + type : "");
    return pad(prefix, inCase(grouped(digits, radix == 10 ? 3 : 4, prefix.length())));
  }

  String real(double value) {
    if (precision > MAX_PRECISION) {
      throw PythonError.of("a format asks for more than " + MAX_PRECISION + " decimals");
    }
    double magnitude = Math.abs(type == '%' ? value * 100 : value);
    String prefix = signOf(Double.compare(value, 0) < 0);
    String suffix = type == '%' ? "%" : "";
    if (!Double.isFinite(magnitude)) {
      return pad(prefix, inCase(Python.repr(magnitude)) + suffix);
    }
    String digits = digits(magnitude) + suffix;
    String rest = Texts.stripStart(digits, "0123456789");
    String whole = digits.substring(0, digits.length() - rest.length());
    if (alternate && !rest.startsWith(".")) {
      rest = "." + rest;
    }
    return pad(prefix, inCase(grouped(whole, 3, prefix.length() + rest.length()) + rest));
  }

  private String digits(double magnitude) {
    BigDecimal exact = new BigDecimal(magnitude);
    int decimals = precision == NO_PRECISION ? 6 : precision;
    return switch (type) {
      case 'f', 'F', '%' -> exact.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
      case 'e', 'E' -> scientific(significant(exact, decimals + 1), decimals, false);
      default ->
          type == UNSET && precision == NO_PRECISION
              ? Python.repr(magnitude)
              : general(exact, Math.max(1, decimals));
    };
  }

  private String general(BigDecimal exact, int digits) {
    BigDecimal rounded = significant(exact, digits);
    int exponent = exponent(rounded);
    if (exponent < -4 || exponent >= (type == UNSET ? digits - 1 : digits)) {
      return scientific(rounded, digits - 1, !alternate);
    }
    String fixed =
        (alternate
                ? rounded.setScale(digits - 1 - exponent, RoundingMode.HALF_EVEN)
                : rounded.stripTrailingZeros())
            .toPlainString();
    return type == UNSET && !fixed.contains(".") ? fixed + ".0" : fixed;
  }

  private static BigDecimal significant(BigDecimal exact, int digits) {
    return exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static int exponent(BigDecimal number) {
    return number.precision() - number.scale() - 1;
  }

  private static String scientific(BigDecimal rounded, int decimals, boolean dropZeros) {
    int exponent = exponent(rounded);
    BigDecimal mantissa =
        rounded.movePointLeft(exponent).setScale(decimals, RoundingMode.HALF_EVEN);
    return (dropZeros ? mantissa.stripTrailingZeros() : mantissa).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  /** Padding with zeros is grouped too, so it is added here. */
  private String grouped(String digits, int groupSize, int otherCharacters) {
    if (grouping == UNSET) {
      return digits;
    }
    int wanted = align == '=' && fill.equals("0") ? width - otherCharacters : 0;
    Limits.checkCharacters(wanted);
    StringBuilder reversed = new StringBuilder();
    for (int i = 0; i < digits.length() || reversed.length() < wanted; i++) {
      if (i > 0 && i % groupSize == 0) {
        reversed.append(grouping);
      }
      reversed.append(i < digits.length() ? digits.charAt(digits.length() - 1 - i) : '0');
    }
    return reversed.reverse().toString();
  }

  private String signOf(boolean negative) {
    return negative ? "-" : sign == '-' ? "" : String.valueOf(sign);
  }

  private String inCase(String digits) {
    return Character.isUpperCase(type) ? digits.toUpperCase(Locale.ROOT) : digits;
  }

  private String pad(String prefix, String body) {
    long missing = (long) width - prefix.length() - Texts.length(body);
    return switch (align) {
      case '<' -> prefix + body + Texts.repeat(fill, missing);
      case '=' -> prefix + Texts.repeat(fill, missing) + body;
      case '^' ->
          Texts.repeat(fill, missing / 2)
              + prefix
              + body
              + Texts.repeat(fill, missing - missing / 2);
      default -> Texts.repeat(fill, missing) + prefix + body;
    };
  }
}
