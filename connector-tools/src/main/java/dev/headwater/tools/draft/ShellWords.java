package dev.headwater.tools.draft;

import dev.headwater.failure.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a command as a POSIX shell or cmd would, but expands nothing and runs nothing. */
final class ShellWords {
  private static final Pattern ESCAPE =
      Pattern.compile("([0-7]{3})|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}");
  private static final Pattern FOR_CMD = Pattern.compile("\\s\\^[\"\\n]");

  private final String text;
  private int at;

  private ShellWords(String text) {
    this.text = text;
  }

  /** The words before the first pipe or redirection. */
  static List<String> split(String command) {
    String text = command.replace("\r\n", "\n");
    // A word processor curls every quote, so straight ones mean that the curly ones are data.
    if (!text.contains("'") && !text.contains("\"")) {
      text = text.replaceAll("[\u2018\u2019]", "'").replaceAll("[\u201c\u201d]", "\"");
    }
    return new ShellWords(FOR_CMD.matcher(text).find() ? withoutCarets(text) : text).words();
  }

  /** What cmd hands to a program. A caret escapes the next character, except inside quotes. */
  private static String withoutCarets(String command) {
    StringBuilder passed = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < command.length(); i++) {
      if (command.charAt(i) == '^' && !quoted) {
        i += command.startsWith("^\n", i) ? 2 : 1;
        passed.append(command, Math.min(i, command.length()), Math.min(i + 1, command.length()));
      } else if (quoted && command.startsWith("\"\"", i)) {
        passed.append("\\\"");
        i++;
      } else {
        quoted ^= command.charAt(i) == '"';
        passed.append(command.charAt(i));
      }
    }
    return passed.toString();
  }

  private List<String> words() {
    List<String> words = new ArrayList<>();
    while (at < text.length() && "|>;".indexOf(text.charAt(at)) < 0) {
      if (text.startsWith("\\\n", at) || text.startsWith("`\n", at) || text.startsWith("\\ ", at)) {
        at += 2;
      } else if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else {
        words.add(word());
      }
    }
    return words;
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    while (at < text.length()
        && !Character.isWhitespace(text.charAt(at))
        && text.charAt(at) != '|') {
      char letter = text.charAt(at++);
      if (letter == '\'' || letter == '"') {
        quoted(letter, false, word);
      } else if (letter == '$' && text.startsWith("'", at)) {
        at++;
        quoted('\'', true, word);
      } else if (letter == '\\' && at < text.length()) {
        char escaped = text.charAt(at++);
        word.append(escaped == '\n' ? "" : escaped);
      } else {
        word.append(letter);
      }
    }
    return word.toString();
  }

  private void quoted(char quote, boolean likeC, StringBuilder word) {
    for (char letter = next(quote); letter != quote; letter = next(quote)) {
      if (letter != '\\' || (quote == '\'' && !likeC)) {
        word.append(letter);
      } else if (likeC) {
        word.append(escapeOfC(quote));
      } else {
        char escaped = next(quote);
        word.append(escaped == '\n' ? "" : ("\"\\$`".indexOf(escaped) < 0 ? "\\" : "") + escaped);
      }
    }
  }

  private char escapeOfC(char quote) {
    Matcher code = ESCAPE.matcher(text).region(at, text.length());
    if (code.lookingAt()) {
      at = code.end();
      return (char)
          (code.group(1) != null
              ? Integer.parseInt(code.group(), 8)
              : Integer.parseInt(code.group().substring(1), 16));
    }
    char escaped = next(quote);
    int known = "nrt".indexOf(escaped);
    return known < 0 ? escaped : "\n\r\t".charAt(known);
  }

  private char next(char quote) {
    if (at == text.length()) {
      throw Failure.config(null, "The command opens a " + quote + " that it does not close.");
    }
    return text.charAt(at++);
  }
}
