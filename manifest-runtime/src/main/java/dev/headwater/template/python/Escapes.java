package dev.headwater.template.python;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The backslash escapes of a Python string literal. */
public final class Escapes {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?s)\\\\([0-7]{1,3}|x\\p{XDigit}{2}|u\\p{XDigit}{4}|U\\p{XDigit}{8}|N\\{[^}]*}|.)");

  private Escapes() {}

  /** An escape that Python does not know keeps its backslash. */
  public static String decode(String body) {
    return body.indexOf('\\') < 0
        ? body
        : ESCAPE
            .matcher(body)
            .replaceAll(found -> Matcher.quoteReplacement(meaning(found.group(1))));
  }

  private static String meaning(String escape) {
    char kind = escape.charAt(0);
    int simple = "\\'\"abfnrtv".indexOf(kind);
    if (simple >= 0) {
      return String.valueOf("\\'\"\007\b\f\n\r\t\013".charAt(simple));
    }
    try {
      return switch (kind) {
        case '0', '1', '2', '3', '4', '5', '6', '7' ->
            Character.toString(Integer.parseInt(escape, 8));
        case 'x', 'u', 'U' -> Character.toString(Integer.parseInt(escape.substring(1), 16));
        case 'N' ->
            Character.toString(Character.codePointOf(escape.substring(2, escape.length() - 1)));
        case '\n' -> "";
        default -> "\\" + escape;
      };
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw PythonError.of("a string has a malformed \\" + kind + " escape");
    }
  }
}
