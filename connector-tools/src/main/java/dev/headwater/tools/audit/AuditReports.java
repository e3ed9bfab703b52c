package dev.headwater.tools.audit;

import dev.headwater.tools.audit.CheckResult.Finding;
import dev.headwater.tools.audit.CheckResult.Verdict;
import dev.headwater.tools.doubts.DoubtReports;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes an audit's report for a person or for a script. */
final class AuditReports {
  private static final int KEYS_SHOWN = 10;

  private AuditReports() {}

  static String text(Audit.Report report, long budget) {
    StringBuilder text = new StringBuilder();
    String stream = null;
    for (CheckResult check : report.checks()) {
      if (!check.stream().equals(stream)) {
        stream = check.stream();
        text.append(stream).append('\n');
      }
      text.append("  %-14s%-9s%s\n".formatted(check.verdict(), check.check(), check.message()));
      if (check.finding() != null) {
        text.append(details(check.finding()).indent(4));
      }
    }
    text.append(DoubtReports.text(report.doubts()));
    text.append(
        "%s failed, %s inconclusive, %s passed. Sent %s of at most %s requests.\n"
            .formatted(
                report.count(Verdict.FAILED),
                report.count(Verdict.INCONCLUSIVE),
                report.count(Verdict.PASSED),
                report.requests(),
                budget));
    report
        .unchecked()
        .forEach(
            (name, checks) ->
                text.append(
                    checks.stream()
                        .map(Object::toString)
                        .collect(
                            Collectors.joining(", ", "Could not check " + name + ": ", ".\n"))));
    if (report.checks().stream().anyMatch(check -> check.message().equals(BudgetedReader.SPENT))) {
      text.append("Raise --max-requests, or narrow the audit with --stream or --state.\n");
    }
    return text.toString().replaceAll("[\\p{Cc}&&[^\\n]]", "?");
  }

  static String json(Audit.Report report) {
    Map<String, @Nullable Object> json = Values.objectOf("requests", report.requests());
    json.put("checks", report.checks().stream().map(AuditReports::json).toList());
    json.put("doubts", DoubtReports.json(report.doubts()));
    json.put("unchecked", List.copyOf(report.unchecked().keySet()));
    return Json.print(json) + "\n";
  }

  private static Object json(CheckResult check) {
    Map<String, @Nullable Object> json = Values.objectOf("stream", check.stream());
    json.put("check", check.check().toString());
    json.put("verdict", check.verdict().toString());
    json.put("message", check.message());
    Finding finding = check.finding();
    if (finding != null) {
      json.put("file", finding.location().file());
      json.put("line", (long) finding.location().line());
      json.put("column", (long) finding.location().column());
      json.put("keys", finding.keys());
      json.put("requests", finding.requests());
      json.put("fix", finding.fix());
    }
    return json;
  }

  private static String details(Finding finding) {
    List<String> keys = finding.keys();
    String more = keys.size() > KEYS_SHOWN ? " and " + (keys.size() - KEYS_SHOWN) + " more" : "";
    String shown = String.join(", ", keys.subList(0, Math.min(KEYS_SHOWN, keys.size())));
    return "%s%sat:      %s\nfix:     %s"
        .formatted(
            keys.isEmpty() ? "" : "keys:    " + shown + more + "\n",
            finding.requests().stream()
                .map(request -> "request: " + request + "\n")
                .collect(Collectors.joining()),
            finding.location(),
            finding.fix());
  }
}
