package dev.headwater.server.editing;

import dev.headwater.server.api.EditingApi.Diagnostic;
import dev.headwater.server.api.EditingApi.QuickFix;
import dev.headwater.server.api.EditingApi.Severity;
import dev.headwater.server.api.EditingApi.StreamOutline;
import dev.headwater.server.api.EditingApi.Validation;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.tools.lint.Finding;
import dev.headwater.tools.lint.Fix;
import dev.headwater.tools.lint.Linter;
import dev.headwater.tools.lint.Report;

/** Lints the text in an editor. */
final class Validator {
  private Validator() {}

  static Validation validate(ManifestFile file, String text) {
    int start = text.startsWith("\uFEFF") ? 1 : 0;
    Report report =
        new Linter(false, file.plugins()).lint(text.substring(start), file.path().toString());
    return new Validation(
        report.findings().stream().map(finding -> describe(finding, file, start)).toList(),
        report.streams().stream()
            .map(
                stream ->
                    new StreamOutline(
                        stream.name(), file.position(stream.location()), stream.binds()))
            .toList());
  }

  private static Diagnostic describe(Finding finding, ManifestFile file, int start) {
    Fix fix = finding.fix();
    return new Diagnostic(
        Severity.valueOf(finding.rule().severity().name()),
        finding.rule().id(),
        file.shorten(finding.detail()),
        finding.rule().advice(),
        file.position(finding.location()),
        fix == null
            ? null
            : new QuickFix(fix.title(), start + fix.start(), start + fix.end(), fix.replacement()));
  }
}
