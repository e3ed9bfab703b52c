package dev.headwater.sync.cli;

import static java.util.Objects.requireNonNull;

import dev.headwater.cli.ComponentOptions;
import dev.headwater.engine.CheckpointInterval;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.store.Identifiers;
import dev.headwater.time.ShortDurations;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that describe a connection, in place of a file. */
final class ConnectionOptions {
  // Only what follows the last @ is safe from being part of a password.
  private static final Pattern DATABASE_NAME =
      Pattern.compile("(?s)[\\w+]+://(?:.*@)?[^/@]*/([^/?@]+)(?:\\?[^@]*)?");

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec spec;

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
      description =
          "Keys the state, the lock and the history. By default the manifest's folder, or the database.")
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

  @Option(names = "--no-normalize", description = "Fill only the raw tables.")
  private boolean rawOnly;

  @Option(
      names = "--checkpoint-every",
      paramLabel = "N|DURATION",
      description = "Commit a long slice after N records or a time. By default 250000 or 1m.")
  private @Nullable String checkpointEvery;

  @Mixin private final ChoiceOptions choices = new ChoiceOptions();

  @Mixin private final ComponentOptions components = new ComponentOptions();

  @Option(
      names = "--source",
      paramLabel = "URL",
      description = "Read this PostgreSQL, MySQL or MongoDB database in place of a manifest.")
  private @Nullable String database;

  @Option(
      names = "--no-log",
      description = "Read that database's tables by --cursor or in full, and not from its log.")
  private boolean withoutLog;

  @Option(
      names = "--lookback",
      paramLabel = "DURATION",
      description = "Read this far behind a table's cursor again, such as 10m.")
  private @Nullable String lookback;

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

  /** It names no single stream, and takes no risk. */
  Connection read(RunOptions options, Map<String, String> environment) {
    Endpoint source = source(options);
    return new Connection(
        name(),
        source,
        destination(),
        text(catalog),
        List.of(),
        new Connection.Policies(false, false, false),
        choices.read(environment));
  }

  private Endpoint source(RunOptions options) {
    Endpoint source;
    if (database != null) {
      source = databaseSource(database, options);
    } else if (withoutLog || lookback != null || options.follows()) {
      throw misuse("--follow, --no-log and --lookback need a --source");
    } else if (manifest != null && sourceCommand == null) {
      checkInterval();
      source =
          Endpoint.of("manifest")
              .with("manifest", text(manifest))
              .with("plugins", components.plugins().stream().map(Path::toString).toList())
              .with("components", text(components.components()))
              .with("python", components.python())
              .with("checkpoint_every", checkpointEvery);
    } else if (manifest != null || sourceCommand == null || sourceCommand.isBlank()) {
      throw misuse("name the source with one of --manifest, --source and --source-command");
    } else if (checkpointEvery != null || components.areGiven() || options.isBackfill()) {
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

  private Endpoint databaseSource(String url, RunOptions options) {
    if (manifest != null || sourceCommand != null) {
      throw misuse("name the source with one of --manifest, --source and --source-command");
    } else if (components.areGiven() || options.isBackfill()) {
      throw misuse("--from, --until, --plugin, --components and --python need a --manifest");
    } else if (lookback != null && ShortDurations.parse(lookback) == null) {
      throw misuse("--lookback takes a time such as 10m");
    }
    checkInterval();
    return Databases.source(url)
        .orElseThrow(() -> misuse("--source takes " + Databases.SOURCE_FORMS))
        .with("log", withoutLog ? false : null)
        .with("lookback", lookback)
        .with("checkpoint_every", checkpointEvery);
  }

  /** A mistyped flag is refused here, and does not become a failed run in the history. */
  private void checkInterval() {
    if (checkpointEvery != null) {
      CheckpointInterval.parse(checkpointEvery);
    }
  }

  private Endpoint destination() {
    if (to != null && destinationCommand == null) {
      if (destinationConfig != null || stateFolder != null) {
        throw misuse("--destination-config and --state-dir go with --destination-command");
      }
      if (rawSchema != null && !Identifiers.isValid(rawSchema)) {
        throw misuse("--raw-schema takes a name of 1 to " + Identifiers.MAX_BYTES + " bytes");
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
    } else if (rawSchema != null) {
      throw misuse("--raw-schema goes with --to");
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
    if (chosen == null && database != null) {
      Matcher path = DATABASE_NAME.matcher(database);
      chosen = path.matches() ? path.group(1) : null;
    }
    if (chosen == null || chosen.isBlank()) {
      throw misuse("this connection needs a --name, which keys its state");
    }
    return chosen;
  }

  private static @Nullable String text(@Nullable Path path) {
    return path == null ? null : path.toString();
  }

  private ParameterException misuse(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
