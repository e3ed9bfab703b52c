package dev.headwater.template.python;

import dev.headwater.value.Python;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Python's view of text: its whitespace, its code points, and printing within limits. */
public final class Texts {
  private Texts() {}

  public static String str(@Nullable Object value) {
    if (value instanceof String text) {
      return text;
    }
    Limits.checkWalkable(value);
    return Python.str(value);
  }

  public static String repr(@Nullable Object value) {
    Limits.checkWalkable(value);
    return Python.repr(value);
  }

  /** The repr with everything beyond ASCII escaped. */
  public static String ascii(@Nullable Object value) {
    StringBuilder out = new StringBuilder();
    for (int point : repr(value).codePoints().toArray()) {
      out.append(point < 0x80 ? Character.toString(point) : Python.escape(point));
    }
    return out.toString();
  }

  public static String require(@Nullable Object value) {
    if (value instanceof String text) {
      return text;
    }
    throw PythonError.expected("str", value);
  }

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  public static String substring(String text, int from, int to) {
    int start = text.offsetByCodePoints(0, from);
    return text.substring(start, text.offsetByCodePoints(start, to - from));
  }

  public static boolean isSpace(int point) {
    return Character.isWhitespace(point) || Character.isSpaceChar(point) || point == 0x85;
  }

  public static String strip(String text) {
    return stripEnd(stripStart(text, null), null);
  }

  /** Null for the characters means whitespace. */
  public static String stripStart(String text, @Nullable String characters) {
    int start = 0;
    while (start < text.length() && isAmong(text.codePointAt(start), characters)) {
      start = text.offsetByCodePoints(start, 1);
    }
    return text.substring(start);
  }

  public static String stripEnd(String text, @Nullable String characters) {
    int end = text.length();
    while (end > 0 && isAmong(text.codePointBefore(end), characters)) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end);
  }

  private static boolean isAmong(int point, @Nullable String characters) {
    return characters == null ? isSpace(point) : characters.indexOf(point) >= 0;
  }

  /** A count below zero counts as zero. */
  public static String repeat(String text, long count) {
    Limits.checkCharacters(text.length() * count);
    return text.isEmpty() || count <= 0 ? "" : text.repeat((int) count);
  }

  public static String join(String separator, List<?> items) {
    StringJoiner joined = new StringJoiner(separator);
    long length = 0;
    for (Object item : items) {
      String text = str(item);
      length += text.length() + separator.length();
      Limits.checkCharacters(length);
      joined.add(text);
    }
    return joined.toString();
  }

  /** Every line break as a line feed, and without the one that ends the last line. */
  public static String asTemplateText(String source) {
    String text = source.replace("\r\n", "\n").replace('\r', '\n');
    return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
  }
}
