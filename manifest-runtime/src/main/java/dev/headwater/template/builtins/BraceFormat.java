package dev.headwater.template.builtins;

import dev.headwater.template.python.FormatSpec;
import dev.headwater.template.python.Limits;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Texts;
import dev.headwater.value.Python;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code str.format}. */
final class BraceFormat {
  private static final Pattern FIELD =
      Pattern.compile(
          "(?s)(?<name>[^.\\[!:]*+)(?<path>(?:\\.[^.\\[!:]++|\\[[^\\]]++])*+)(?:!(?<conversion>[rsa]))?(?::(?<spec>.*))?");
  private static final Pattern PATH_STEP = Pattern.compile("\\.([^.\\[]+)|\\[([^\\]]+)]");

  private final List<?> positional;
  private final Map<?, ?> named;
  private int nextPosition;

  BraceFormat(List<?> positional, Map<?, ?> named) {
    this.positional = positional;
    this.named = named;
  }

  String fill(String format) {
    StringBuilder out = new StringBuilder();
    int position = 0;
    while (position < format.length()) {
      char character = format.charAt(position);
      if (format.startsWith("{{", position) || format.startsWith("}}", position)) {
        out.append(character);
        position += 2;
      } else if (character == '{' || character == '}') {
        int close = closingBrace(format, position);
        out.append(field(format.substring(position + 1, close)));
        Limits.checkCharacters(out.length());
        position = close + 1;
      } else {
        out.append(character);
        position++;
      }
    }
    return out.toString();
  }

  private static int closingBrace(String format, int open) {
    int depth = 0;
    for (int i = open; i < format.length() && depth >= 0 && depth <= 2; i++) {
      depth += format.charAt(i) == '{' ? 1 : format.charAt(i) == '}' ? -1 : 0;
      if (depth == 0) {
        return i;
      }
    }
    throw PythonError.of("the format has a brace without a partner; double it to print it");
  }

  private String field(String field) {
    Matcher parts = FIELD.matcher(field);
    if (!parts.matches()) {
      throw PythonError.of("{" + field + "} is not a format field");
    }
    Object value = argument(parts.group("name"));
    for (Matcher step = PATH_STEP.matcher(parts.group("path")); step.find(); ) {
      value =
          step.group(1) != null
              ? Members.attribute(value, step.group(1))
              : Members.item(value, Members.keyOf(step.group(2)));
    }
    String conversion = parts.group("conversion");
    if (conversion != null) {
      value =
          conversion.equals("s")
              ? Texts.str(value)
              : conversion.equals("r") ? Texts.repr(value) : Texts.ascii(value);
    }
    return FormatSpec.format(value, parts.group("spec") == null ? "" : fill(parts.group("spec")));
  }

  private @Nullable Object argument(String name) {
    Object key = name.isEmpty() ? (Object) (long) nextPosition++ : Members.keyOf(name);
    if (key instanceof Long index && index < positional.size()) {
      return positional.get(index.intValue());
    } else if (key instanceof String && named.containsKey(key)) {
      return named.get(key);
    }
    throw PythonError.of("format() got no argument " + Python.repr(key));
  }
}
