package dev.headwater.sync.capture.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.capture.testing.Patience;
import dev.headwater.sync.capture.testing.Queries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real MySQL or MariaDB on loopback, whose time zone is not UTC. It ends with the JVM. */
final class RealServer {
  private static final Map<Flavour, RealServer> SHARED = new EnumMap<>(Flavour.class);

  private final Flavour flavour;
  private final Path program;
  private final Path folder;
  private final int port;
  private Process process;

  private RealServer(Flavour flavour) throws IOException {
    this.flavour = flavour;
    program = flavour.program();
    folder = Files.createTempDirectory("headwater-" + flavour.scheme());
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.writeString(
        folder.resolve("init.sql"),
        """
        SET sql_log_bin = 0;
        CREATE USER IF NOT EXISTS admin@'127.0.0.1';
        GRANT ALL ON *.* TO admin@'127.0.0.1' WITH GRANT OPTION;
        """);
    Process setup =
        flavour == Flavour.MYSQL
            ? launch(program.toString(), List.of("--initialize-insecure"))
            : launch(
                program.resolveSibling("../bin/mariadb-install-db").normalize().toString(),
                List.of("--skip-test-db", "--skip-name-resolve", "--force"));
    assertThat(setup.onExit().join().exitValue()).as(this::log).isZero();
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
    start();
  }

  static synchronized RealServer of(Flavour flavour) {
    try {
      if (!SHARED.containsKey(flavour)) {
        SHARED.put(flavour, new RealServer(flavour));
      }
      return SHARED.get(flavour);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  int port() {
    return port;
  }

  boolean isMysqlFrom(int major, int minor) {
    String version = Queries.rows(() -> connect(""), "SELECT VERSION()").get(0);
    return new Variables(Map.of("version", version)).isMysqlFrom(major, minor);
  }

  Path dataFile(String name) {
    return folder.resolve("data").resolve(name);
  }

  Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:mariadb://127.0.0.1:%s/%s?user=admin&allowPublicKeyRetrieval=true&allowMultiQueries=true"
            .formatted(port, database));
  }

  /** Stops it as a crash would, and starts it again with these further options. */
  void crashAndRestart(String... options) {
    process.destroyForcibly().onExit().join();
    start(options);
  }

  private void start(String... further) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + folder.resolve("socket"),
                "--init-file=" + folder.resolve("init.sql"),
                "--skip-name-resolve",
                "--log-bin=binlog",
                "--server-id=1",
                "--default-time-zone=+05:30",
                "--character-set-server=utf8mb4",
                "--performance-schema=OFF",
                "--sync-binlog=0",
                "--innodb-flush-log-at-trx-commit=2",
                flavour.choose("--mysqlx=OFF", "--binlog-format=ROW")));
    options.addAll(List.of(further));
    process = launch(program.toString(), options);
    Patience.until(this::log, this::answers);
  }

  private boolean answers() {
    assertThat(process.isAlive()).as(this::log).isTrue();
    try (Connection session = connect("")) {
      return session.isValid(0);
    } catch (SQLException starting) {
      return false;
    }
  }

  private Process launch(String command, List<String> options) {
    List<String> line =
        new ArrayList<>(
            List.of(
                command,
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name")));
    line.addAll(options);
    try {
      return new ProcessBuilder(line)
          .redirectErrorStream(true)
          .redirectOutput(folder.resolve("log").toFile())
          .start();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private String log() {
    try {
      return Files.readString(folder.resolve("log"));
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private void remove() {
    process.destroyForcibly().onExit().join();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
