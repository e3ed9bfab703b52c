package dev.headwater.tools.registry;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.headwater.cli.ExitStatus;
import dev.headwater.failure.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "update", description = "Show what a newer version changes, then take it.")
final class UpdateCommand implements Callable<Integer> {
  @ParentCommand private @Nullable ConnectorsCommand parent;

  @Parameters(
      paramLabel = "FOLDER",
      description = "An added connector, or a workspace for all of them. By default ./connectors.")
  private List<Path> folders = List.of();

  @Option(
      names = "--registry",
      paramLabel = "URL|FOLDER",
      description = ConnectorsCommand.REGISTRY_HELP + "the one that the connector came from.")
  private @Nullable String registry;

  @Option(
      names = "--to",
      paramLabel = "VERSION",
      description = "The version for one connector, which may be older. By default the latest.")
  private @Nullable String version;

  @Option(names = "--yes", description = "Do not ask. Without a terminal, this is needed.")
  private boolean yes;

  @Option(names = "--dry-run", description = "Show the plan only.")
  private boolean dryRun;

  @Option(
      names = "--force",
      description = "Replace files that you edited, and keep a copy of each.")
  private boolean force;

  @Override
  public Integer call() {
    ConnectorsCommand terminal = requireNonNull(parent);
    return terminal.reporting(() -> updateAll(terminal));
  }

  private int updateAll(ConnectorsCommand terminal) {
    List<Path> connectors =
        (folders.isEmpty() ? List.of(Path.of("connectors")) : folders)
            .stream().flatMap(folder -> connectorsIn(folder).stream()).toList();
    if (version != null && connectors.size() > 1) {
      throw Failure.config(null, "--to takes one connector; name its folder");
    }
    int status = 0;
    for (Path connector : connectors) {
      status = Math.max(status, terminal.reporting(() -> update(connector, terminal)));
    }
    return status;
  }

  private static List<Path> connectorsIn(Path folder) {
    if (wasAdded(folder)) {
      return List.of(folder);
    }
    String[] names = folder.toAbsolutePath().toFile().list((same, name) -> !name.startsWith("."));
    if (names == null) {
      throw Failure.config(null, folder + " is no folder; name a connector's, or a workspace");
    }
    List<Path> added =
        Arrays.stream(names).sorted().map(folder::resolve).filter(UpdateCommand::wasAdded).toList();
    if (added.isEmpty()) {
      throw Failure.config(
          null,
          "%s holds nothing that `connectors add` wrote: no folder there has an %s"
              .formatted(folder, Origin.FILE));
    }
    return added;
  }

  private static boolean wasAdded(Path folder) {
    return Files.exists(folder.resolve(Origin.FILE));
  }

  private int update(Path folder, ConnectorsCommand terminal) {
    Origin origin = Origin.read(folder);
    Release release =
        terminal
            .registry(requireNonNullElse(registry, origin.registry()))
            .fetch(origin.name(), version);
    String next = release.connector().version();
    String present = folder + ": " + origin.name() + " " + origin.version();
    Update update = new Update(folder, origin, release);
    if (version == null && Names.isLater(origin.version(), next)) {
      terminal.print(present + " is newer than the registry's " + next + ", and stays.");
      return 0;
    } else if (!update.isNeeded()) {
      terminal.print(present + " is up to date.");
      return 0;
    }
    terminal.print(present + " -> " + next);
    update.lines().forEach(line -> terminal.print("  " + line));
    if (dryRun) {
      return 0;
    } else if (update.losesPython()) {
      throw Failure.config(
          null,
          "%s was not updated, since it would lose the components.py that %s needs; tell whoever keeps the registry"
              .formatted(folder, next));
    } else if (!update.conflicts().isEmpty() && !force) {
      throw Failure.config(
          null,
          "%s was not updated, because of your edits; --force updates it and keeps a copy of %s"
              .formatted(folder, String.join(" and ", update.conflicts())));
    } else if (!yes && !terminal.canAsk()) {
      throw Failure.config(null, folder + " was not updated; to accept this plan, add --yes");
    } else if (!yes && !terminal.confirms("Update it?")) {
      terminal.print("Nothing was changed.");
      return ExitStatus.FAILED;
    }
    update.apply().forEach(copy -> terminal.print("Your edited file is now " + copy + "."));
    terminal.print("Updated " + folder + " to " + next + ".");
    return 0;
  }
}
