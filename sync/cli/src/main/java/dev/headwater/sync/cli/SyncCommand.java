package dev.headwater.sync.cli;

import static java.util.Objects.requireNonNull;

import dev.headwater.cli.ComponentOptions;
import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.run.Selection;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.time.IsoDatetimes;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "sync",
    description = "Load what is new into DuckDB, PostgreSQL or any Airbyte destination.")
final class SyncCommand implements Callable<Integer> {

  private final Shell shell;

  @Spec private @Nullable CommandSpec spec;

  @Option(names = "--manifest", paramLabel = "FILE", description = "The source's manifest.")
  private @Nullable Path manifest;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The source's inputs. It is rewritten when a token rotates.")
  private @Nullable Path config;

  @Option(
      names = "--config-env",
      paramLabel = "KEY=VAR",
      description = "Take a config value from an environment variable. a.b names a nested key.")
  private List<String> variables = List.of();

  @Option(
      names = "--to",
      paramLabel = "DATABASE",
      description = "A DuckDB file, or postgresql://user@host/database.")
  private @Nullable String to;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Keys the state, the lock and the history. By default the manifest's folder.")
  private @Nullable String name;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description = "Where the tables go. By default the database's own.")
  private @Nullable String schema;

  @Option(
      names = "--raw-schema",
      paramLabel = "NAME",
      description = "A schema of their own for the raw and bookkeeping tables.")
  private @Nullable String rawSchema;

  @Option(
      names = "--catalog",
      paramLabel = "FILE",
      description = "The streams and their modes. By default all.")
  private @Nullable Path catalog;

  @Option(
      names = "--stream",
      paramLabel = "NAME",
      description = "Sync only this stream. May be repeated.")
  private List<String> streams = List.of();

  @Option(names = "--no-normalize", description = "Fill only the raw tables.")
  private boolean rawOnly;

  @Option(
      names = "--refresh",
      arity = "0..1",
      fallbackValue = "",
      paramLabel = "STREAM",
      description =
          "Read this stream, or all, from the start, and remove what the source has deleted.")
  private @Nullable List<String> refresh;

  @Option(
      names = "--from",
      paramLabel = "INSTANT",
      description = "Backfill from this time, without moving the state.")
  private @Nullable String from;

  @Option(names = "--until", paramLabel = "INSTANT", description = "Backfill up to this time.")
  private @Nullable String until;

  @Option(
      names = "--accept-schema-change",
      description = "Go on after a removed field, a narrowed type, or a changed key or cursor.")
  private boolean acceptsSchemaChange;

  @Option(
      names = "--accept-config-change",
      description = "Go on from the saved state with another config that reads the same data.")
  private boolean acceptsConfigChange;

  @Option(
      names = "--accept-doubts",
      description = "Let an overwrite or a refresh remove rows although its read is in doubt.")
  private boolean acceptsDoubts;

  @Option(
      names = "--purge",
      description = "Remove what is stored of a field that is now excluded or hashed, history too.")
  private boolean purges;

  @Option(
      names = "--checkpoint-every",
      paramLabel = "N|DURATION",
      description = "Commit a long slice after N records or a time. By default 250000 or 1m.")
  private @Nullable String checkpointEvery;

  @Mixin private final ChoiceOptions choices = new ChoiceOptions();

  @Mixin private final ComponentOptions components = new ComponentOptions();

  @Option(
      names = "--source-command",
      paramLabel = "COMMAND",
      description = "Run this Airbyte source in place of a manifest.")
  private @Nullable String sourceCommand;

  @Option(
      names = "--destination-command",
      paramLabel = "COMMAND",
      description = "Run this Airbyte destination in place of --to.")
  private @Nullable String destinationCommand;

  @Option(
      names = "--destination-config",
      paramLabel = "FILE",
      description = "That destination's inputs.")
  private @Nullable Path destinationConfig;

  @Option(
      names = "--state-dir",
      paramLabel = "FOLDER",
      description = "Where state and history are kept for that destination.")
  private @Nullable Path stateFolder;

  SyncCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    Endpoint source = source();
    Connection connection =
        new Connection(
            name(),
            source,
            destination(),
            text(catalog),
            streams,
            new Connection.Policies(
                acceptsSchemaChange, acceptsConfigChange, acceptsDoubts, purges),
            choices.read(shell.environment()));
    RunResult result = new ConsoleRun(connection, options(), shell).execute();
    if (result.succeeded()) {
      return 0;
    }
    return result.failedWith(SyncError.BUSY) ? SyncRunner.BUSY : ExitStatus.FAILED;
  }

  private Endpoint source() {
    Endpoint source;
    if (manifest != null && sourceCommand == null) {
      if (checkpointEvery != null) {
        // A mistyped flag is refused here, and does not become a failed run in the history.
        CheckpointInterval.parse(checkpointEvery);
      }
      source =
          Endpoint.of("manifest")
              .with("manifest", text(manifest))
              .with("plugins", components.plugins().stream().map(Path::toString).toList())
              .with("components", text(components.components()))
              .with("python", components.python())
              .with("checkpoint_every", checkpointEvery);
    } else if (manifest != null || sourceCommand == null || sourceCommand.isBlank()) {
      throw misuse("name the source with either --manifest or --source-command");
    } else if (checkpointEvery != null || components.areGiven() || from != null || until != null) {
      throw misuse(
          "--from, --until, --checkpoint-every, --plugin, --components and --python need a --manifest");
    } else {
      source =
          Endpoint.of("command")
              .with("command", sourceCommand)
              .with("location", "--source-command");
    }
    return source.with("config", text(config)).with("config_env", variables);
  }

  private Endpoint destination() {
    if (to != null && destinationCommand == null) {
      if (destinationConfig != null || stateFolder != null) {
        throw misuse("--destination-config and --state-dir go with --destination-command");
      }
      return Destinations.database(to, schema)
          .with("normalize", !rawOnly)
          .with("raw_schema", rawSchema);
    } else if (to != null || destinationCommand == null || destinationCommand.isBlank()) {
      throw misuse("name the destination with either --to or --destination-command");
    } else if (stateFolder == null) {
      throw misuse("--destination-command needs a --state-dir");
    } else if (schema != null || rawOnly) {
      throw misuse("--schema and --no-normalize go with --to");
    }
    return Destinations.stateFolder(stateFolder, null)
        .with("command", destinationCommand)
        .with("config", text(destinationConfig));
  }

  private String name() {
    Path folder = manifest == null ? null : manifest.toAbsolutePath().normalize().getParent();
    String chosen = name;
    if (chosen == null && folder != null) {
      // The URI spells the name the same in any locale.
      chosen = folder.toUri().getPath().replaceAll("/$", "").replaceAll("(?s).*/", "");
    }
    if (chosen == null || chosen.isBlank()) {
      throw misuse("this connection needs a --name, which keys its state");
    }
    return chosen;
  }

  private RunOptions options() {
    OffsetDateTime start = instant("--from", from);
    OffsetDateTime end = instant("--until", until);
    if (start != null && end != null && !start.isBefore(end)) {
      throw misuse("--from must be before --until");
    } else if (start == null && end == null) {
      return refresh == null
          ? RunOptions.SYNC
          : RunOptions.refresh(refresh.contains("") ? List.of() : refresh);
    } else if (refresh != null) {
      throw misuse("--refresh reads everything, so it takes no --from or --until");
    }
    return RunOptions.backfill(new Selection.Range(start, end));
  }

  private @Nullable OffsetDateTime instant(String option, @Nullable String text) {
    try {
      return text == null ? null : IsoDatetimes.parse(text).withOffsetSameInstant(ZoneOffset.UTC);
    } catch (DateTimeException malformed) {
      throw misuse(
          "%s takes a time such as 2026-03-01 or 2026-03-01T12:00:00Z, not \"%s\""
              .formatted(option, text));
    }
  }

  private static @Nullable String text(@Nullable Path path) {
    return path == null ? null : path.toString();
  }

  private ParameterException misuse(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
