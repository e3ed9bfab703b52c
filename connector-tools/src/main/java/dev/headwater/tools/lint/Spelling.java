package dev.headwater.tools.lint;

import dev.headwater.failure.Suggestions;
import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the names that APIs and authors give to things. */
final class Spelling {
  private static final Pattern WORD_START =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})");
  private static final Pattern SEPARATORS = Pattern.compile("[^a-z0-9]+");
  private static final Pattern ID = Pattern.compile("(.*_)?id");
  private static final Pattern CHANGE = Pattern.compile("(?i)updat|modif|(?<!ex)chang|edited");

  private Spelling() {}

  /** Spells createdAt, Created-At and created_at alike. */
  static String snakeCase(String name) {
    String lower = WORD_START.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
    return SEPARATORS.matcher(lower).replaceAll(" ").strip().replace(' ', '_');
  }

  static boolean matches(Pattern snakeCase, String name) {
    return snakeCase.matcher(snakeCase(name)).matches();
  }

  static boolean isId(String name) {
    return matches(ID, name);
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

  /** The known name that a misspelt one was meant to be, or null. */
  static @Nullable String meant(String given, Collection<String> known) {
    String question = Suggestions.didYouMean(given, known);
    return known.stream()
        .filter(name -> question.equals("; did you mean " + name + "?"))
        .findFirst()
        .orElse(null);
  }
}
