package dev.headwater.sync.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.cli.TerminalText;
import dev.headwater.sync.Sync;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.report.RunLines;
import dev.headwater.sync.report.RunReports;
import dev.headwater.sync.store.Anomalies;
import dev.headwater.sync.store.RunHistory;
import dev.headwater.sync.store.RunRecord;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.time.ShortDurations;
import dev.headwater.value.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "runs", description = "Show the history of syncs, and what stands out in it.")
final class RunsCommand implements Callable<Integer> {

  private final Shell shell;

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--connection",
      paramLabel = "FILE",
      description = "Show the runs of this NAME.connection.yaml.")
  private @Nullable Path file;

  @Option(
      names = "--to",
      paramLabel = "DATABASE",
      description = "A DuckDB file, or postgresql://user@host/database.")
  private @Nullable String to;

  @Option(
      names = "--state-dir",
      paramLabel = "FOLDER",
      description = "In place of --to, for syncs to a --destination-command.")
  private @Nullable Path stateFolder;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Only this connection. By default all.")
  private @Nullable String name;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description = "Only this schema. By default all.")
  private @Nullable String schema;

  @Option(
      names = "--max-age",
      paramLabel = "DURATION",
      description =
          "Fail unless each connection has synced within this time, such as 90m, 1h or 2d.")
  private @Nullable String maxAge;

  @Option(
      names = "--check",
      description = "Fail if a connection's last run did not succeed, or has a doubt or a flag.")
  private boolean checks;

  @Option(
      names = "--forget",
      paramLabel = "NAME",
      description = "Remove this connection's state and history, and leave its tables.")
  private @Nullable String forgotten;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text, or json for one line for each run.")
  private Format format = Format.TEXT;

  RunsCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    if (file != null && (to != null || stateFolder != null || name != null || schema != null)) {
      throw misuse("--connection takes no --to, --state-dir, --name or --schema");
    } else if (forgotten == null) {
      name = file == null ? name : ConnectionDocument.nameOf(file);
      return report();
    } else if (name != null || maxAge != null || checks) {
      throw misuse("--forget takes no --name, --max-age or --check");
    }
    RunHistory.Forgotten found = history(destination()).forget(forgotten);
    print("Forgot %s in %s. Its tables stay.".formatted(forgotten, found.schema()));
    Object resume = Values.objectOrEmpty(found.sharedState()).get("resume");
    if (Values.objectOrEmpty(resume).get("slot") instanceof String slot) {
      String warning =
          "the replication slot %s still holds the source's log, unless it has been dropped. To drop it, run this in the source: SELECT pg_drop_replication_slot('%s');"
              .formatted(slot, slot.replace("'", "''"));
      shell.err().println("warning: " + TerminalText.printable(warning));
    }
    return 0;
  }

  private int report() {
    Duration limit = maxAge == null ? null : parseAge(maxAge);
    Map<String, List<RunRecord>> byConnection =
        runs().stream()
            .collect(
                groupingBy(
                    run -> run.connection() + " in " + run.schema(), TreeMap::new, toList()));
    if (byConnection.isEmpty()) {
      String nothing = " sync" + (name == null ? "" : " of " + name) + " has run here";
      if (limit != null || checks) {
        return fail("no" + nothing);
      }
      print("No" + nothing);
    }
    int status = 0;
    for (Map.Entry<String, List<RunRecord>> entry : byConnection.entrySet()) {
      String connection = entry.getKey();
      List<RunRecord> runs = entry.getValue();
      Optional<Duration> age = age(runs);
      print(
          connection
              + ", "
              + age.map(time -> "last synced " + ShortDurations.print(time) + " ago")
                  .orElse("never synced in full"));
      HistoryTable.lines(runs).forEach(this::print);
      if (format == Format.JSON) {
        HistoryTable.shown(runs)
            .forEach(run -> shell.printer().println(RunLines.write(RunReports.result(run, runs))));
      }
      if (limit != null && age.filter(time -> time.compareTo(limit) <= 0).isEmpty()) {
        status = fail("no sync of " + connection + " succeeded in the last " + maxAge);
      }
      for (String problem : checks ? problems(runs) : List.<String>of()) {
        status = fail(connection + ": " + problem);
      }
    }
    return status;
  }

  /** The time since the last good sync. A backfill brings nothing new, so it does not count. */
  private static Optional<Duration> age(List<RunRecord> history) {
    return history.stream()
        .filter(run -> run.status() == Status.SUCCEEDED && run.kind() != RunRecord.Kind.BACKFILL)
        .map(RunRecord::endedAt)
        .filter(Objects::nonNull)
        .map(end -> Duration.between(end, Instant.now()))
        .min(Comparator.naturalOrder());
  }

  /**
   * Judges the last run that has ended, so that one under way hides no failure.
   *
   * @param history the connection's runs, oldest first
   */
  private static List<String> problems(List<RunRecord> history) {
    List<RunRecord> ended = history.stream().filter(run -> run.status() != Status.RUNNING).toList();
    if (ended.isEmpty()) {
      return List.of();
    }
    RunRecord run = ended.get(ended.size() - 1);
    List<String> problems = new ArrayList<>();
    if (run.status() == Status.FAILED) {
      problems.add(" failed: " + run.error());
    } else if (run.status() == Status.INTERRUPTED) {
      problems.add(" was interrupted");
    }
    for (RunRecord.StreamRun stream : run.streams()) {
      stream.doubts().forEach(doubt -> problems.add(": " + doubt.message()));
      Anomalies.of(run, stream, history)
          .forEach(flag -> problems.add(": " + stream.stream() + ": " + flag));
    }
    return problems.stream().map(problem -> "run " + run.number() + problem).toList();
  }

  private List<RunRecord> runs() {
    Endpoint destination = destination();
    // A file's connection that has not run yet has no database, and that is no mistake.
    String local =
        destination.textOrNull(destination.kind().equals("command") ? "state_dir" : "file");
    return file != null && local != null && Files.notExists(Path.of(local))
        ? List.of()
        : history(destination).read(name, HistoryTable.RUNS_NEEDED);
  }

  private RunHistory history(Endpoint destination) {
    return new Sync(shell.environment(), shell.ticker()).history(destination);
  }

  private Endpoint destination() {
    if (file != null) {
      return ConnectionDocument.read(file).destination(shell.environment());
    } else if (to != null && stateFolder == null) {
      return Destinations.database(to, schema);
    } else if (to != null || stateFolder == null) {
      throw misuse("name the history with either --to or --state-dir");
    }
    return Destinations.stateFolder(stateFolder, schema);
  }

  private Duration parseAge(String text) {
    Duration age = ShortDurations.parse(text);
    if (age == null) {
      throw misuse("--max-age takes a time such as 90m, 1h or 2d, not \"" + text + "\"");
    }
    return age;
  }

  /** Prints for a person. */
  private void print(String line) {
    if (format == Format.TEXT) {
      shell.printer().println(TerminalText.printable(line));
    }
  }

  private int fail(String reason) {
    shell.err().println("error: " + TerminalText.printable(reason));
    return ExitStatus.FAILED;
  }

  private ParameterException misuse(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
