package dev.headwater.sync.cli;

import static java.util.Objects.requireNonNull;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.failure.Failure;
import dev.headwater.run.Selection;
import dev.headwater.sync.RunResult;
import dev.headwater.sync.command.AfterCommand;
import dev.headwater.sync.connection.Connection;
import dev.headwater.sync.connection.Databases;
import dev.headwater.sync.connection.RunOptions;
import dev.headwater.sync.failure.SyncError;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.progress.RunMessage;
import dev.headwater.sync.report.BacklogLimits;
import dev.headwater.sync.schedule.OutsideRuns;
import dev.headwater.sync.schedule.Schedule;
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
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "sync",
    description = "Load what is new into DuckDB, PostgreSQL or any Airbyte destination.")
final class SyncCommand implements Callable<Integer> {

  private final Shell shell;

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--connection",
      paramLabel = "FILE",
      description = "A NAME.connection.yaml, in place of the flags that describe a connection.")
  private @Nullable Path file;

  @Mixin private final ConnectionOptions described = new ConnectionOptions();

  @Option(
      names = "--stream",
      paramLabel = "NAME",
      description = "Sync only this stream, or those that match, as in order_*. May be repeated.")
  private List<String> streams = List.of();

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
      names = "--follow",
      description = "Go on reading a database's log, and commit each second, until stopped.")
  private boolean follows;

  @Option(
      names = "--drop-slot",
      description = "Sync nothing, and drop the connection's replication slot and publication.")
  private boolean dropsSlot;

  @Option(names = "--dry-run", description = "Print the plan, and change nothing.")
  private boolean dry;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text, or json for one object on each line of stdout.")
  private Format format = Format.TEXT;

  @Option(names = "--no-python", description = "Run no Python components.")
  private boolean withoutPython;

  @Option(
      names = "--supervised",
      description = "Stop when stdin ends, as it does when the program that started this one dies.")
  private boolean supervised;

  SyncCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    if (dropsSlot && (dry || follows || refresh != null)) {
      throw misuse("--drop-slot goes with no --dry-run, --follow or --refresh");
    }
    RunOptions options = follows ? options().following() : options();
    options = dry ? options.asDryRun() : options;
    RunResult result = file == null ? runFlags(options) : runFile(file, options);
    if (result.succeeded()) {
      return 0;
    }
    return result.failedWith(SyncError.BUSY) ? SyncRunner.BUSY : ExitStatus.FAILED;
  }

  private RunResult runFlags(RunOptions options) {
    Connection connection;
    try {
      connection = described.read(options, shell.environment());
    } catch (Failure refused) {
      return newRun("", options).refuse(List.of(refused));
    }
    return execute(newRun(connection.name(), options), connection, options, null);
  }

  private RunResult runFile(Path path, RunOptions options) {
    refuseDescription();
    SyncRun run =
        newRun(String.valueOf(path.getFileName()).replace(ConnectionFile.SUFFIX, ""), options);
    ConnectionDocument document;
    Connection connection;
    try {
      document = ConnectionDocument.read(path);
      if (dry) {
        // The scheduler would refuse the file, and a dry run is how one checks it beforehand.
        Schedule.of(document);
      }
      run.view().limit(BacklogLimits.of(document.content()));
      List<Failure> missing = dropsSlot ? List.of() : document.missingSecrets(shell.environment());
      if (!missing.stream().allMatch(document::concernsOnlyAlerts)) {
        return run.refuse(missing);
      }
      missing.forEach(
          secret ->
              run.view()
                  .message(
                      RunMessage.warning(
                          secret.code(), secret.getMessage() + "; only alerts need it")));
      if (options.isBackfill() && document.content().source().manifest() == null) {
        String kind = document.content().source().database() == null ? "command" : "database";
        throw Failure.config(
            document.locationOf("/source/" + kind), "only a manifest can be backfilled");
      }
      connection =
          dropsSlot
              ? document.toRelease(shell.environment())
              : document.connection(shell.environment());
    } catch (Failure refused) {
      return run.refuse(List.of(refused));
    }
    String after = document.content().after();
    RunResult result =
        execute(
            run,
            connection,
            options,
            after == null
                ? null
                : new AfterCommand(after, document.folder(), document.locationOf("/after")));
    if (result.succeeded()
        && !dry
        && !dropsSlot
        && !supervised
        && !options.isBackfill()
        && streams.isEmpty()) {
      OutsideRuns.noteSuccess(document);
    }
    return result;
  }

  private RunResult execute(
      SyncRun run, Connection connection, RunOptions options, @Nullable AfterCommand after) {
    if ((follows || dropsSlot) && !connection.source().kind().equals(Databases.SOURCE_KIND)) {
      throw misuse("--follow and --drop-slot need a database as the source");
    }
    return dropsSlot
        ? run.release(connection)
        : run.execute(forThisRun(connection), options, after);
  }

  private void refuseDescription() {
    CommandSpec command = requireNonNull(spec);
    for (OptionSpec option : requireNonNull(command.mixins().get("described")).options()) {
      if (command.commandLine().getParseResult().hasMatchedOption(option.longestName())) {
        throw misuse(option.longestName() + " does not go with --connection; say it in the file");
      }
    }
  }

  private SyncRun newRun(String name, RunOptions options) {
    RunView view =
        format == Format.JSON
            ? new JsonView(shell, name, options.kind())
            : new TextView(shell, file != null);
    return new SyncRun(shell, view, supervised);
  }

  /** Adds the flags that hold for one run, however the connection was given. */
  private Connection forThisRun(Connection connection) {
    Connection.Policies standing = connection.policies();
    return new Connection(
        connection.name(),
        connection.source().with("runs_python", !withoutPython),
        connection.destination(),
        connection.catalogFile(),
        streams,
        new Connection.Policies(
            acceptsSchemaChange || standing.acceptsSchemaChange(),
            acceptsConfigChange || standing.acceptsConfigChange(),
            acceptsDoubts || standing.acceptsDoubts(),
            purges || standing.acceptsPurge()),
        connection.choices());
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

  private ParameterException misuse(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
