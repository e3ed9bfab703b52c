package dev.headwater.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Python makes of a value: its text, its truth and its equality. */
public final class Python {
  /** A Python object outside the value model, such as a template's tuple or datetime. */
  public interface Instance {
    String typeName();

    String repr();

    default String str() {
      return repr();
    }

    default boolean truthy() {
      return true;
    }
  }

  private Python() {}

  public static String str(@Nullable Object value) {
    if (value instanceof String text) {
      return text;
    }
    return value instanceof Instance instance ? instance.str() : repr(value);
  }

  public static String repr(@Nullable Object value) {
    if (value instanceof Long) {
      return value.toString();
    }
    StringBuilder text = new StringBuilder();
    appendRepr(text, value);
    return text.toString();
  }

  public static boolean truthy(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    } else if (value instanceof String text) {
      return !text.isEmpty();
    } else if (value instanceof Number number) {
      return number.doubleValue() != 0;
    } else if (value instanceof Instance instance) {
      return instance.truthy();
    } else if (value instanceof Map<?, ?> map) {
      return !map.isEmpty();
    } else if (value instanceof List<?> list) {
      return !list.isEmpty();
    }
    return value != null;
  }

  /** Python's {@code ==}, under which 1, 1.0 and True are equal. */
  public static boolean equal(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return left == null && right == null;
    } else if (left instanceof String) {
      return left.equals(right);
    } else if (isNumber(left) && isNumber(right)) {
      return equalNumbers(number(left), number(right));
    } else if (left instanceof List<?> first && right instanceof List<?> second) {
      return typeName(left).equals(typeName(right)) && equalLists(first, second);
    } else if (left instanceof Map<?, ?> first && right instanceof Map<?, ?> second) {
      return equalMaps(first, second);
    }
    return left.equals(right);
  }

  public static String typeName(@Nullable Object value) {
    if (value == null) {
      return "NoneType";
    } else if (value instanceof Instance instance) {
      return instance.typeName();
    } else if (value instanceof String) {
      return "str";
    } else if (value instanceof Boolean) {
      return "bool";
    } else if (value instanceof Number) {
      return isFloat(value) ? "float" : "int";
    } else if (value instanceof List) {
      return "list";
    }
    return value instanceof Map ? "dict" : "object";
  }

  private static boolean isNumber(Object value) {
    return value instanceof Number || value instanceof Boolean;
  }

  private static boolean isFloat(Object value) {
    return value instanceof Double || value instanceof Decimal;
  }

  private static Number number(Object value) {
    return value instanceof Boolean flag ? Long.valueOf(flag ? 1 : 0) : (Number) value;
  }

  private static boolean equalNumbers(Number left, Number right) {
    if (left instanceof Long && right instanceof Long) {
      return left.longValue() == right.longValue();
    } else if (left.doubleValue() != right.doubleValue()) {
      return false;
    } else if (isFloat(left) == isFloat(right)) {
      return isFloat(left) || exact(left).compareTo(exact(right)) == 0;
    }
    return Double.isFinite(left.doubleValue()) && exact(left).compareTo(exact(right)) == 0;
  }

  private static BigDecimal exact(Number number) {
    if (number instanceof BigInteger big) {
      return new BigDecimal(big);
    }
    return isFloat(number)
        ? new BigDecimal(number.doubleValue())
        : BigDecimal.valueOf(number.longValue());
  }

  private static boolean equalLists(List<?> left, List<?> right) {
    if (left.size() != right.size()) {
      return false;
    }
    for (int i = 0; i < left.size(); i++) {
      if (!equal(left.get(i), right.get(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean equalMaps(Map<?, ?> left, Map<?, ?> right) {
    if (left.size() != right.size()) {
      return false;
    }
    for (Map.Entry<?, ?> entry : left.entrySet()) {
      Object other = right.get(entry.getKey());
      if (!equal(entry.getValue(), other)
          || (other == null && !right.containsKey(entry.getKey()))) {
        return false;
      }
    }
    return true;
  }

  private static void appendRepr(StringBuilder out, @Nullable Object value) {
    if (value == null) {
      out.append("None");
    } else if (value instanceof String text) {
      appendQuoted(out, text);
    } else if (value instanceof Boolean flag) {
      out.append(flag ? "True" : "False");
    } else if (value instanceof Double number) {
      out.append(floatRepr(number));
    } else if (value instanceof Instance instance) {
      out.append(instance.repr());
    } else if (value instanceof List<?> list) {
      String separator = "";
      out.append('[');
      for (Object item : list) {
        appendRepr(out.append(separator), item);
        separator = ", ";
      }
      out.append(']');
    } else if (value instanceof Map<?, ?> map) {
      String separator = "";
      out.append('{');
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        appendRepr(out.append(separator), entry.getKey());
        appendRepr(out.append(": "), entry.getValue());
        separator = ", ";
      }
      out.append('}');
    } else {
      out.append(value);
    }
  }

  private static String floatRepr(double number) {
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf";
    }
    // Double.toString gives more digits than needed for some values before Java 19.
    String shortest = NumberOutput.toString(number, true);
    if (shortest.indexOf('E') < 0) {
      return shortest;
    }
    BigDecimal decimal = new BigDecimal(shortest).stripTrailingZeros();
    // Java prints at least two digits, where one may identify a subnormal number.
    BigDecimal oneDigit = decimal.round(new MathContext(1));
    if (oneDigit.doubleValue() == number) {
      decimal = oneDigit;
    }
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (exponent >= -4 && exponent < 16) {
      return decimal.toPlainString() + (decimal.scale() <= 0 ? ".0" : "");
    }
    return decimal.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  private static void appendQuoted(StringBuilder out, String text) {
    char quote = text.indexOf('\'') >= 0 && text.indexOf('"') < 0 ? '"' : '\'';
    out.append(quote);
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      i += Character.charCount(point);
      if (point == quote || point == '\\') {
        out.append('\\').append((char) point);
      } else if (isPrintable(point)) {
        out.appendCodePoint(point);
      } else if (point == '\n' || point == '\r' || point == '\t') {
        out.append(point == '\n' ? "\\n" : point == '\r' ? "\\r" : "\\t");
      } else {
        out.append(escape(point));
      }
    }
    out.append(quote);
  }

  /** The character as a backslash escape of its code. */
  public static String escape(int point) {
    return (point < 0x100 ? "\\x" : point < 0x10000 ? "\\u" : "\\U")
        + HexFormat.of().toHexDigits(point, point < 0x100 ? 2 : point < 0x10000 ? 4 : 8);
  }

  /** Whether {@code repr} shows the character as it is. */
  public static boolean isPrintable(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.PRIVATE_USE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.SPACE_SEPARATOR ->
          codePoint == ' ';
      default -> true;
    };
  }
}
