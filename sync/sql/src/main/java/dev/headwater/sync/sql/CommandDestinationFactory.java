package dev.headwater.sync.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.command.CommandDestination;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.DestinationFactory;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.sync.sql.database.DatabaseAddress;
import dev.headwater.sync.sql.duckdb.DuckDbFile;
import dev.headwater.sync.sql.store.SqlHistory;
import dev.headwater.sync.sql.store.SqlStore;
import dev.headwater.sync.store.RunHistory;
import dev.headwater.sync.store.RunRecord;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link CommandDestination}, and keeps each connection's state and history as a DuckDB
 * file in the folder that the setting {@code state_dir} names.
 */
public final class CommandDestinationFactory implements DestinationFactory {
  @Override
  public String kind() {
    return "command";
  }

  @Override
  public Destination create(Endpoint endpoint, RunContext context) {
    String connection = context.connection().name();
    DatabaseAddress file = new StateFile(Path.of(endpoint.text("state_dir")), connection);
    return new CommandDestination(endpoint, context, new SqlStore(file, null, connection));
  }

  @Override
  public RunHistory history(Endpoint endpoint, Map<String, String> environment) {
    return new FolderHistory(Path.of(endpoint.text("state_dir")), endpoint.textOrNull("schema"));
  }

  private static DatabaseAddress fileOf(Path folder, String connection) {
    return new DuckDbFile(folder.resolve(URLEncoder.encode(connection, UTF_8) + ".duckdb"));
  }

  /** A connection's file, whose folder is made when it is first opened. */
  private record StateFile(Path folder, String connection) implements DatabaseAddress {
    @Override
    public boolean exists() {
      return Files.isDirectory(folder) && fileOf(folder, connection).exists();
    }

    @Override
    public Database open(@Nullable String schema) {
      try {
        Files.createDirectories(folder);
      } catch (IOException failed) {
        throw Failure.config(
            Location.of(folder.toString()), "the state folder cannot be made: " + failed);
      }
      return fileOf(folder, connection).open(schema);
    }
  }

  private record FolderHistory(Path folder, @Nullable String schema) implements RunHistory {
    @Override
    public List<RunRecord> read(@Nullable String connection, int limit) {
      List<DatabaseAddress> files =
          connection == null ? allFiles() : List.of(fileOf(folder, connection));
      return files.stream()
          .flatMap(file -> new SqlHistory(file, schema).read(connection, limit).stream())
          .toList();
    }

    @Override
    public void fail(RunRecord run, String error) {
      new SqlHistory(fileOf(folder, run.connection()), schema).fail(run, error);
    }

    @Override
    public Forgotten forget(String connection) {
      return new SqlHistory(fileOf(folder, connection), schema).forget(connection);
    }

    private List<DatabaseAddress> allFiles() {
      try (Stream<Path> files = Files.list(folder)) {
        return files
            .filter(file -> file.toString().endsWith(".duckdb"))
            .<DatabaseAddress>map(DuckDbFile::new)
            .toList();
      } catch (IOException unreadable) {
        throw TextFiles.failure(folder, "state", unreadable);
      }
    }
  }
}
