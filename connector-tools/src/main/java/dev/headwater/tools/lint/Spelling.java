package dev.headwater.tools.lint;

import static dev.headwater.secret.SecretNames.snakeCase;

import java.util.regex.Pattern;

/** Reads the names that APIs and authors give to things. */
public final class Spelling {
  private static final Pattern ID = Pattern.compile("(.*_)?id");
  private static final Pattern MONEY =
      Pattern.compile("(.*_)?(amount|price|cost|balance|revenue|subtotal|fee|spend|salary)");
  private static final Pattern CHANGE = Pattern.compile("(?i)updat|modif|(?<!ex)chang|edited");

  private Spelling() {}

  static boolean matches(Pattern snakeCase, String name) {
    return snakeCase.matcher(snakeCase(name)).matches();
  }

  static boolean isId(String name) {
    return matches(ID, name);
  }

  static boolean isMoney(String name) {
    return matches(MONEY, name);
  }

  /** Whether a field of this name must not be a floating number. */
  public static boolean needsExactNumbers(String name) {
    return isId(name) || isMoney(name);
  }

  /** Whether a text speaks of the time when a row last changed. */
  static boolean isOfChange(String text) {
    return CHANGE.matcher(text).find();
  }

  /** Whether two names differ only in style, or in two letters at one place. */
  static boolean isSlip(String given, String meant) {
    String written = snakeCase(given);
    int shorter = Math.min(written.length(), meant.length());
    int head = 0;
    while (head < shorter && written.charAt(head) == meant.charAt(head)) {
      head++;
    }
    return Math.abs(written.length() - meant.length()) <= 2
        && written.endsWith(
            meant.substring(
                Math.min(
                    meant.length(), head + 2 - Math.max(0, written.length() - meant.length()))));
  }
}
