package dev.headwater.secret;

import static dev.headwater.secret.Secrets.DISTINCTIVE_LENGTH;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds one secret in a text, as it is or escaped for a URL, JSON, Python or markup. The regular
 * expressions are compiled only when a text may hold the secret, under the lock of {@link Secrets}.
 */
final class SecretPattern {
  // A regular expression takes stack for each character, so a long secret is found piece by piece.
  private static final int PIECE_LENGTH = 500;
  private static final Pattern PUNCTUATION = Pattern.compile("[^A-Za-z0-9]+");
  private static final String WORD_START =
      "(?:(?<![A-Za-z0-9])|(?<=%\\p{XDigit}{2}|\\\\[nrt]|\\\\u\\p{XDigit}{4}))";
  private static final String WORD_END = "(?![A-Za-z0-9])";

  private final String secret;
  // Letters and digits are never escaped, and looking for a run of them is quick.
  private final String longestWord;
  private @Nullable Pattern anywhere;
  private @Nullable Pattern distinct;

  private SecretPattern(String secret) {
    String longest = "";
    for (String word : PUNCTUATION.split(secret, -1)) {
      longest = word.length() > longest.length() ? word : longest;
    }
    this.secret = secret;
    this.longestWord = longest;
  }

  static List<SecretPattern> of(String secret) {
    int length = secret.codePointCount(0, secret.length());
    if (length <= PIECE_LENGTH) {
      return List.of(new SecretPattern(secret));
    }
    // The pieces overlap, so that their matches join into one.
    int[] characters = secret.codePoints().toArray();
    List<SecretPattern> pieces = new ArrayList<>();
    for (int at = 0; at < length - 1; at += PIECE_LENGTH - 1) {
      int start = Math.min(at, length - PIECE_LENGTH);
      pieces.add(new SecretPattern(new String(characters, start, PIECE_LENGTH)));
    }
    return pieces;
  }

  String secret() {
    return secret;
  }

  boolean occursIn(String text) {
    return text.contains(longestWord) && (text.contains(secret) || anywhere().matcher(text).find());
  }

  /** As {@link #occursIn}, but a short secret counts only as a whole word. */
  boolean occursDistinctlyIn(String text) {
    return occursIn(text)
        && (secret.length() >= DISTINCTIVE_LENGTH || distinct().matcher(text).find());
  }

  List<MatchResult> find(String text) {
    return text.contains(longestWord) ? findAll(anywhere(), text) : List.of();
  }

  /** Finds a short secret only as a whole word, and a distinctive one in any letter case. */
  List<MatchResult> findDistinct(String text, String lowerCase) {
    return lowerCase.contains(longestWord.toLowerCase(Locale.ROOT))
        ? findAll(distinct(), text)
        : List.of();
  }

  /** Also finds the matches that overlap, as a secret that repeats itself has. */
  private static List<MatchResult> findAll(Pattern pattern, String text) {
    List<MatchResult> matches = new ArrayList<>();
    Matcher matcher = pattern.matcher(text);
    for (int from = 0; from < text.length() && matcher.find(from); from = matcher.start() + 1) {
      matches.add(matcher.toMatchResult());
    }
    return matches;
  }

  private Pattern anywhere() {
    if (anywhere == null) {
      anywhere = Pattern.compile(spellings());
    }
    return anywhere;
  }

  private Pattern distinct() {
    if (distinct == null) {
      distinct =
          secret.length() >= DISTINCTIVE_LENGTH
              ? Pattern.compile(spellings(), Pattern.CASE_INSENSITIVE)
              : Pattern.compile(WORD_START + spellings() + WORD_END);
    }
    return distinct;
  }

  private String spellings() {
    return secret.codePoints().mapToObj(SecretPattern::spellingsOf).collect(Collectors.joining());
  }

  /** A character as it is or escaped, also twice over. */
  private static String spellingsOf(int character) {
    String plain = Character.toString(character);
    if (!PUNCTUATION.matcher(plain).matches()) {
      return plain;
    }
    StringBuilder json = new StringBuilder();
    plain.chars().forEach(unit -> json.append("\\\\+u%04x".formatted(unit)));
    StringBuilder url = new StringBuilder();
    for (byte unit : plain.getBytes(UTF_8)) {
      url.append("%%(?:25)*%02x".formatted(unit));
    }
    String python = "\\\\+[xu]0*%x".formatted(character);
    String markup = "&#0*" + character + ";|&#x0*%x;|&[a-z]{2,8};".formatted(character);
    // A URL drops tabs and line breaks, and turns a backslash in its path into a slash.
    String special =
        switch (character) {
          case ' ' -> "|\\+|%2b";
          case '\\' -> "|/";
          case '\b' -> "|\\\\+b";
          case '\n', '\r', '\t', '\f' -> "|\\\\+[nrtf]|";
          default -> "";
        };
    return "(?i:%s|%s|%s|%s|\\\\*%s%s)"
        .formatted(json, url, python, markup, Pattern.quote(plain), special);
  }
}
