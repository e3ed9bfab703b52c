package dev.headwater.tools.lint;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.Manifest;
import dev.headwater.failure.Failure;
import dev.headwater.spi.ComponentFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Runs every check over a manifest.
 *
 * @param portable whether to report what Airbyte's runtime would get wrong, too
 * @param plugins what supplies custom components, by class name
 */
public record Linter(boolean portable, Map<String, ComponentFactory> plugins) {
  /**
   * Lints a text, which need not be saved.
   *
   * @param file names the text, and the folder that schema files are read from
   */
  public Report lint(String text, String file) {
    List<Failure> duplicates = new ArrayList<>();
    Node document;
    try {
      document = Documents.parse(text, file, duplicates::add);
    } catch (Failure malformed) {
      return Report.unreadable(malformed, file);
    }
    Layout layout = new Layout(text, document);
    Findings findings = new Findings(file);
    duplicates.forEach(duplicate -> findings.add(Rule.DUPLICATE, duplicate));
    Set<String> secrets = LiteralSecrets.find(document, findings);
    List<Report.StreamStatus> streams = List.of();
    boolean complete = false;
    try {
      Resolution resolution = Resolution.of(document, findings);
      Subject subject =
          new Subject(Manifest.parts(resolution.manifest(), plugins), layout, findings);
      new FieldCheck(subject, resolution).run();
      new TemplateCheck(subject).run();
      // What a broken reference leaves missing is no mistake of its own.
      complete = resolution.complete();
      streams = new BindingCheck(subject, complete).run();
      if (complete) {
        resolution.reportUnused(layout, findings);
        checkMeaning(subject);
      }
    } catch (Failure refused) {
      findings.add(Rule.INVALID, refused);
    }
    Predicate<Rule> ran = complete ? rule -> portable || !rule.needsPortable() : rule -> false;
    List<Finding> shown =
        new Silences(text, file, layout)
            .filter(findings.all(), ran).stream()
                .map(finding -> LiteralSecrets.mask(finding, secrets))
                .sorted(
                    Comparator.<Finding>comparingInt(finding -> finding.location().line())
                        .thenComparingInt(finding -> finding.location().column())
                        .thenComparing(Finding::rule))
                .toList();
    return new Report(shown, streams);
  }

  private void checkMeaning(Subject subject) {
    for (StreamView stream : subject.streams()) {
      CursorCheck.run(subject, stream);
      DependencyCheck.run(subject, stream);
      MovingRowsCheck.run(subject, stream);
      SchemaCheck.run(subject, stream);
      SliceKeyCheck.run(subject, stream);
    }
    PagingCheck.run(subject);
    new RequestCheck(subject).run();
    ResponseCheck.run(subject);
    new InputCheck(subject).run();
    if (portable) {
      new RefusalCheck(subject).run();
      new DivergenceCheck(subject).run();
    }
  }
}
