package dev.headwater.sync.capture.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement's words, names and signs, without its comments, and a place among them. */
final class Words {
  private static final String NAME = "`(?:[^`]++|``)*+`";
  private static final String OTHERS =
      // The text of a comment that begins with an exclamation mark is run.
      "(?<skipped>\\s++|/\\*M?!\\d*+|\\*/|/\\*.*?\\*/|(?:#|--(?=\\s))[^\\n]*+)|[\\w$\\x{80}-\\x{10ffff}]++|.";
  private static final Pattern WITH_ESCAPES =
      Pattern.compile(
          "(?s)%s|'(?:[^'\\\\]++|\\\\.|'')*+'|\"(?:[^\"\\\\]++|\\\\.|\"\")*+\"|%s"
              .formatted(NAME, OTHERS));
  private static final Pattern WITHOUT_ESCAPES =
      Pattern.compile("(?s)%s|'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|%s".formatted(NAME, OTHERS));

  private final List<String> words;
  private int next;

  private Words(List<String> words) {
    this.words = words;
  }

  static Words of(String statement, boolean backslashEscapes) {
    List<String> words = new ArrayList<>();
    Matcher word = (backslashEscapes ? WITH_ESCAPES : WITHOUT_ESCAPES).matcher(statement);
    while (word.find()) {
      if (word.start("skipped") < 0) {
        words.add(word.group());
      }
    }
    return new Words(words);
  }

  boolean hasMore() {
    return next < words.size();
  }

  /** Passes over these keywords if they all come next. */
  boolean take(String... keywords) {
    boolean found = standAt(next, keywords);
    next += found ? keywords.length : 0;
    return found;
  }

  void skip(String... keywords) {
    boolean unused = take(keywords);
  }

  /** Passes over all up to and with these keywords, if they are still to come. */
  boolean seek(String... keywords) {
    for (int i = next; i < words.size(); i++) {
      if (standAt(i, keywords)) {
        next = i + keywords.length;
        return true;
      }
    }
    return false;
  }

  /** The next word in capitals, which stays the next. */
  String peek() {
    return hasMore() ? words.get(next).toUpperCase(Locale.ROOT) : "";
  }

  /** Takes the next word, without its quotes if it is a name. */
  String name() {
    String word = hasMore() ? words.get(next++) : "";
    if (word.length() < 2 || !(word.startsWith("`") || word.startsWith("\""))) {
      return word;
    }
    String quote = word.substring(0, 1);
    return word.substring(1, word.length() - 1).replace(quote + quote, quote);
  }

  /** The rest in capitals, with a space before and after each word, and with strings emptied. */
  String outline() {
    StringBuilder outline = new StringBuilder(" ");
    for (String word : words.subList(next, words.size())) {
      outline.append(word.matches("(?s)['\"`].*") ? "''" : word.toUpperCase(Locale.ROOT));
      outline.append(' ');
    }
    return outline.toString();
  }

  String rest() {
    return String.join("", words.subList(next, words.size()));
  }

  /** Parts the rest at the commas outside brackets, and ends at a bracket that it did not open. */
  List<Words> clauses() {
    List<Words> clauses = new ArrayList<>();
    int start = next;
    int end = next;
    for (int depth = 0; end < words.size(); end++) {
      String word = words.get(end);
      if (word.equals("(")) {
        depth++;
      } else if (word.equals(")") && --depth < 0) {
        break;
      } else if (word.equals(",") && depth == 0) {
        clauses.add(new Words(words.subList(start, end)));
        start = end + 1;
      }
    }
    clauses.add(new Words(words.subList(start, end)));
    return clauses;
  }

  private boolean standAt(int start, String... keywords) {
    for (int i = 0; i < keywords.length; i++) {
      if (start + i >= words.size() || !words.get(start + i).equalsIgnoreCase(keywords[i])) {
        return false;
      }
    }
    return true;
  }
}
