package dev.headwater.tools.draft;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells from its characters alone whether a text may be a key or a password. */
final class SecretShapes {
  private static final int SHORTEST_IN_TEXT = 16;
  // Names are made of words, and random text changes between capitals, small letters and digits
  // about every second character.
  private static final double LONGEST_RANDOM_SYLLABLE = 3.5;
  private static final double FEWEST_VOWELS = 0.28;

  private static final Pattern WORD = Pattern.compile("[\\w+~-][\\w+.~-]*+=*+");
  private static final Pattern RUN = Pattern.compile("[A-Za-z0-9]++");
  private static final Pattern SYLLABLE = Pattern.compile("[A-Z]?[a-z]++|[A-Z]++|[0-9]++");
  private static final Pattern MIXED = Pattern.compile("(?=.*[0-9]).*[A-Za-z].*");
  // A time in microseconds or nanoseconds starts with 1.
  private static final Pattern HEX = Pattern.compile("(?!1[0-9]{15,18}$)\\p{XDigit}{16,}");
  private static final Pattern GROUPED =
      Pattern.compile(
          "(?=.{19})((?i:([a-z0-9]{4,12}-){3,9}[a-z0-9]{4,12})|(?=.*[a-z][A-Z])[\\w-]+)");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern UNBROKEN =
      Pattern.compile("[a-z]{20}|[A-Z]{20}|(?i)[b-df-hj-np-tv-xz]{7}");
  private static final Pattern TIME_OR_VERSION =
      Pattern.compile(
          "(?i)(19|20)\\d\\d-?\\d\\d-?\\d\\d([T _][0-9:.,]*+ ?(Z|UTC|[+ -][0-9:]{2,5})?|[.-][a-z]{2,12})?"
              + "|v?\\d{1,4}(\\.\\d{1,4}){1,3}(-[a-z]++)?|v\\d++(p\\d++)?((alpha|beta)\\d*+)?"
              + "|\\d{1,4}[/.-][a-z0-9]{1,3}[/.-]\\d{1,4}([T ][0-9:]++)?|P[0-9YMWDTHS]{2,14}");

  private SecretShapes() {}

  static boolean isTimeOrVersion(String text) {
    return TIME_OR_VERSION.matcher(text).matches();
  }

  /** The word seems to come from a generator, whatever prefix such as sk_live_ it has. */
  static boolean isRandom(String word) {
    if (isTimeOrVersion(word)) {
      return false;
    }
    return UUID.matcher(word).find()
        || (GROUPED.matcher(word).matches() && hasShortSyllables(word.replaceAll("[-_]", "")))
        || RUN.matcher(word).results().map(MatchResult::group).anyMatch(SecretShapes::isRandomRun);
  }

  /**
   * A wider test, for a value that stands alone: it is random, or made as people make passwords.
   */
  static boolean mayBePassword(String value) {
    if (!value.matches("[\\w+/=.:~!#$%^&*@|-]{6,}")
        || value.contains("://")
        || isTimeOrVersion(value)) {
      return false;
    }
    boolean isMixed = MIXED.matcher(value).matches();
    return isRandom(value)
        || (isMixed && (value.matches("[\\w+/=-]{16,}|.*[!#$%^&].*") || hasMixedRun(value)));
  }

  /** The long random words in a text such as a query or a document. */
  static List<String> randomWordsIn(String text) {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(word -> word.length() >= SHORTEST_IN_TEXT && isRandom(word))
        .toList();
  }

  private static boolean hasMixedRun(String value) {
    return RUN.matcher(value)
        .results()
        .map(MatchResult::group)
        .anyMatch(
            run ->
                MIXED.matcher(run).matches()
                    && (run.length() >= 8 || run.matches("(?=.{6}).*[A-Za-z][0-9]+[A-Za-z].*")));
  }

  private static boolean isRandomRun(String run) {
    boolean isMixed = MIXED.matcher(run).matches();
    if (run.length() < (isMixed ? 8 : 12) || isTimeOrVersion(run)) {
      return false;
    }
    return HEX.matcher(run).matches()
        || UNBROKEN.matcher(run).find()
        || (isMixed && run.length() >= 16 && !run.matches(".*[a-z][A-Z].*"))
        || (run.length() >= 20
            && run.replaceAll("(?i)[^aeiou]", "").length() < FEWEST_VOWELS * run.length())
        || hasShortSyllables(run);
  }

  private static boolean hasShortSyllables(String run) {
    return run.length() < LONGEST_RANDOM_SYLLABLE * SYLLABLE.matcher(run).results().count();
  }
}
