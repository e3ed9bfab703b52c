package dev.headwater.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL on loopback, with a database for each test. Most tests share one. */
public final class PostgresServer {
  public static final String PASSWORD = "s3cr@t/p:ss";

  private static @Nullable PostgresServer running;

  private final Path programs;
  private final String options;
  private final Path folder;
  private final int port;
  private final Map<String, Path> testFolders = new HashMap<>();
  private int databases;

  private PostgresServer(Path programs, String options) throws IOException, InterruptedException {
    this.programs = programs;
    this.options = options;
    folder = Files.createTempDirectory("headwater-postgres");
    // As root, the server runs as another user, who must be able to write here.
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.writeString(folder.resolve("password"), PASSWORD);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        "tester",
        "--pwfile=password",
        "-A",
        "md5",
        "-E",
        "UTF8",
        "--no-locale",
        "--no-sync");
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    start();
  }

  /** Skips the test if there is no PostgreSQL, except in CI, which must have one. */
  public static synchronized PostgresServer get() {
    if (running == null) {
      running = startAnother("");
    }
    return running;
  }

  /** One that is not shared, with further options for {@code postgres}. It ends with the JVM. */
  public static PostgresServer startAnother(String options) {
    Optional<Path> programs = findPrograms();
    if (programs.isEmpty()) {
      Prerequisites.missing("PostgreSQL's initdb is neither on PATH nor under /usr/lib/postgresql");
    }
    try {
      return new PostgresServer(programs.get(), options);
    } catch (IOException | InterruptedException failed) {
      throw new AssertionError(failed);
    }
  }

  /** Stops it as a crash would, and starts it again. */
  public void crashAndRestart() {
    try {
      run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
      start();
    } catch (IOException | InterruptedException failed) {
      throw new AssertionError(failed);
    }
  }

  private void start() throws IOException, InterruptedException {
    String all = "-h 127.0.0.1 -k '' -F -p " + port + " " + options;
    run("pg_ctl", "start", "-D", "data", "-l", "log", "-t", "300", "-o", all);
  }

  /**
   * Makes a database that lasts as long as the test's folder. Left until the end, they would all
   * have reached the disk, from which some file systems take half a second to delete each.
   */
  public synchronized String createDatabase(Path testFolder) {
    String name = "test" + ++databases;
    try (Connection connection = connect("postgres");
        Statement statement = connection.createStatement()) {
      for (String earlier : List.copyOf(testFolders.keySet())) {
        if (Files.notExists(testFolders.get(earlier))) {
          statement.execute("DROP DATABASE " + earlier + " WITH (FORCE)");
          testFolders.remove(earlier);
        }
      }
      statement.execute("CREATE DATABASE " + name);
      testFolders.put(name, testFolder);
    } catch (SQLException failed) {
      throw new AssertionError(failed);
    }
    return name;
  }

  public String url(String database) {
    return "postgresql://tester@127.0.0.1:" + port + "/" + database;
  }

  public Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/" + database, "tester", PASSWORD);
  }

  private static Optional<Path> findPrograms() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    return Stream.concat(
            Stream.of(System.getenv().getOrDefault("PATH", "").split(":")).map(Path::of),
            Stream.of(versions == null ? new File[0] : versions)
                .map(version -> version.toPath().resolve("bin")))
        .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
        .findFirst();
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    List<String> line = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      line.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    line.add(programs.resolve(program).toString());
    line.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(line).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(program + " failed: " + output);
    }
  }

  private void stop() {
    try {
      run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
