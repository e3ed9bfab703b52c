package dev.headwater.tools.curl;

import static java.util.Objects.requireNonNullElse;

import dev.headwater.failure.Failure;
import dev.headwater.tools.curl.Placeholder.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a command into words as a POSIX shell would, and fills in its variables. */
final class ShellWords {
  private static final String SPACE = "(?:[\\s&&[^\n]]|[\\\\`]\n|\\\\(?: |\\z))++";
  private static final String COMMENT = "#.*+|`#[^`]*+`";
  private static final String REDIRECTION = "[0-9&]?>>?(?:&[0-9]|[ \t]*+\\S*+)";
  private static final Pattern BETWEEN_WORDS =
      Pattern.compile(String.join("|", SPACE, COMMENT, REDIRECTION));
  // A line that lacks its backslash still belongs to the command if an option or a URL follows.
  private static final Pattern LINE_BREAK =
      Pattern.compile("\n\\s*+(?=--?[A-Za-z#]|['\"]?https?://)");
  private static final Pattern END = Pattern.compile("[\n|;)]|&(?=&|\\s|\\z)");
  private static final Pattern END_OF_WORD = Pattern.compile("[\\s|]|&&|[;)]++(?=\\s|\\z)");
  private static final Pattern HERE_DOCUMENT = Pattern.compile("<<-?[ \t]*+(['\"]?)(\\w++)\\1");
  private static final Pattern ESCAPE =
      Pattern.compile("([0-7]{1,3})|x\\p{XDigit}{1,2}|u\\p{XDigit}{4}|U000\\p{XDigit}{5}");
  private static final Pattern VARIABLE =
      Pattern.compile("\\{(?:env:)?([A-Za-z_]\\w*+)}|(?:env:)?([A-Za-z_]\\w*+)");
  private static final Pattern SUBSTITUTION = Pattern.compile("\\(((?:[^()]|\\([^()]*+\\))++)\\)");

  private final String text;
  private final Placeholders placeholders;
  private int at;

  ShellWords(String text, Placeholders placeholders) {
    this.text = text;
    this.placeholders = placeholders;
  }

  /** Also takes a command that is written for cmd, or that a word processor has changed. */
  static ShellWords ofCommand(String command, Placeholders placeholders) {
    String text = command;
    // A word processor curls every quote, so straight ones mean that inner curly ones are data.
    if (!text.contains("'") && !text.contains("\"")) {
      text = straightened(text);
    }
    return new ShellWords(CmdSyntax.isUsedIn(text) ? CmdSyntax.toPosix(text) : text, placeholders);
  }

  /** The words up to the end of the command, such as a pipe. */
  List<String> words() {
    List<String> words = new ArrayList<>();
    String delimiter = null;
    while (at < text.length()) {
      Matcher hereDocument = take(HERE_DOCUMENT);
      if (hereDocument != null) {
        delimiter = hereDocument.group();
      } else if (take(BETWEEN_WORDS) == null && (delimiter != null || take(LINE_BREAK) == null)) {
        if (sees(END)) {
          break;
        }
        words.add(word());
      }
    }
    if (delimiter != null) {
      readHereDocument(delimiter);
    }
    return words;
  }

  /** The text that has not been read. */
  String rest() {
    return text.substring(at);
  }

  /** An & or ; inside a word stays in it, since people leave the quotes off a URL. */
  String word() {
    StringBuilder word = new StringBuilder();
    int open = 0;
    while (at < text.length() && (!sees(END_OF_WORD) || (open > 0 && text.charAt(at) == ')'))) {
      char letter = text.charAt(at++);
      if (letter == '\'') {
        word.append(until("'"));
      } else if (letter == '"') {
        doubleQuoted(word);
      } else if ((letter == '\u2018' || letter == '\u201c') && word.isEmpty()) {
        word.append(straightened(until(letter == '\u2018' ? "\u2019'" : "\u201d\"")));
      } else if (letter == '$' && text.startsWith("'", at)) {
        at++;
        quotedLikeC(word);
      } else if (letter == '$') {
        expand(word);
      } else if (letter == '\\' && at < text.length()) {
        char escaped = text.charAt(at++);
        word.append(escaped == '\n' ? "" : escaped);
      } else {
        open += letter == '(' ? 1 : letter == ')' ? -1 : 0;
        word.append(letter);
      }
    }
    return word.toString();
  }

  private String until(String quotes) {
    StringBuilder quoted = new StringBuilder();
    char quote = quotes.charAt(0);
    for (char letter = next(quote); quotes.indexOf(letter) < 0; letter = next(quote)) {
      quoted.append(letter);
    }
    return quoted.toString();
  }

  private void doubleQuoted(StringBuilder word) {
    for (char letter = next('"'); letter != '"'; letter = next('"')) {
      if (letter == '\\') {
        char escaped = next('"');
        word.append(escaped == '\n' ? "" : ("\"\\$`".indexOf(escaped) < 0 ? "\\" : "") + escaped);
      } else if (letter == '$') {
        expand(word);
      } else {
        word.append(letter);
      }
    }
  }

  private void quotedLikeC(StringBuilder word) {
    for (char letter = next('\''); letter != '\''; letter = next('\'')) {
      Matcher code = letter == '\\' ? take(ESCAPE) : null;
      if (code != null) {
        word.appendCodePoint(
            code.group(1) != null
                ? Integer.parseInt(code.group(), 8)
                : Integer.parseInt(code.group().substring(1), 16));
      } else if (letter == '\\') {
        char escaped = next('\'');
        int known = "nrtbf\\'\"?".indexOf(escaped);
        word.append(known < 0 ? "\\" + escaped : "\n\r\t\b\f\\'\"?".charAt(known));
      } else {
        word.append(letter);
      }
    }
  }

  /** Appends what follows a dollar sign. */
  private void expand(StringBuilder word) {
    Matcher command = take(SUBSTITUTION);
    Matcher variable = command == null ? take(VARIABLE) : null;
    if (command != null) {
      word.append(placeholders.fill(Source.COMMAND, command.group(1).strip()));
    } else if (variable == null) {
      word.append('$');
    } else if (isPartOfQuery(variable.group(), word)) {
      word.append('$').append(variable.group());
    } else {
      String name = requireNonNullElse(variable.group(1), variable.group(2));
      word.append(placeholders.fill(Source.VARIABLE, name));
    }
  }

  /** Nobody means a shell variable by OData's $filter=, GraphQL's $after or MongoDB's "$gt". */
  private boolean isPartOfQuery(String name, StringBuilder word) {
    boolean inLowerCase = name.matches("[a-z]\\w*");
    boolean inQuery = text.startsWith("=", at) || word.indexOf("{") >= 0;
    return inLowerCase && inQuery && !placeholders.isDefined(name);
  }

  private void readHereDocument(String opening) {
    String delimiter = opening.replaceAll("\\W", "");
    Matcher lines = take(Pattern.compile("[^\n]*+\n(?s:(.*?))(?m:^)[ \t]*" + delimiter + "\\b"));
    if (lines == null) {
      throw Failure.config(null, "The command opens <<" + delimiter + " and does not close it.");
    }
    boolean isQuoted = !opening.endsWith(delimiter);
    placeholders.define(
        Placeholder.STANDARD_INPUT,
        isQuoted ? lines.group(1) : new ShellWords(lines.group(1), placeholders).expanded());
  }

  private String expanded() {
    StringBuilder result = new StringBuilder();
    while (at < text.length()) {
      char letter = text.charAt(at++);
      if (letter == '$') {
        expand(result);
      } else {
        boolean escapes = letter == '\\' && (text.startsWith("$", at) || text.startsWith("\\", at));
        result.append(escapes ? text.charAt(at++) : letter);
      }
    }
    return result.toString();
  }

  private static String straightened(String text) {
    return text.replaceAll("[\u2018\u2019]", "'").replaceAll("[\u201c\u201d]", "\"");
  }

  private boolean sees(Pattern pattern) {
    return pattern.matcher(text).region(at, text.length()).lookingAt();
  }

  /** Moves past the pattern, if it comes next. */
  private @Nullable Matcher take(Pattern pattern) {
    Matcher found = pattern.matcher(text).region(at, text.length());
    if (!found.lookingAt()) {
      return null;
    }
    at = found.end();
    return found;
  }

  private char next(char quote) {
    if (at == text.length()) {
      throw Failure.config(null, "The command opens a " + quote + " that it does not close.");
    }
    return text.charAt(at++);
  }
}
