package dev.headwater.document;

import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Names the usual causes of YAML syntax errors. It quotes no line, which may hold a secret. */
final class YamlErrors {
  static final String UNQUOTED_TEMPLATE =
      "a value that starts with {{ or {% must be in quotes, or YAML reads it as an object";

  private static final String CURLY_QUOTE =
      "curly quotes do not quote text; use straight ones (\" or ')";
  private static final String NON_BREAKING_SPACE =
      "this is a non-breaking space; replace it with an ordinary one";
  private static final Pattern NON_BREAKING_AFTER_KEY = Pattern.compile("(?m)^[ -]*[\\w$]+:\u00a0");
  private static final String OPENING_CURLY = "“”‘„";
  private static final Pattern STARTS_TEMPLATE = Pattern.compile("^[^\"'#{]*[:-]\\s+\\{[{%]");

  private YamlErrors() {}

  static Failure explain(MarkedYAMLException error, String text, String file) {
    String problem = error.getProblem();
    boolean unclosed = problem.contains("end of stream") || problem.contains("expected ':'");
    Mark mark =
        unclosed && error.getContextMark() != null
            ? error.getContextMark()
            : error.getProblemMark();
    Matcher pasted = NON_BREAKING_AFTER_KEY.matcher(text);
    if (pasted.find() && locate(text, pasted.end() - 1, file).line() <= mark.getLine() + 1) {
      return Failure.config(locate(text, pasted.end() - 1, file), NON_BREAKING_SPACE);
    }
    String line = text.lines().skip(mark.getLine()).findFirst().orElse("");
    return Failure.config(
        new Location(file, mark.getLine() + 1, mark.getColumn() + 1),
        "not valid YAML: " + cause(problem, line));
  }

  static Failure explain(ReaderException error, String text, String file) {
    return Failure.config(
        locate(text, Math.max(0, text.indexOf(error.getCodePoint())), file),
        String.format(
            Locale.ROOT,
            "not valid YAML: remove the control character U+%04X",
            error.getCodePoint()));
  }

  private static Location locate(String text, int offset, String file) {
    String before = text.substring(0, offset);
    int line = 1 + (int) before.chars().filter(character -> character == '\n').count();
    return new Location(file, line, offset - before.lastIndexOf('\n'));
  }

  /** Word processors and web pages leave characters that YAML takes for part of the text. */
  static void refusePastedCharacters(String plain, Location location) {
    if (plain.startsWith("\u00a0")) {
      throw Failure.config(location, NON_BREAKING_SPACE);
    }
    if (!plain.isEmpty() && OPENING_CURLY.indexOf(plain.charAt(0)) >= 0) {
      throw Failure.config(location, CURLY_QUOTE);
    }
  }

  private static String cause(String problem, String line) {
    if (line.chars().anyMatch(character -> OPENING_CURLY.indexOf(character) >= 0)) {
      return CURLY_QUOTE;
    } else if (line.startsWith("```")) {
      return "this is a Markdown code fence; remove the line";
    } else if (problem.contains("(TAB)")) {
      return "this is a tab; indent with spaces";
    } else if (STARTS_TEMPLATE.matcher(line).find()) {
      return UNQUOTED_TEMPLATE;
    } else if (problem.contains("cannot start any token")) {
      return "a value that starts with this character must be in quotes";
    } else if (problem.contains("mapping values are not allowed")) {
      return "unexpected colon; check this line's indentation, or put text with \": \" in quotes";
    } else if (problem.contains("end of stream")) {
      return "this quote is never closed";
    } else if (problem.contains("expected ':'")) {
      return "this key needs a colon and a space after it";
    } else if (problem.contains("expected <block end>")) {
      return "this does not continue the lines above; check its indentation and its quotes";
    } else if (problem.contains("unknown escape character")) {
      return "a backslash in double quotes must be written twice; or use single quotes";
    }
    return problem;
  }
}
