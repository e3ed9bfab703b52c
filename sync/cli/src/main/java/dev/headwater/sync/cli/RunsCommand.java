package dev.headwater.sync.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.headwater.cli.Shell;
import dev.headwater.document.TextFiles;
import dev.headwater.sync.database.Address;
import dev.headwater.sync.database.Database;
import dev.headwater.sync.store.Anomalies;
import dev.headwater.sync.store.Connections;
import dev.headwater.sync.store.History;
import dev.headwater.sync.store.RunRecord;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "runs", description = "Show the history of syncs, and what stands out in it.")
final class RunsCommand implements Callable<Integer> {
  private static final int SHOWN_RUNS = 10;

  private final Shell shell;

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--to",
      order = 1,
      paramLabel = "DATABASE",
      description = "A DuckDB file, or postgresql://user@host/database.")
  private @Nullable String to;

  @Option(
      names = "--state-dir",
      order = 2,
      paramLabel = "FOLDER",
      description = "In place of --to, for syncs to a --destination-command.")
  private @Nullable Path stateFolder;

  @Option(
      names = "--name",
      order = 3,
      paramLabel = "NAME",
      description = "Only this connection. By default all.")
  private @Nullable String name;

  @Option(
      names = "--schema",
      order = 4,
      paramLabel = "NAME",
      description = "Only this schema. By default all.")
  private @Nullable String schema;

  @Option(
      names = "--max-age",
      order = 5,
      paramLabel = "DURATION",
      description =
          "Fail unless each connection has synced within this time, such as 90m, 1h or 2d.")
  private @Nullable String maxAge;

  @Option(
      names = "--check",
      order = 6,
      description = "Fail if a connection's last run did not succeed, or has a doubt or a flag.")
  private boolean checks;

  @Option(
      names = "--forget",
      order = 7,
      paramLabel = "NAME",
      description = "Remove this connection's state and history, and leave its tables.")
  private @Nullable String forgotten;

  RunsCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    PrintStream out = new PrintStream(shell.out(), true, UTF_8);
    if (forgotten == null) {
      return report(out);
    } else if (name != null || maxAge != null || checks) {
      throw misuse("--forget takes no --name, --max-age or --check");
    }
    String found =
        Connections.forget(addresses(forgotten).get(0), SyncRunner.schema(schema), forgotten);
    out.println(Text.printable("Forgot %s in %s. Its tables stay.".formatted(forgotten, found)));
    return 0;
  }

  private int report(PrintStream out) {
    Duration limit = maxAge == null ? null : parseAge(maxAge);
    List<RunRecord> runs = new ArrayList<>();
    for (Address address : addresses(name)) {
      try (Database database = address.openToRead(SyncRunner.schema(schema))) {
        runs.addAll(History.read(database, schema, name, SHOWN_RUNS + Anomalies.COMPARED_RUNS));
      }
    }
    if (runs.isEmpty()) {
      boolean fails = limit != null || checks;
      (fails ? shell.err() : out)
          .println(
              (fails ? "error: no" : "No")
                  + " sync"
                  + (name == null ? "" : " of " + name)
                  + " has run here");
      return fails ? SyncRunner.FAILED : 0;
    }
    Map<String, List<RunRecord>> byConnection =
        runs.stream()
            .collect(
                groupingBy(
                    run -> run.connection() + " in " + run.schema(), TreeMap::new, toList()));
    int status = 0;
    for (Map.Entry<String, List<RunRecord>> entry : byConnection.entrySet()) {
      String connection = Text.printable(entry.getKey());
      Optional<Duration> age = ageOf(entry.getValue());
      String freshness =
          age.map(time -> "last synced " + Text.duration(time) + " ago")
              .orElse("never synced in full");
      out.println(connection + ", " + freshness);
      show(entry.getValue(), out);
      if (limit != null && age.filter(time -> time.compareTo(limit) <= 0).isEmpty()) {
        shell.err().printf("error: no sync of %s succeeded in the last %s%n", connection, maxAge);
        status = SyncRunner.FAILED;
      }
      for (String problem : checks ? LastRun.problems(entry.getValue()) : List.<String>of()) {
        shell.err().println("error: " + connection + ": " + Text.printable(problem));
        status = SyncRunner.FAILED;
      }
    }
    return status;
  }

  /** A backfill brings nothing new, so it does not count. */
  private static Optional<Duration> ageOf(List<RunRecord> runs) {
    return runs.stream()
        .filter(
            run ->
                run.status() == RunRecord.Status.SUCCEEDED && run.kind() != RunRecord.Kind.BACKFILL)
        .map(RunRecord::endedAt)
        .filter(Objects::nonNull)
        .map(end -> Duration.between(end, Instant.now()))
        .min(Comparator.naturalOrder());
  }

  private static void show(List<RunRecord> runs, PrintStream out) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Run", "Started", "Status", "Stream", "Records", "Bytes", "Time", "Notes"));
    for (RunRecord run : runs.subList(Math.max(0, runs.size() - SHOWN_RUNS), runs.size())) {
      String kind = run.kind() == RunRecord.Kind.SYNC ? "" : Text.word(run.kind()) + " ";
      List<String> head =
          List.of(
              String.valueOf(run.number()),
              run.startedAt().truncatedTo(ChronoUnit.SECONDS).toString(),
              kind + Text.word(run.status()));
      for (RunRecord.StreamRun stream : run.streams()) {
        List<String> notes = new ArrayList<>();
        Anomalies.of(run, stream, runs).forEach(flag -> notes.add("! " + flag));
        if (stream.status() != run.status()) {
          notes.add(Text.word(stream.status()));
        }
        notes.addAll(Text.notes(stream));
        rows.add(
            row(
                head,
                stream.stream(),
                Text.number(stream.records()),
                Text.bytes(stream.bytes()),
                Text.duration(stream.duration()),
                String.join(", ", notes)));
        head = List.of("", "", "");
      }
      if (run.streams().isEmpty() || !run.error().isEmpty()) {
        rows.add(row(head, "", "", "", "", run.error()));
      }
    }
    Text.table(rows, Set.of(0, 4, 5, 6)).forEach(out::println);
  }

  private static List<String> row(List<String> head, String... rest) {
    return Stream.concat(head.stream(), Stream.of(rest)).toList();
  }

  private List<Address> addresses(@Nullable String connection) {
    if (to != null && stateFolder == null) {
      return List.of(SyncRunner.address(to, shell));
    } else if (to != null || stateFolder == null) {
      throw misuse("name the history with either --to or --state-dir");
    } else if (connection != null) {
      return List.of(Address.inStateFolder(stateFolder, connection));
    }
    try (Stream<Path> files = Files.list(stateFolder)) {
      return files
          .filter(file -> file.toString().endsWith(".duckdb"))
          .<Address>map(Address.DuckDbFile::new)
          .toList();
    } catch (IOException unreadable) {
      throw TextFiles.failure(stateFolder, "state", unreadable);
    }
  }

  private Duration parseAge(String text) {
    if (!text.matches("[0-9]{1,9}[smhd]")) {
      throw misuse("--max-age takes a time such as 90m, 1h or 2d, not \"" + text + "\"");
    }
    return Duration.parse((text.endsWith("d") ? "P" : "PT") + text);
  }

  private ParameterException misuse(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
