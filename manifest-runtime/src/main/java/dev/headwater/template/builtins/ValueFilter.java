package dev.headwater.template.builtins;

import dev.headwater.http.Urls;
import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Dicts;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.FormatSpec;
import dev.headwater.template.python.Limits;
import dev.headwater.template.python.Numbers;
import dev.headwater.template.python.Operator;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.TimeDelta;
import dev.headwater.template.python.Undefined;
import dev.headwater.template.python.View;
import dev.headwater.value.Python;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Jinja's filters for numbers, dicts and values of any type. */
enum ValueFilter implements Builtin {
  DEFAULT("default_value? boolean?"),
  INT("default? base?"),
  FLOAT("default?"),
  ABS(""),
  ROUND("precision? method?"),
  FILESIZEFORMAT("binary?"),
  TOJSON("indent?"),
  PPRINT(""),
  URLENCODE(""),
  ATTR("name"),
  ITEMS(""),
  DICTSORT("case_sensitive? by? reverse?"),
  XMLATTR("autospace?");

  /** Rounding a double at more places than this changes nothing. */
  private static final int MAX_PLACES = 400;

  private final String parameters;

  ValueFilter(String parameters) {
    this.parameters = parameters;
  }

  @Override
  public String parameters() {
    return parameters;
  }

  @Override
  public @Nullable Object apply(
      @Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    return switch (this) {
      case DEFAULT ->
          subject instanceof Undefined || (arguments.flag(1) && !Python.truthy(subject))
              ? arguments.get(0, "")
              : subject;
      case INT -> toInteger(subject, arguments);
      case FLOAT -> {
        Double number = toFloat(subject);
        yield number == null ? arguments.get(0, 0.0) : number;
      }
      case ABS -> absolute(subject);
      case ROUND ->
          round(
              subject,
              Math.max(-MAX_PLACES, Math.min(MAX_PLACES, arguments.integer(0, 0))),
              arguments.text(1, "common"));
      case FILESIZEFORMAT -> fileSize(subject, arguments.flag(0));
      case TOJSON -> JsonText.sortedAndHtmlSafe(subject, arguments.get(0));
      case PPRINT -> Texts.repr(JsonText.withSortedKeys(subject));
      case URLENCODE -> urlEncode(subject);
      case ATTR -> Members.attributeOnly(subject, arguments.text(0));
      case ITEMS ->
          View.generator(
              subject instanceof Undefined
                  ? List.of()
                  : Dicts.items(Dicts.require(subject, "a dict")));
      case DICTSORT ->
          new SortKey(sortsByValue(arguments.text(1, "key")) ? 1L : 0L, arguments.flag(0), null)
              .sort(Dicts.items(Dicts.require(subject, "a dict")), arguments.flag(2));
      case XMLATTR ->
          Html.attributes(Dicts.require(subject, "a dict"), Python.truthy(arguments.get(0, true)));
    };
  }

  /** Text is encoded for a path; a dict or pairs become a query. */
  private static String urlEncode(@Nullable Object value) {
    if (value instanceof String || !Sequences.isIterable(value)) {
      return Urls.encode(Texts.str(value)).replace("+", "%20").replace("%2F", "/");
    }
    Limits.checkWalkable(value);
    StringJoiner query = new StringJoiner("&");
    for (Object item : value instanceof Map<?, ?> map ? Dicts.items(map) : Sequences.items(value)) {
      List<?> pair = Sequences.unpack(item, 2);
      query.add(Urls.encode(Texts.str(pair.get(0))) + "=" + Urls.encode(Texts.str(pair.get(1))));
    }
    return query.toString();
  }

  private static boolean sortsByValue(String by) {
    if (!by.equals("key") && !by.equals("value")) {
      throw PythonError.of("dictsort sorts by \"key\" or by \"value\"");
    }
    return by.equals("value");
  }

  private static @Nullable Double toFloat(@Nullable Object value) {
    if (Undefined.refuse(value) instanceof String text) {
      return Numbers.parseFloat(text);
    }
    return Numbers.isNumber(value) ? Double.valueOf(Numbers.toDouble(value)) : null;
  }

  private static @Nullable Object toInteger(@Nullable Object value, Arguments arguments) {
    if (Numbers.isInteger(value)) {
      return Numbers.narrow(Numbers.toInteger(value));
    }
    Object integer =
        value instanceof String text ? Numbers.parseInteger(text, arguments.integer(1, 10)) : null;
    if (integer != null) {
      return integer;
    }
    Double number = toFloat(value);
    if (number == null || !Double.isFinite(number)) {
      return arguments.get(0, 0L);
    }
    return Numbers.narrow(
        Numbers.toInteger(Numbers.keepingDigits(value) instanceof Number digits ? digits : number));
  }

  private static Object absolute(@Nullable Object value) {
    if (value instanceof TimeDelta delta) {
      return delta.microseconds() < 0 ? delta.negated() : delta;
    } else if (!Numbers.isNumber(value)) {
      throw PythonError.expected("a number", value);
    }
    return Numbers.isFloat(value)
        ? (Object) Math.abs(Numbers.toDouble(value))
        : Numbers.narrow(Numbers.toInteger(value).abs());
  }

  private static Object round(@Nullable Object value, int places, String method) {
    if (method.equals("ceil") || method.equals("floor")) {
      Object scale = Operator.POWER.apply(10L, (long) places);
      BigDecimal scaled = Numbers.exact(Operator.MULTIPLY.apply(value, scale));
      return Operator.DIVIDE.apply(
          scaled
              .setScale(0, method.equals("ceil") ? RoundingMode.CEILING : RoundingMode.FLOOR)
              .toBigInteger(),
          scale);
    } else if (!method.equals("common")) {
      throw PythonError.of("round takes the method \"common\", \"ceil\" or \"floor\"");
    } else if (!Numbers.isNumber(value)) {
      throw PythonError.expected("a number", value);
    } else if (Numbers.isInteger(value)) {
      return Numbers.narrow(
          Numbers.exact(value).setScale(places, RoundingMode.HALF_EVEN).toBigInteger());
    }
    double number = Numbers.toDouble(value);
    return Double.isFinite(number)
        ? Math.copySign(
            Numbers.exact(number).setScale(places, RoundingMode.HALF_EVEN).doubleValue(), number)
        : number;
  }

  private static String fileSize(@Nullable Object value, boolean binary) {
    double bytes = Numbers.toDouble(Objects.requireNonNullElse((Object) toFloat(value), ""));
    double base = binary ? 1024 : 1000;
    if (bytes < base) {
      return bytes == 1 ? "1 Byte" : Numbers.toInteger(bytes) + " Bytes";
    }
    String prefixes = binary ? "KMGTPEZY" : "kMGTPEZY";
    int power = 1;
    while (power < prefixes.length() && bytes >= Math.pow(base, power + 1)) {
      power++;
    }
    return FormatSpec.format(bytes / Math.pow(base, power), ".1f")
        + " "
        + prefixes.charAt(power - 1)
        + (binary ? "iB" : "B");
  }
}
