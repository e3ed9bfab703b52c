package dev.headwater.sync.sql;

import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.sync.command.CommandDestination;
import dev.headwater.sync.connection.Endpoint;
import dev.headwater.sync.connection.RunContext;
import dev.headwater.sync.database.Address;
import dev.headwater.sync.database.Database;
import dev.headwater.sync.destination.Destination;
import dev.headwater.sync.destination.DestinationFactory;
import dev.headwater.sync.store.RunHistory;
import dev.headwater.sync.store.RunRecord;
import java.io.IOException;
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
    Address file = new StateFile(Path.of(endpoint.text("state_dir")), connection);
    return new CommandDestination(endpoint, context, new SqlStore(file, null, connection));
  }

  @Override
  public RunHistory history(Endpoint endpoint, Map<String, String> environment) {
    return new FolderHistory(Path.of(endpoint.text("state_dir")), endpoint.textOrNull("schema"));
  }

  /** A connection's file, whose folder is made when it is first opened. */
  private record StateFile(Path folder, String connection) implements Address {
    @Override
    public boolean exists() {
      return Files.isDirectory(folder) && Address.inStateFolder(folder, connection).exists();
    }

    @Override
    public Database open(@Nullable String schema) {
      try {
        Files.createDirectories(folder);
      } catch (IOException failed) {
        throw Failure.config(
            Location.of(folder.toString()), "the state folder cannot be made: " + failed);
      }
      return Address.inStateFolder(folder, connection).open(schema);
    }
  }

  private record FolderHistory(Path folder, @Nullable String schema) implements RunHistory {
    @Override
    public List<RunRecord> read(@Nullable String connection, int limit) {
      List<Address> files =
          connection == null ? allFiles() : List.of(Address.inStateFolder(folder, connection));
      return files.stream()
          .flatMap(file -> new SqlHistory(file, schema).read(connection, limit).stream())
          .toList();
    }

    @Override
    public String forget(String connection) {
      return Connections.forget(Address.inStateFolder(folder, connection), schema, connection);
    }

    private List<Address> allFiles() {
      try (Stream<Path> files = Files.list(folder)) {
        return files
            .filter(file -> file.toString().endsWith(".duckdb"))
            .<Address>map(Address.DuckDbFile::new)
            .toList();
      } catch (IOException unreadable) {
        throw TextFiles.failure(folder, "state", unreadable);
      }
    }
  }
}
