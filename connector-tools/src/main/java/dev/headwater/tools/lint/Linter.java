package dev.headwater.tools.lint;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.engine.PluginSet;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Inspection;
import dev.headwater.inspect.StreamNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * Runs every check over a manifest.
 *
 * @param portable whether to report what Airbyte's runtime would get wrong, too
 * @param plugins what supplies custom components
 */
public record Linter(boolean portable, PluginSet plugins) {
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
    SourceMap source = new SourceMap(text, document);
    Findings findings = new Findings(file);
    duplicates.forEach(duplicate -> findings.add(Rule.DUPLICATE, duplicate));
    LiteralSecrets secrets = new LiteralSecrets(document, findings);
    List<Report.StreamStatus> streams = List.of();
    boolean complete = false;
    List<Failure> broken = new ArrayList<>();
    try {
      Inspection manifest = new Inspection(document, plugins, broken::add);
      new FieldCheck(manifest, source, findings).run();
      new TemplateCheck(manifest, source, findings).run();
      // What a broken reference leaves missing is no mistake of its own.
      complete = broken.isEmpty();
      List<Node> undefined = ClassCheck.run(manifest, plugins, findings);
      streams = new BindingCheck(manifest, findings, complete, undefined).run();
      if (complete) {
        checkMeaning(manifest, source, findings);
      }
    } catch (Failure refused) {
      findings.add(Rule.INVALID, refused);
    }
    broken.forEach(reference -> findings.add(Rule.INVALID, reference));
    Predicate<Rule> ran = complete ? rule -> portable || !rule.needsPortable() : rule -> false;
    List<Finding> shown =
        new IgnoreComments(text, file, source)
            .filter(findings.all(), ran).stream()
                .map(secrets::mask)
                .sorted(
                    Comparator.<Finding>comparingInt(finding -> finding.location().line())
                        .thenComparingInt(finding -> finding.location().column())
                        .thenComparing(Finding::rule))
                .toList();
    return new Report(shown, streams);
  }

  private void checkMeaning(Inspection manifest, SourceMap source, Findings findings) {
    new UnusedDefinitionCheck(manifest, source, findings).run();
    for (StreamNode stream : manifest.streams()) {
      CursorCheck.run(stream, source, findings);
      new DeletionCheck(stream, findings).run();
      new DependencyCheck(stream, findings).run();
      MovingRowsCheck.run(stream, source, findings);
      SchemaCheck.run(stream, source, findings);
      new SliceKeyCheck(stream, source, findings).run();
    }
    new ValueCheck(manifest, findings).run();
    PagingCheck.run(manifest, source, findings);
    new RequestCheck(manifest, findings).run();
    new ResponseCheck(manifest, findings).run();
    new InputCheck(manifest, source, findings).run();
    if (portable) {
      new RefusalCheck(manifest, source, findings).run();
      new DivergenceCheck(manifest, source, findings).run();
    }
  }
}
