package dev.headwater.template.builtins;

import dev.headwater.template.python.Limits;
import dev.headwater.template.python.Texts;
import dev.headwater.template.python.Undefined;
import java.util.Map;
import java.util.StringJoiner;
import org.unbescape.html.HtmlEscape;

/** Escapes and removes markup. */
final class Html {
  private Html() {}

  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&#34;")
        .replace("'", "&#39;");
  }

  static String stripTags(String markup) {
    String text = remove(remove(markup, "<!--", "-->"), "<", ">");
    return HtmlEscape.unescapeHtml(String.join(" ", Splitting.split(text, null, -1)));
  }

  private static String remove(String text, String open, String close) {
    StringBuilder kept = new StringBuilder();
    int position = 0;
    while (true) {
      int start = text.indexOf(open, position);
      int end = start < 0 ? -1 : text.indexOf(close, start);
      if (end < 0) {
        return kept.append(text, position, text.length()).toString();
      }
      kept.append(text, position, start);
      position = end + close.length();
    }
  }

  static String attributes(Map<?, ?> attributes, boolean leadingSpace) {
    Limits.checkWalkable(attributes);
    StringJoiner joined = new StringJoiner(" ", leadingSpace ? " " : "", "").setEmptyValue("");
    attributes.forEach(
        (name, value) -> {
          if (value != null && !(value instanceof Undefined)) {
            joined.add(escape(Texts.str(name)) + "=\"" + escape(Texts.str(value)) + "\"");
          }
        });
    return joined.toString();
  }
}
