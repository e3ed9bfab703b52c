package dev.headwater.tools.audit;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import dev.headwater.tools.audit.CheckResult.Check;
import dev.headwater.tools.audit.CheckResult.Finding;
import dev.headwater.tools.audit.CheckResult.Verdict;
import dev.headwater.tools.report.Reports;
import java.util.List;

/** Writes an audit's report for a person. */
final class AuditReports {
  private static final int KEYS_SHOWN = 10;
  private static final Joiner COMMAS = Joiner.on(", ");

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
    text.append(Reports.warnings(report.doubts()));
    text.append(
        "%s failed, %s inconclusive, %s passed. Sent %s of at most %s requests.\n"
            .formatted(
                report.count(Verdict.FAILED),
                report.count(Verdict.INCONCLUSIVE),
                report.count(Verdict.PASSED),
                report.requests(),
                budget));
    for (String name : report.unchecked()) {
      List<Check> open =
          report.checks().stream()
              .filter(check -> check.leftOpen() && check.stream().equals(name))
              .map(CheckResult::check)
              .toList();
      text.append("Could not check " + name + ": " + COMMAS.join(open) + ".\n");
    }
    if (report.checks().stream().anyMatch(check -> check.message().equals(BudgetedReader.SPENT))) {
      text.append("Raise --max-requests, or narrow the audit with --stream or --state.\n");
    }
    return text.toString().replaceAll("[\\p{Cc}&&[^\\n]]", "?");
  }

  private static String details(Finding finding) {
    StringBuilder text = new StringBuilder();
    if (!finding.keys().isEmpty()) {
      int hidden = finding.keys().size() - KEYS_SHOWN;
      text.append("keys:    " + COMMAS.join(Iterables.limit(finding.keys(), KEYS_SHOWN)));
      text.append(hidden > 0 ? " and " + hidden + " more\n" : "\n");
    }
    finding.requests().forEach(request -> text.append("request: " + request + "\n"));
    return text + "at:      " + finding.location() + "\nfix:     " + finding.fix();
  }
}
