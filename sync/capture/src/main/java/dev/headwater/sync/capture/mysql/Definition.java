package dev.headwater.sync.capture.mysql;

import dev.headwater.sync.capture.database.Part;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column as the catalog has it.
 *
 * @param kind the type's bare name, such as {@code int}
 * @param type all of it, such as {@code int unsigned}
 * @param characterSet {@code binary} if it has none
 * @param bytes the longest value of a string
 * @param expression what a generated column computes; otherwise empty
 * @param bornEmpty whether adding it as it is would have left it null in each row
 */
record Definition(
    String name,
    String kind,
    String type,
    String characterSet,
    long bytes,
    int precision,
    int scale,
    String expression,
    boolean nullable,
    boolean bornEmpty) {

  private static final Pattern LABEL = Pattern.compile("'((?:[^']++|'')*+)'");
  private static final Pattern ESCAPE = Pattern.compile("(?s)''|\\\\.");

  Part part() {
    return new Part(String.join(" ", name, type, characterSet, expression), bornEmpty);
  }

  /** A comment in a type marks a compressed column, or a time in the format of before MySQL 5.6. */
  boolean hasRareStorage() {
    return type.contains("/*") && labels().isEmpty();
  }

  /** Those of an ENUM or a SET, in their order. */
  List<String> labels() {
    return LABEL.matcher(type).results().map(label -> unescape(label.group(1))).toList();
  }

  private static String unescape(String label) {
    return ESCAPE
        .matcher(label)
        .replaceAll(
            escape ->
                switch (escape.group()) {
                  case "\\0" -> "\0";
                  case "\\n" -> "\n";
                  case "\\r" -> "\r";
                  default -> Matcher.quoteReplacement(escape.group().substring(1));
                });
  }
}
