package dev.headwater.template.python;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code format % values}. */
final class PercentFormat {
  private static final Pattern CONVERSION =
      Pattern.compile(
          "(?s)%(?:\\((?<key>[^)]*)\\))?(?<flags>[-+ #0]*)(?<width>\\*|\\d{1,9})?(?:\\.(?<precision>\\*|\\d{0,9}))?[hlL]?(?<type>.?)");

  private final @Nullable Object operand;
  private final List<?> values;
  private int used;

  PercentFormat(@Nullable Object operand) {
    this.operand = operand;
    this.values = operand instanceof Tuple tuple ? tuple : Collections.singletonList(operand);
  }

  String fill(String format) {
    StringBuilder out = new StringBuilder();
    Matcher conversion = CONVERSION.matcher(format);
    int position = 0;
    while (conversion.find()) {
      out.append(format, position, conversion.start());
      out.append(conversion.group().equals("%%") ? "%" : convert(conversion));
      Limits.checkCharacters(out.length());
      position = conversion.end();
    }
    // Python lets anything that could be indexed by name go unused.
    boolean indexable =
        operand instanceof Map
            || operand instanceof Undefined
            || (operand instanceof List && !(operand instanceof Tuple));
    if (used < values.size() && !indexable) {
      throw PythonError.type("the format has fewer places than there are values");
    }
    return out.append(format, position, format.length()).toString();
  }

  private String convert(Matcher conversion) {
    if (conversion.group("type").isEmpty()) {
      throw PythonError.of("the format ends inside a % conversion");
    }
    FormatSpec spec = spec(conversion);
    Object value = conversion.group("key") == null ? next() : named(conversion.group("key"));
    return switch (spec.type()) {
      case 's' -> spec.text(Texts.str(value));
      case 'r' -> spec.text(Texts.repr(value));
      case 'a' -> spec.text(Texts.ascii(value));
      case 'd', 'i', 'u' -> spec.integer(Numbers.toInteger(value), spec.precision());
      case 'e', 'E', 'f', 'F', 'g', 'G' -> spec.real(Numbers.toDouble(value));
      case 'c', 'o', 'x', 'X' -> {
        if (spec.type() == 'c' && value instanceof String text && Texts.length(text) == 1) {
          yield spec.text(text);
        } else if (!Numbers.isInteger(value)) {
          throw PythonError.expected("int", value);
        }
        yield spec.integer(Numbers.toInteger(value), spec.precision());
      }
      default -> throw PythonError.of("%" + spec.type() + " is not a conversion");
    };
  }

  private FormatSpec spec(Matcher conversion) {
    String flags = conversion.group("flags");
    char type = conversion.group("type").charAt(0);
    int width = amount(conversion.group("width"));
    String precision = conversion.group("precision");
    boolean left = flags.contains("-") || width < 0;
    boolean zeros = flags.contains("0") && !left && "srac".indexOf(type) < 0;
    return new FormatSpec(
        zeros ? "0" : " ",
        left ? '<' : zeros ? '=' : '>',
        flags.contains("+") ? '+' : flags.contains(" ") ? ' ' : '-',
        flags.contains("#"),
        Math.abs(width),
        FormatSpec.UNSET,
        precision == null ? FormatSpec.NO_PRECISION : Math.max(0, amount(precision)),
        type);
  }

  private int amount(@Nullable String written) {
    if (written == null || written.isEmpty()) {
      return 0;
    }
    return written.equals("*") ? Numbers.index(next()) : Integer.parseInt(written);
  }

  private @Nullable Object next() {
    if (used == values.size()) {
      throw PythonError.type("the format has more places than there are values");
    }
    return values.get(used++);
  }

  private @Nullable Object named(String key) {
    Map<?, ?> map = Dicts.require(operand, "a dict");
    if (!Dicts.contains(map, key)) {
      throw PythonError.of("the dict has no key \"" + key + "\"");
    }
    return map.get(key);
  }
}
