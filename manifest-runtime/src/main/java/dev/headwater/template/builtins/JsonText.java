package dev.headwater.template.builtins;

import dev.headwater.template.python.Limits;
import dev.headwater.template.python.Numbers;
import dev.headwater.template.python.PythonError;
import dev.headwater.template.python.Sequences;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Tuple;
import dev.headwater.value.Python;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a template's values as Python's {@code json.dumps} does. */
final class JsonText {
  private final StringBuilder out = new StringBuilder();
  private final @Nullable String indent;

  private JsonText(@Nullable String indent) {
    this.indent = indent;
  }

  static String plain(@Nullable Object value) {
    return print(value, null);
  }

  private static String print(@Nullable Object value, @Nullable String indent) {
    Limits.checkWalkable(value);
    JsonText json = new JsonText(indent);
    json.write(value, 0);
    return json.out.toString();
  }

  /** The indent is a number of spaces, text, or null for one line. */
  static String sortedAndHtmlSafe(@Nullable Object value, @Nullable Object indent) {
    Object sorted = withSortedKeys(value);
    String unit =
        indent == null || indent instanceof String
            ? (String) indent
            : Texts.repeat(" ", Numbers.index(indent));
    return print(sorted, unit)
        .replace("<", "\\u003c")
        .replace(">", "\\u003e")
        .replace("&", "\\u0026")
        .replace("'", "\\u0027");
  }

  static @Nullable Object withSortedKeys(@Nullable Object value) {
    Limits.checkWalkable(value);
    return sortKeys(value);
  }

  private static @Nullable Object sortKeys(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> sorted = new LinkedHashMap<>();
      for (Object key : SortKey.ITSELF.sort(Sequences.items(map), false)) {
        sorted.put(key, sortKeys(map.get(key)));
      }
      return sorted;
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> items = new ArrayList<>();
      for (Object item : list) {
        items.add(sortKeys(item));
      }
      return value instanceof Tuple ? new Tuple(items) : items;
    }
    return value;
  }

  private void write(@Nullable Object value, int depth) {
    if (value instanceof String text) {
      writeString(text);
    } else if (value instanceof Map<?, ?> map) {
      writeItems('{', map.entrySet(), '}', depth);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      if (entry.getKey() instanceof Python.Instance) {
        throw PythonError.expected("a key that JSON can hold", entry.getKey());
      }
      writeString(entry.getKey() instanceof String key ? key : plain(entry.getKey()));
      out.append(": ");
      write(entry.getValue(), depth);
    } else if (value instanceof List<?> list) {
      writeItems('[', list, ']', depth);
    } else if (value instanceof Python.Instance) {
      throw PythonError.expected("a value that JSON can hold", value);
    } else {
      out.append(value instanceof Double real && Double.isFinite(real) ? Python.repr(real) : value);
    }
  }

  private void writeItems(char open, Collection<?> items, char close, int depth) {
    String separator = "";
    out.append(open);
    for (Object item : items) {
      out.append(separator).append(lineBreak(depth + 1));
      write(item, depth + 1);
      Limits.checkCharacters(out.length());
      separator = indent == null ? ", " : ",";
    }
    out.append(items.isEmpty() ? "" : lineBreak(depth)).append(close);
  }

  private String lineBreak(int depth) {
    return indent == null ? "" : "\n" + Texts.repeat(indent, depth);
  }

  private void writeString(String text) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      int escape = "\"\\\n\r\t\b\f".indexOf(character);
      if (escape >= 0) {
        out.append('\\').append("\"\\nrtbf".charAt(escape));
      } else if (character < ' ' || character > '~') {
        out.append("\\u").append(HexFormat.of().toHexDigits(character));
      } else {
        out.append(character);
      }
    }
    out.append('"');
  }
}
