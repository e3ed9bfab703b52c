package dev.headwater.tools.registry;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "add", description = "Show a connector's licence, and copy it into a workspace.")
final class AddCommand implements Callable<Integer> {
  @ParentCommand private @Nullable ConnectorsCommand parent;

  @Parameters(
      index = "0",
      paramLabel = "NAME[@VERSION]",
      description = "Such as jira or source-jira@4.3.15. By default the latest version.")
  private String wanted = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "The workspace, in which it gets a folder. By default ./connectors.")
  private Path workspace = Path.of("connectors");

  @Option(
      names = "--registry",
      paramLabel = "URL|FOLDER",
      description = ConnectorsCommand.REGISTRY_HELP + "Airbyte's public registry.")
  private String registry = Registry.PUBLIC;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The name of its folder. By default the connector's.")
  private @Nullable String name;

  @Option(names = "--yes", description = "Do not ask. Without a terminal, nothing is asked anyway.")
  private boolean yes;

  @Option(names = "--dry-run", description = "Show the connector and its licence only.")
  private boolean dryRun;

  @Override
  public Integer call() {
    ConnectorsCommand terminal = requireNonNull(parent);
    return terminal.reporting(() -> add(terminal));
  }

  private int add(ConnectorsCommand terminal) {
    String[] parts = wanted.split("@", 2);
    Release release =
        terminal.registry(registry).fetch(parts[0], parts.length > 1 ? parts[1] : null);
    NewFolder folder =
        new NewFolder(workspace, requireNonNullElse(name, release.connector().name()));
    Path taken = folder.namesake();
    if (taken != null && !dryRun) {
      throw Failure.config(
          null,
          taken + " exists; update it with `connectors update`, or add a second one with --name");
    }
    describe(release, terminal);
    if (dryRun) {
      return 0;
    } else if (!yes && terminal.canAsk() && !terminal.confirms("Add it under this licence?")) {
      terminal.print("Nothing was added.");
      return ExitStatus.FAILED;
    }
    folder.write(release.files());
    terminal.print("Added " + folder.path() + ".");
    explain(release.template(), folder.path(), terminal);
    return 0;
  }

  private static void describe(Release release, ConnectorsCommand terminal) {
    ListedConnector connector = release.connector();
    License license = release.license();
    terminal.print(
        "%s: %s %s, from %s"
            .formatted(
                connector.title(),
                connector.name(),
                connector.version(),
                release.origin().registry()));
    terminal.print(
        "Licence: "
            + license.name()
            + (license.url() == null ? "" : " (" + license.id() + "), " + license.url()));
    terminal.print("  " + license.terms());
    if (release.hasPython()) {
      terminal.print("It holds Python code, in components.py.");
      terminal.print(
          "  Adding runs none of it. When you use the connector, it runs with your rights.");
    }
    release.warnings().forEach(terminal::print);
    terminal.print("");
  }

  private static void explain(ConfigTemplate template, Path folder, ConnectorsCommand terminal) {
    Path config = folder.resolve(Release.CONFIG);
    if (!template.blanks().isEmpty()) {
      terminal.print("Fill in " + config + ", which git ignores:");
      List<List<String>> rows =
          template.blanks().stream().map(blank -> List.of(blank.path(), blank.title())).toList();
      TerminalText.table(rows, Set.of()).forEach(terminal::print);
    }
    if (!template.optional().isEmpty()) {
      terminal.print("Optional inputs: " + String.join(", ", template.optional()));
    }
    terminal.print("To try it, open the workspace in the IDE, or run:");
    terminal.print(
        "  headwater check --manifest %s --config %s"
            .formatted(quoted(folder.resolve(Release.MANIFEST)), quoted(config)));
  }

  private static String quoted(Path path) {
    String text = path.toString();
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
