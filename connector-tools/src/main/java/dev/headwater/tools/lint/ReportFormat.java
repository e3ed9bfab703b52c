package dev.headwater.tools.lint;

import dev.headwater.value.Json;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The ways to print findings. */
enum ReportFormat {
  TEXT,
  JSON,
  SARIF;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  String print(List<Finding> findings, List<Finding> fixed) {
    return switch (this) {
      case TEXT -> asText(findings, fixed);
      case JSON ->
          findings.stream()
              .map(finding -> "\n  " + Json.print(asJson(finding)))
              .collect(Collectors.joining(",", "[", findings.isEmpty() ? "]\n" : "\n]\n"));
      case SARIF -> Sarif.logOf(findings) + "\n";
    };
  }

  private static Map<String, Object> asJson(Finding finding) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("file", finding.location().file());
    object.put("line", Math.max(1L, finding.location().line()));
    object.put("column", Math.max(1L, finding.location().column()));
    object.put("rule", finding.rule().id());
    object.put("severity", finding.rule().severity().toString());
    object.put("message", finding.message());
    return object;
  }

  private static String asText(List<Finding> findings, List<Finding> fixed) {
    StringBuilder text = new StringBuilder();
    for (Finding finding : fixed) {
      text.append(line(finding, "fixed", Objects.requireNonNull(finding.fix()).title()));
    }
    Set<Rule> explained = EnumSet.noneOf(Rule.class);
    for (Finding finding : findings) {
      text.append(line(finding, finding.rule().severity().toString(), finding.detail()));
      if (explained.add(finding.rule())) {
        text.append("    " + finding.rule().harm() + ".\n    " + finding.rule().cure() + ".\n");
      }
    }
    return text + summaryOf(findings) + "\n";
  }

  /** A manifest's keys may hold line breaks, and escapes that a terminal would obey. */
  private static String line(Finding finding, String label, String detail) {
    String line =
        finding.location() + ": " + label + ": " + detail + " [" + finding.rule().id() + "]";
    return line.replaceAll("\\p{Cc}", "\uFFFD") + "\n";
  }

  private static String summaryOf(List<Finding> findings) {
    StringJoiner counts = new StringJoiner(", ").setEmptyValue("No findings");
    for (Rule.Severity severity : Rule.Severity.values()) {
      long count =
          findings.stream().filter(finding -> finding.rule().severity() == severity).count();
      if (count > 0) {
        counts.add(count + " " + severity + (count == 1 ? "" : "s"));
      }
    }
    long fixable =
        findings.stream().map(Finding::fix).filter(fix -> fix != null && fix.safe()).count();
    return counts + (fixable == 0 ? "." : "; --fix corrects " + fixable + ".");
  }
}
