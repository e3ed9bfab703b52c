package dev.headwater.sync.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.headwater.cli.Shell;
import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Suggestions;
import dev.headwater.sync.Sync;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.dbt.DbtSources;
import dev.headwater.sync.dbt.Freshness;
import dev.headwater.sync.dbt.SourcesFile;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.schedule.Schedule;
import dev.headwater.sync.store.SyncedTables;
import dev.headwater.time.ShortDurations;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "dbt-sources", description = "Describe synced tables to dbt, in a sources.yml.")
final class DbtSourcesCommand implements Callable<Integer> {
  private static final Set<String> ALL_STREAMS = Set.of(ConnectionFile.OTHER_STREAMS);

  private final Shell shell;
  private final DbtSources sources = new DbtSources();
  private final List<String> summary = new ArrayList<>();

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--connection",
      paramLabel = "FILE",
      description = "A connection's file. May be repeated.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--to",
      paramLabel = "DATABASE",
      description = "In place of --connection: a DuckDB file, or postgresql://user@host/database.")
  private @Nullable String to;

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
          "Freshness fails when the last good sync is older than this, such as 90m or 2d.")
  private @Nullable String maxAge;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The file to write. By default sources.yml.")
  private Path out = Path.of("sources.yml");

  DbtSourcesCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    Duration limit = maxAge == null ? null : ShortDurations.parse(maxAge);
    if (maxAge != null && limit == null) {
      throw misuse("--max-age takes a time such as 90m, 1h or 2d, not \"" + maxAge + "\"");
    } else if (files.isEmpty() == (to == null)) {
      throw misuse("name the tables with either --connection or --to");
    } else if (to != null) {
      add(Destinations.database(to, schema), name, ALL_STREAMS, Freshness.of(limit, null));
    } else if (name != null || schema != null) {
      throw misuse("--connection takes no --name or --schema, since the file has them");
    }
    files.stream().distinct().forEach(file -> add(ConnectionDocument.read(file), limit));
    SourcesFile.write(out, sources.text());
    PrintStream printed = new PrintStream(shell.out(), true, UTF_8);
    printed.println(TerminalText.printable("Wrote " + out + ": " + String.join("; ", summary)));
    return 0;
  }

  private void add(ConnectionDocument document, @Nullable Duration limit) {
    ConnectionFile file = document.content();
    if (file.destination().to() == null) {
      throw Failure.config(
          document.locationOf("/destination"),
          "dbt-sources needs a destination with \"to\", since a command's tables are its own");
    }
    Duration age = limit == null && file.alerts() != null ? file.alerts().maxAge() : limit;
    add(
        document.destination(shell.environment()),
        document.name(),
        file.streams() == null || file.streams().isEmpty() ? ALL_STREAMS : file.streams().keySet(),
        Freshness.of(age, Schedule.of(document)));
  }

  private void add(
      Endpoint destination, @Nullable String connection, Set<String> streams, Freshness freshness) {
    List<SyncedTables> all =
        new Sync(shell.environment(), shell.ticker()).history(destination).tables();
    List<SyncedTables> chosen =
        all.stream()
            .filter(tables -> connection == null || tables.connection().equals(connection))
            .toList();
    if (chosen.isEmpty()) {
      List<String> known = all.stream().map(SyncedTables::connection).toList();
      throw Failure.config(
          null,
          connection == null
              ? "no sync has made tables here; run one first"
              : "no sync of %s has made tables here; run one first%s"
                  .formatted(connection, Suggestions.didYouMean(connection, known)));
    }
    for (SyncedTables found : chosen) {
      SyncedTables tables = only(streams, found);
      // PostgreSQL reads only the database that dbt connects to, which may differ by target.
      String source = sources.add(tables, freshness, destination.kind().equals("duckdb"));
      int count = tables.streams().stream().mapToInt(stream -> stream.tables().size()).sum();
      summary.add("source %s with %s table%s".formatted(source, count, count == 1 ? "" : "s"));
      tables.streams().stream()
          .filter(stream -> stream.tables().isEmpty())
          .forEach(stream -> warn(stream.stream().id() + " has no table yet, so it is left out"));
    }
  }

  /** A stream that is no longer synced could only ever be stale. */
  private static SyncedTables only(Set<String> names, SyncedTables tables) {
    return names.contains(ConnectionFile.OTHER_STREAMS)
        ? tables
        : new SyncedTables(
            tables.connection(),
            tables.database(),
            tables.schema(),
            tables.streams().stream()
                .filter(stream -> names.stream().anyMatch(stream.stream().id()::isCalled))
                .toList());
  }

  private void warn(String text) {
    shell.err().println("warning: " + TerminalText.printable(text));
  }

  private ParameterException misuse(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
