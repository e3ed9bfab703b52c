package dev.headwater.sync.capture.postgres;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an array as the server prints it, such as <code>{{1,NULL},{"a b",c}}</code>. */
final class ArrayText {
  private final String text;
  private final char delimiter;
  private final ValueType item;
  private int at;

  private ArrayText(String text, char delimiter, ValueType item) {
    this.text = text;
    this.delimiter = delimiter;
    this.item = item;
    // Bounds that do not start at 1 come first, as in [0:1]={a,b}.
    this.at = text.indexOf('{');
  }

  static List<@Nullable Object> parse(String text, char delimiter, ValueType item) {
    return new ArrayText(text, delimiter, item).list();
  }

  private List<@Nullable Object> list() {
    List<@Nullable Object> items = new ArrayList<>();
    at++;
    while (text.charAt(at) != '}') {
      char first = text.charAt(at);
      if (first == delimiter) {
        at++;
      } else if (first == '{') {
        items.add(list());
      } else {
        items.add(item.parse(first == '"' ? quoted() : bare()));
      }
    }
    at++;
    return items;
  }

  private String quoted() {
    StringBuilder value = new StringBuilder();
    for (at++; text.charAt(at) != '"'; at++) {
      if (text.charAt(at) == '\\') {
        at++;
      }
      value.append(text.charAt(at));
    }
    at++;
    return value.toString();
  }

  private @Nullable String bare() {
    int start = at;
    while (text.charAt(at) != delimiter && text.charAt(at) != '}') {
      at++;
    }
    String value = text.substring(start, at);
    return value.equals("NULL") ? null : value;
  }
}
