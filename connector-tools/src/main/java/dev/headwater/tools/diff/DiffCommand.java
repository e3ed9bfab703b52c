package dev.headwater.tools.diff;

import dev.headwater.cli.Shell;
import dev.headwater.document.Node;
import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Failure;
import dev.headwater.inspect.Outline;
import dev.headwater.value.Json;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compares two manifests, without a config or a request. */
@Command(name = "diff", description = "List what a new version changes for its users.")
public final class DiffCommand implements Callable<Integer> {
  enum Format {
    text,
    json
  }

  private final Shell shell;

  @Parameters(index = "0", paramLabel = "OLD", description = "The earlier manifest.")
  private Path before = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The later manifest.")
  private Path after = Path.of("");

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
  private Format format = Format.text;

  public DiffCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    PrintStream out = shell.printer();
    try {
      Diff diff = compare();
      if (format == Format.json) {
        out.println(Json.print(toJson(diff)));
      } else if (diff.changes().isEmpty()) {
        out.println("Nothing that a user would notice has changed.");
      } else {
        diff.lines().forEach(out::println);
        out.printf("%nThis is a %s step.%n", diff.step());
      }
      return 0;
    } catch (Failure failure) {
      shell.err().println("error: " + failure.getMessage());
      return 1;
    }
  }

  private Diff compare() {
    Outline earlier = Outline.read(before);
    Outline later = Outline.read(after);
    PythonCode old = codeOf(earlier, before);
    PythonCode fresh = codeOf(later, after);
    Diff diff =
        Diff.between(earlier, later)
            .withCode(old == null ? null : old.source(), fresh == null ? null : fresh.source());
    return old == null || fresh == null ? diff : diff.withCdk(old.cdkVersion(), fresh.cdkVersion());
  }

  /** The Python beside a manifest, if the manifest has a use for it. */
  private static @Nullable PythonCode codeOf(Outline outline, Path manifest) {
    boolean namesClass =
        outline.document().distinctNodes().stream()
            .anyMatch(node -> node.get("class_name") instanceof Node.Scalar);
    return namesClass ? PythonCode.beside(manifest, Map.of()) : null;
  }

  private static Map<String, Object> toJson(Diff diff) {
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("version", 1L);
    report.put("step", diff.step().toString());
    report.put("changes", diff.changes().stream().map(DiffCommand::toJson).toList());
    return report;
  }

  private static Map<String, Object> toJson(Change change) {
    Map<String, Object> item = new LinkedHashMap<>();
    item.put("step", change.step().toString());
    item.put("breaking", change.breaking());
    item.put("subject", change.subject());
    item.put("message", change.message());
    return item;
  }
}
