package dev.headwater.tools.lint;

import dev.headwater.cli.Shell;
import dev.headwater.document.TextFiles;
import dev.headwater.engine.PluginSet;
import dev.headwater.failure.Failure;
import dev.headwater.tools.lint.Rule.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lints files, and fixes them if asked to. */
@Command(name = "lint", description = "Find what can lose data in manifests, without a request.")
public final class LintCommand implements Callable<Integer> {
  private final Shell shell;
  private final List<Finding> findings = new ArrayList<>();
  private final List<Finding> fixed = new ArrayList<>();
  private boolean unsaved;

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "The manifests.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--format",
      order = 1,
      paramLabel = "FORMAT",
      description = "text (the default), json or sarif.")
  private ReportFormat format = ReportFormat.TEXT;

  @Option(
      names = "--fix",
      order = 2,
      description = "Apply the safe fixes, and report what is left.")
  private boolean fix;

  @Option(
      names = "--portable",
      order = 3,
      description = "Also report what Airbyte's runtime lacks or gets wrong.")
  private boolean portable;

  @Option(
      names = "--strict",
      order = 4,
      description = "Exit with 1 for warnings too, not only for errors.")
  private boolean strict;

  @Option(
      names = "--plugin",
      order = 5,
      paramLabel = "JAR",
      description = "A jar that supplies custom components. May be repeated.")
  private List<Path> plugins = List.of();

  @Option(
      names = "--components",
      order = 6,
      paramLabel = "FILE",
      description =
          "The Python components, which are read but never run. By default components.py.")
  private @Nullable Path components;

  public LintCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    try {
      PluginSet jars = PluginSet.loadForCommand(plugins);
      for (Path file : new LinkedHashSet<>(files)) {
        lint(file, new Linter(portable, jars.withPythonOf(file, components, Map.of())));
      }
    } catch (Failure unusable) {
      shell.err().println("error: " + unusable.getMessage());
      return 1;
    }
    shell.printer().print(format.print(findings, fixed));
    Set<Severity> failing =
        strict ? Set.of(Severity.ERROR, Severity.WARNING) : Set.of(Severity.ERROR);
    boolean fails = findings.stream().anyMatch(found -> failing.contains(found.rule().severity()));
    return fails || unsaved ? 1 : 0;
  }

  private void lint(Path file, Linter linter) {
    String text;
    try {
      text = TextFiles.read(file, "manifest");
    } catch (Failure unreadable) {
      findings.addAll(Report.unreadable(unreadable, file.toString()).findings());
      return;
    }
    if (!fix || !saveFixed(file, text, linter)) {
      findings.addAll(linter.lint(text, file.toString()).findings());
    }
  }

  private boolean saveFixed(Path file, String text, Linter linter) {
    Fixer.FixedText result = new Fixer(file.toString(), linter).fix(text);
    try {
      if (!result.fixed().isEmpty()) {
        SourceFiles.save(file, text, result.text());
      }
    } catch (IOException failed) {
      shell.err().println("error: " + file + " was not fixed: " + failed.getMessage());
      unsaved = true;
      return false;
    }
    fixed.addAll(result.fixed());
    findings.addAll(result.left());
    return true;
  }
}
