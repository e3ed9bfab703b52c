package dev.headwater.template.builtins;

import dev.headwater.template.python.Escapes;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Limits;
import dev.headwater.template.python.PythonError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A Python regular expression, run by {@code java.util.regex} with a bound on backtracking. */
final class Regex {
  private static final int MAX_CACHED = 256;
  private static final Map<String, Regex> CACHE = new ConcurrentHashMap<>();
  private static final Pattern REPLACEMENT_ESCAPE =
      Pattern.compile(
          "(?s)\\\\(?:g<(?<name>\\w+)>|0[0-7]{0,2}|[1-3][0-7]{2}|(?<number>\\d\\d?)|(?<other>.?))");

  private final Pattern pattern;
  private final Map<String, Integer> groupNumbers;

  private Regex(String source) {
    RegexTranslator translator = new RegexTranslator(source);
    try {
      pattern = translator.compile();
    } catch (PatternSyntaxException malformed) {
      throw PythonError.of(
          "the regular expression \"" + source + "\" is malformed: " + malformed.getDescription());
    }
    groupNumbers = translator.groupNumbers();
  }

  static Regex of(String source) {
    if (CACHE.size() > MAX_CACHED) {
      CACHE.clear();
    }
    return CACHE.computeIfAbsent(source, Regex::new);
  }

  /** Empty without a match or a group, and null if the group took no part in the match. */
  @Nullable String firstGroup(String text, Evaluation evaluation) {
    Matcher matcher = pattern.matcher(new Metered(text, evaluation));
    return matcher.groupCount() > 0 && matcher.find() ? matcher.group(1) : "";
  }

  String replace(String text, String replacement, Evaluation evaluation) {
    Matcher matcher = pattern.matcher(new Metered(text, evaluation));
    List<Object> parts = parseReplacement(replacement, matcher.groupCount());
    StringBuilder out = new StringBuilder();
    int copied = 0;
    while (matcher.find()) {
      // Java tries an empty match between the halves of a surrogate pair.
      if (matcher.start() > 0
          && matcher.start() < text.length()
          && Character.isSurrogatePair(
              text.charAt(matcher.start() - 1), text.charAt(matcher.start()))) {
        continue;
      }
      out.append(text, copied, matcher.start());
      for (Object part : parts) {
        out.append(
            part instanceof Integer group
                ? Objects.requireNonNullElse(matcher.group(group), "")
                : part);
        Limits.checkCharacters(out.length());
      }
      copied = matcher.end();
    }
    return out.append(text, copied, text.length()).toString();
  }

  /** Texts and the numbers of groups. */
  private List<Object> parseReplacement(String replacement, int groupCount) {
    List<Object> parts = new ArrayList<>();
    Matcher escape = REPLACEMENT_ESCAPE.matcher(replacement);
    int copied = 0;
    while (escape.find()) {
      parts.add(replacement.substring(copied, escape.start()));
      String group = escape.group("name") != null ? escape.group("name") : escape.group("number");
      parts.add(group != null ? groupNumber(group, groupCount) : character(escape.group()));
      copied = escape.end();
    }
    parts.add(replacement.substring(copied));
    return parts;
  }

  private int groupNumber(String group, int groupCount) {
    long number =
        Members.keyOf(group) instanceof Long written
            ? written
            : groupNumbers.getOrDefault(group, -1);
    if (number < 0 || number > groupCount) {
      throw PythonError.of(
          "the replacement refers to the group " + group + ", which does not exist");
    }
    return (int) number;
  }

  private static String character(String escape) {
    if (escape.matches("\\\\([0-7]+|[abfnrtv\\\\])")) {
      return Escapes.decode(escape);
    } else if (escape.matches("\\\\[a-zA-Z]?")) {
      throw PythonError.of("the replacement has the unknown escape " + escape);
    }
    return escape;
  }

  /** Counts the characters that the matcher reads, which is the only way to interrupt it. */
  private static final class Metered implements CharSequence {
    private final String text;
    private final Evaluation evaluation;
    private long reads;

    Metered(String text, Evaluation evaluation) {
      this.text = text;
      this.evaluation = evaluation;
    }

    @Override
    public char charAt(int index) {
      if (++reads > Limits.REGEX_STEPS) {
        throw PythonError.of(
            "a regular expression takes more than " + Limits.REGEX_STEPS + " steps");
      } else if (reads % 16 == 0) {
        evaluation.spend(1);
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
