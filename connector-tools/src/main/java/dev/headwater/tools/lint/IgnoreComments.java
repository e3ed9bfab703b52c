package dev.headwater.tools.lint;

import dev.headwater.failure.Location;
import dev.headwater.failure.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The comments that silence rules. */
final class IgnoreComments {
  private static final Pattern COMMENT =
      Pattern.compile(
          "(?<!\\S)#\\s*lint-ignore(-file)?(?![\\w-])[ \\t]*([\\w-]+(?:[ \\t]*,[ \\t]*[\\w-]+)*)?");
  // YAML 1.1 counts these as line breaks, and so do the findings' lines.
  private static final Pattern LINE =
      Pattern.compile("([^\\r\\n\\u0085\\u2028\\u2029]*+)(\\r\\n|[\\s\\S]|$)");

  /** One rule of one comment, and the lines that it covers. */
  private record Ignore(String rule, Location location, int firstLine, int lastLine) {
    boolean covers(Finding finding) {
      int line = finding.location().line();
      return finding.rule().id().equals(rule) && line >= firstLine && line <= lastLine;
    }
  }

  private final List<Ignore> ignores = new ArrayList<>();
  private final List<MatchResult> lines;

  IgnoreComments(String text, String file, SourceMap source) {
    lines = text.contains("lint-ignore") ? LINE.matcher(text).results().toList() : List.of();
    for (int index = 0; index < lines.size(); index++) {
      for (Matcher comment = COMMENT.matcher(line(index)); comment.find(); ) {
        if (source.isInsideScalar(lines.get(index).start() + comment.start())) {
          continue;
        }
        boolean wholeFile = comment.group(1) != null;
        int target = nextCode(index);
        for (String rule : Objects.requireNonNullElse(comment.group(2), "").split(",", -1)) {
          ignores.add(
              new Ignore(
                  rule.strip(),
                  new Location(file, index + 1, comment.start() + 1),
                  wholeFile ? 0 : target + 1,
                  wholeFile ? Integer.MAX_VALUE : endOfBlock(target)));
        }
      }
    }
  }

  /**
   * Drops the silenced findings, and adds one for each comment that silences nothing.
   *
   * @param ran whether a rule had the chance to find something
   */
  List<Finding> filter(List<Finding> findings, Predicate<Rule> ran) {
    List<Finding> all = new ArrayList<>(findings);
    Map<String, Rule> rules = new LinkedHashMap<>();
    List.of(Rule.values()).forEach(rule -> rules.put(rule.id(), rule));
    for (Ignore ignore : ignores) {
      Rule rule = rules.get(ignore.rule());
      if (ignore.rule().isEmpty()) {
        all.add(stale(ignore, "this comment names no rule"));
      } else if (rule == null) {
        String hint = Suggestions.didYouMean(ignore.rule(), rules.keySet());
        all.add(stale(ignore, "there is no rule \"" + ignore.rule() + "\"" + hint));
      } else if (ran.test(rule)
          && rule != Rule.STALE_IGNORE
          && findings.stream().noneMatch(ignore::covers)) {
        all.add(stale(ignore, ignore.rule() + " finds nothing here"));
      }
    }
    all.removeIf(finding -> ignores.stream().anyMatch(ignore -> ignore.covers(finding)));
    return all;
  }

  private static Finding stale(Ignore ignore, String detail) {
    return new Finding(Rule.STALE_IGNORE, ignore.location(), detail, null);
  }

  private String line(int index) {
    return lines.get(index).group(1);
  }

  /** The first line from here on that is neither blank nor only a comment. */
  private int nextCode(int from) {
    int index = from;
    while (index < lines.size() && (line(index).isBlank() || line(index).strip().startsWith("#"))) {
      index++;
    }
    return index;
  }

  /** The index of the first line that no longer belongs to an entry or an item. */
  private int endOfBlock(int first) {
    int index = nextCode(first + 1);
    while (index < lines.size() && depthOf(index) > depthOf(first)) {
      index = nextCode(index + 1);
    }
    return index;
  }

  /** A list may start in its key's column, and is still inside it. */
  private int depthOf(int index) {
    String content = line(index).stripLeading();
    boolean item = content.equals("-") || content.startsWith("- ");
    return 2 * (line(index).length() - content.length()) + (item ? 1 : 0);
  }
}
