package dev.headwater.sync.capture.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.cli.Shell;
import dev.headwater.sync.capture.jdbc.Sessions;
import dev.headwater.sync.cli.SyncRunner;
import dev.headwater.testkit.PostgresServer;
import dev.headwater.time.Ticker;
import dev.headwater.value.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBConnection;

/** A source's URL with a new, empty destination, and the syncs between them. */
public final class Pipeline {
  private final String source;
  private final Path folder;
  private final String destination;
  private final Sessions.Opener opener;
  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, Object> config = new HashMap<>();

  private Pipeline(String source, Path folder, String destination, Sessions.Opener opener) {
    this.source = source;
    this.folder = folder;
    this.destination = destination;
    this.opener = opener;
    environment.put("PGPASSWORD", PostgresServer.PASSWORD);
  }

  /** Its tables cannot be asked while a sync runs in another process. */
  public static Pipeline toDuckDb(String source, Path folder) {
    String file = folder.resolve(UUID.randomUUID() + ".duckdb").toString();
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    return new Pipeline(
        source,
        folder,
        file,
        () -> DuckDBConnection.newConnection("jdbc:duckdb:" + file, false, null, settings));
  }

  public static Pipeline toPostgres(String source, Path folder) {
    PostgresServer server = PostgresServer.get();
    String name = server.createDatabase(folder);
    return new Pipeline(source, folder, server.url(name), () -> server.connect(name));
  }

  /** The destination is the source's own PostgreSQL database. */
  public static Pipeline inPlace(String source, Path folder, Sessions.Opener opener) {
    return new Pipeline(source, folder, source, opener);
  }

  /** Sets a key of the source's config. A whole number must be a Long. */
  public Pipeline with(String key, Object value) {
    config.put(key, value);
    return this;
  }

  public Pipeline withVariable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** The value of {@code --to}. */
  public String destination() {
    return destination;
  }

  /** Syncs in this process. */
  public Outcome sync(String... options) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(environment, out, new PrintStream(err, true, UTF_8), false, Ticker.SYSTEM);
    int exit = SyncRunner.run(arguments(options).toArray(String[]::new), shell);
    return new Outcome(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Starts a sync in a process of its own, with a small heap. */
  public RunningSync start(String... options) {
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx128m",
                "-Duser.timezone=America/St_Johns",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                SyncRunner.class.getName()));
    line.addAll(arguments(options));
    return new RunningSync(line, environment, folder.resolve(UUID.randomUUID() + ".log"));
  }

  public Connection connect() throws SQLException {
    return opener.open();
  }

  /** Asks the destination. */
  public List<String> rows(String sql) {
    return Queries.rows(opener, "SET TimeZone = 'UTC'", sql);
  }

  /** The same, with no rows while a table that it names has yet to be made. */
  public List<String> rowsSoFar(String sql) {
    try {
      return rows(sql);
    } catch (IllegalStateException failed) {
      if (failed.getMessage().contains("does not exist")) {
        return List.of();
      }
      throw failed;
    }
  }

  private List<String> arguments(String... options) {
    List<String> arguments =
        new ArrayList<>(List.of("sync", "--source", source, "--to", destination));
    if (!config.isEmpty()) {
      try {
        Path file = Files.writeString(folder.resolve("source.json"), Json.print(config));
        arguments.addAll(List.of("--config", file.toString()));
      } catch (IOException failed) {
        throw new UncheckedIOException(failed);
      }
    }
    arguments.addAll(List.of(options));
    return arguments;
  }
}
