package dev.headwater.tools.curl;

import dev.headwater.failure.Failure;
import dev.headwater.tools.curl.Placeholder.Source;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the command among the prompts, comments, code fences and output that come with it. */
final class PastedText {
  private static final int MAX_LENGTH = 1 << 20;
  private static final Pattern COMMENT = Pattern.compile("(?i)\\s*(#|//|::|rem\\s|```|~~~).*");
  // An option, a quote or an address must follow, or "use curl to" would be a command.
  private static final Pattern CURL =
      Pattern.compile(
          "(?i)(?<![\\w.=:-])(?<!://)curl(?:\\.exe)?(?=\\s++(?:[-\u2013\u2014'\"\u2018\u201c\\\\^`$%]|[\\w-]++[.:/]\\S)|\\s*+\\z)");
  private static final Pattern ROOT_PROMPT = Pattern.compile("#\\s++(?=curl(\\.exe)?\\s)");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?:^|\\s|\\$env:|\\$)([A-Za-z_]\\w*+)(?:=| = )(?=[^\\s$`]|\\$[^(])");
  private static final Pattern NOT_CURL =
      Pattern.compile(
          "(?m)Invoke-(WebRequest|RestMethod)|^\\s*+(await )?fetch\\(|^(\\$ )?(wget|https?) ");

  private PastedText() {}

  /** What the shell would hand to cURL. A bare URL is a command with that one argument. */
  static List<String> arguments(String pasted, Placeholders placeholders) {
    if (pasted.length() > MAX_LENGTH) {
      throw Failure.config(null, "The command is longer than 1 MB.");
    }
    String text = normalized(pasted);
    int start = commandIn(text);
    if (start < 0) {
      // A line that starts with # may also be the prompt of root.
      text = ROOT_PROMPT.matcher(text).replaceFirst("");
      start = commandIn(text);
    }
    if (start < 0) {
      return List.of("--url", bareUrl(text));
    }
    String before = withoutComments(text.substring(0, start));
    for (Matcher assignment = ASSIGNMENT.matcher(before); assignment.find(); ) {
      ShellWords value = new ShellWords(before.substring(assignment.end()), placeholders);
      placeholders.define(new Placeholder(Source.VARIABLE, assignment.group(1)), value.word());
      assignment.region(before.length() - value.rest().length(), before.length());
    }
    String command = text.substring(start);
    if (before.matches("(?s).*`curl")) {
      command = command.replaceFirst("`(?!\n)", "\n#");
    }
    ShellWords shell = ShellWords.ofCommand(command, placeholders);
    List<String> words = shell.words();
    if (commandIn(shell.rest()) >= 0) {
      throw Failure.config(
          null, "There is more than one cURL command. Paste only the one that lists the records.");
    }
    return words;
  }

  private static String normalized(String pasted) {
    String text =
        pasted
            .replaceAll("[\uFEFF\u200B]", "")
            .replaceAll("[\u00a0\u202f]", " ")
            .replaceAll("\r\n?", "\n");
    // An editor leaves spaces behind a line's last backslash, and a terminal puts > on the next.
    return text.replaceAll("(?<=\\s[\\\\^`])[ \t]++\n", "\n")
        .replaceAll("(?<=[\\\\^`]\n)(>>?|More\\?) ", "");
  }

  /** Where the arguments of the first command that is no comment start, or -1. */
  private static int commandIn(String text) {
    for (Matcher curl = CURL.matcher(text); curl.find(); ) {
      String line = text.substring(text.lastIndexOf('\n', curl.start()) + 1, curl.end());
      if (!COMMENT.matcher(line).matches() && !line.contains("://")) {
        return curl.end();
      }
    }
    return -1;
  }

  private static String bareUrl(String text) {
    if (NOT_CURL.matcher(text).find()) {
      throw Failure.config(
          null, "This is not a cURL command. In the browser, choose Copy as cURL.");
    }
    String url = withoutComments(text).strip();
    if (url.contains("\n")) {
      throw Failure.config(null, "Paste one URL, or a command that starts with curl.");
    }
    return url.replaceFirst("^GET +(.*?)( HTTP/[0-9.]+)?$", "$1")
        .replaceFirst("^[<'\"`\u2018\u201c](.*)[>'\"`\u2019\u201d]$", "$1");
  }

  private static String withoutComments(String text) {
    return text.lines()
        .filter(line -> !COMMENT.matcher(line).matches())
        .collect(Collectors.joining("\n"));
  }
}
