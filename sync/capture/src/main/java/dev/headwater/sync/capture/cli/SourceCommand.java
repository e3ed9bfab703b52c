package dev.headwater.sync.capture.cli;

import static java.util.stream.Collectors.joining;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Output;
import dev.headwater.cli.Shell;
import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.protocol.Checkpoint;
import dev.headwater.protocol.Message.CatalogMessage;
import dev.headwater.protocol.Message.SpecMessage;
import dev.headwater.protocol.SavedStates;
import dev.headwater.sync.capture.DatabaseSource;
import dev.headwater.sync.capture.database.Finding;
import dev.headwater.sync.capture.database.Settings;
import dev.headwater.sync.catalog.ConfiguredStream;
import dev.headwater.sync.connection.RunOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The protocol's four commands, for a database. */
@Command(name = "source-database", description = "Read a database as a plain Airbyte source.")
final class SourceCommand {
  private final Shell shell;

  SourceCommand(Shell shell) {
    this.shell = shell;
  }

  @Command(name = "spec", description = "Print the settings of a database.")
  int spec() {
    return run(messages -> messages.send(new SpecMessage(Settings.schema(), "", null)));
  }

  @Command(name = "check", description = "Say what the database lacks, and how to fix that.")
  int check(@Mixin ConfigOptions options) {
    return run(messages -> check(options.read(shell.environment(), messages::warn), messages));
  }

  @Command(name = "discover", description = "Print the tables and their schemas.")
  int discover(@Mixin ConfigOptions options) {
    return run(
        messages -> {
          try (DatabaseSource source = open(options, messages)) {
            messages.send(new CatalogMessage(source.discover()));
          }
        });
  }

  @Command(name = "read", description = "Print the rows and changes, and the state to resume from.")
  int read(
      @Mixin ConfigOptions options,
      @Option(
              names = "--catalog",
              order = 10,
              paramLabel = "FILE",
              description = "The streams to read. By default all.")
          @Nullable Path catalog,
      @Option(
              names = "--state",
              order = 11,
              paramLabel = "FILE",
              description =
                  "Where to resume: state messages, or the saved output of an earlier read. The database may then drop its log up to there.")
          @Nullable Path state) {
    return run(
        messages -> {
          try (DatabaseSource source = open(options, messages)) {
            Node entries =
                catalog == null ? null : Documents.read(catalog, "catalog", messages::warn);
            Checkpoint saved =
                state == null
                    ? new Checkpoint(Checkpoint.Kind.GLOBAL, null, Map.of())
                    : SavedStates.readCheckpoint(state);
            read(source, Catalogs.choose(source.discover(), entries, messages), saved, messages);
          }
        });
  }

  /**
   * Nothing says whether the states that it prints are kept, so none of them is acknowledged. The
   * source does that for the saved one when it opens the log.
   */
  private static void read(
      DatabaseSource source, List<ConfiguredStream> streams, Checkpoint saved, Messages messages) {
    source.verify(streams, saved.shared());
    messages.started(ConfiguredStream.ids(streams));
    source.read(streams, saved, messages);
    if (source.needsNewPlan()) {
      throw new Failure(
          Failure.Kind.TRANSIENT_ERROR,
          null,
          "a table changed its columns or was replaced during the read; read again from the last state");
    }
  }

  private void check(Node config, Messages messages) {
    try (DatabaseSource source = open(config, messages)) {
      List<Finding> findings = source.check();
      findings.stream()
          .filter(finding -> !finding.blocks())
          .forEach(finding -> messages.progress().warn(finding.text()));
      messages.checked(
          findings.stream().filter(Finding::blocks).map(Finding::text).collect(joining("\n")));
    } catch (Failure failure) {
      messages.checked(String.valueOf(failure.getMessage()));
    }
  }

  private DatabaseSource open(ConfigOptions options, Messages messages) {
    return open(options.read(shell.environment(), messages::warn), messages);
  }

  private DatabaseSource open(Node config, Messages messages) {
    Settings settings = Settings.read(config, Map.of(), shell.environment(), "");
    DatabaseSource source =
        new DatabaseSource(
            settings, shell.environment(), messages.progress(), shell.ticker(), RunOptions.SYNC);
    messages.maskWith(source::mask);
    return source;
  }

  private int run(Consumer<Messages> work) {
    try (Output output = new Output(shell)) {
      try {
        return runOrReport(work, new Messages(output.receiver()));
      } catch (Cancelled closed) {
        return output.statusWhenCut();
      }
    }
  }

  private static int runOrReport(Consumer<Messages> work, Messages messages) {
    try {
      work.accept(messages);
    } catch (Cancelled closed) {
      throw closed;
    } catch (RuntimeException | VirtualMachineError | LinkageError thrown) {
      messages.failed(thrown);
    }
    return messages.end() ? 0 : ExitStatus.FAILED;
  }
}
