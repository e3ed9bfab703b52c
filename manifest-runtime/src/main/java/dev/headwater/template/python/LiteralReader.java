package dev.headwater.template.python;

import dev.headwater.value.Decimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as Python's {@code literal_eval} does. A set is read as a tuple. Bytes, complex
 * numbers and the ellipsis, which JSON cannot hold, are not literals here.
 */
public final class LiteralReader {
  public static final Object NOT_A_LITERAL = new Object();

  private static final int MAX_DEPTH = 200;
  private static final Pattern NUMBER =
      Pattern.compile("0[xXoObB]\\w+|[\\d_.]+([eE][+-]?[\\d_]+)?");
  private static final Pattern JSON_NUMBER =
      Pattern.compile("(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");
  private static final char END = 0;

  private final String text;
  private int position;
  private int depth;

  private LiteralReader(String text) {
    this.text = text.replace("\r\n", "\n").replace('\r', '\n');
  }

  public static @Nullable Object read(String text) {
    try {
      return text.indexOf(END) >= 0 ? NOT_A_LITERAL : new LiteralReader(text).whole();
    } catch (PythonError malformed) {
      return NOT_A_LITERAL;
    }
  }

  private @Nullable Object whole() {
    skipBlankLines();
    Object value = value();
    if (peek() == ',') {
      List<@Nullable Object> items = new ArrayList<>();
      items.add(value);
      while (take(',') && peek() != END && peek() != '\n') {
        items.add(value());
      }
      value = new Tuple(items);
    }
    skipBlankLines();
    require(peek() == END);
    return value;
  }

  /** Only the first line may be indented. */
  private void skipBlankLines() {
    while (take('\n')) {
      char first = at(position);
      boolean indented = first == ' ' || first == '\t';
      int lineEnd = text.indexOf('\n', position);
      boolean comment = lineEnd < 0 && text.indexOf('#', position) >= 0 && peek() == END;
      require(!indented || comment || peek() == '\n');
    }
  }

  private @Nullable Object value() {
    char first = peek();
    if (first == '[' || first == '(' || first == '{') {
      require(++depth <= MAX_DEPTH);
      position++;
      Object value =
          first == '[' ? items(new ArrayList<>(), ']') : first == '(' ? parenthesized() : braced();
      depth--;
      return value;
    } else if (atString()) {
      StringBuilder joined = new StringBuilder();
      while (atString()) {
        joined.append(string());
      }
      return joined.toString();
    } else if (takeWord("None")) {
      return null;
    } else if (takeWord("True") || takeWord("False")) {
      return first == 'T';
    } else if (takeWord("set()")) {
      return new Tuple(List.of());
    }
    return number();
  }

  private List<@Nullable Object> items(List<@Nullable Object> items, char close) {
    while (hasMore(items.isEmpty(), close)) {
      items.add(value());
    }
    return items;
  }

  /** Takes the comma before another item, or the closing bracket. */
  private boolean hasMore(boolean isFirst, char close) {
    boolean separated = isFirst || take(',');
    if (take(close)) {
      return false;
    }
    require(separated);
    return true;
  }

  private @Nullable Object parenthesized() {
    List<@Nullable Object> items = new ArrayList<>();
    if (peek() != ')') {
      items.add(value());
      if (take(')')) {
        return items.get(0);
      }
    }
    return new Tuple(items(items, ')'));
  }

  private Object braced() {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    boolean isSet = false;
    while (hasMore(entries.isEmpty(), '}')) {
      Object key = Dicts.key(value());
      isSet = entries.isEmpty() ? peek() != ':' : isSet;
      require(isSet || take(':'));
      entries.put(key, isSet ? null : value());
    }
    return isSet ? new Tuple(new ArrayList<>(entries.keySet())) : entries;
  }

  private Object number() {
    boolean negative = take('-');
    if (!negative) {
      take('+');
    }
    char first = peek();
    require(first == '.' || (first >= '0' && first <= '9'));
    Matcher matcher = NUMBER.matcher(text).region(position, text.length());
    require(matcher.lookingAt());
    position = matcher.end();
    String digits = matcher.group();
    String signed = negative ? "-" + digits : digits;
    Object number = Numbers.parseInteger(signed, 0);
    if (number == null && !Texts.stripStart(digits, "0123456789_").isEmpty()) {
      number =
          JSON_NUMBER.matcher(digits).matches() ? new Decimal(signed) : Numbers.parseFloat(signed);
    }
    if (number == null) {
      throw PythonError.of("not a number");
    }
    return number;
  }

  private boolean atString() {
    char quote = "rRuU".indexOf(peek()) >= 0 ? at(position + 1) : peek();
    return quote == '\'' || quote == '"';
  }

  private String string() {
    boolean raw = take('r') || take('R');
    if (at(position) == 'u' || at(position) == 'U') {
      position++;
    }
    String quote = String.valueOf(at(position));
    String delimiter = text.startsWith(quote.repeat(3), position) ? quote.repeat(3) : quote;
    int start = position + delimiter.length();
    int end = start;
    while (!text.startsWith(delimiter, end)) {
      require(at(end) != END && (at(end) != '\n' || delimiter.length() == 3));
      end += at(end) == '\\' ? 2 : 1;
    }
    position = end + delimiter.length();
    return raw ? text.substring(start, end) : Escapes.decode(text.substring(start, end));
  }

  private boolean takeWord(String word) {
    boolean found = text.startsWith(word, position);
    position += found ? word.length() : 0;
    return found;
  }

  private boolean take(char expected) {
    boolean found = peek() == expected;
    position += found ? 1 : 0;
    return found;
  }

  /** The next character that counts. Line breaks count only outside brackets. */
  private char peek() {
    while (true) {
      char next = at(position);
      if (next == ' ' || next == '\t' || next == '\f' || (next == '\n' && depth > 0)) {
        position++;
      } else if (next == '\\' && at(position + 1) == '\n') {
        position += 2;
      } else if (next == '#') {
        int lineEnd = text.indexOf('\n', position);
        position = lineEnd < 0 ? text.length() : lineEnd;
      } else {
        return next;
      }
    }
  }

  private char at(int index) {
    return index < text.length() ? text.charAt(index) : END;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw PythonError.of("not a literal");
    }
  }
}
