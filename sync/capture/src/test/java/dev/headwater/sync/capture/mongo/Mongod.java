package dev.headwater.sync.capture.mongo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.MongoException;
import com.mongodb.MongoSocketException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.headwater.sync.capture.testing.Patience;
import dev.headwater.testkit.Prerequisites;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.Document;

/** A real mongod on loopback. It ends with the JVM at the latest. */
final class Mongod implements AutoCloseable {
  private static Mongod shared;

  private final Path folder;
  private final int port;
  private final List<String> line = new ArrayList<>();
  private final MongoClient client;
  private Process process;

  private Mongod(String program, List<String> options) throws IOException {
    line.add(find(program).toString());
    folder = Files.createTempDirectory("headwater-mongod");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    line.addAll(
        List.of(
            "--bind_ip=127.0.0.1",
            "--port=" + port,
            "--nounixsocket",
            "--setParameter=diagnosticDataCollectionEnabled=false"));
    if (program.equals("mongod")) {
      line.addAll(List.of("--dbpath=.", "--wiredTigerCacheSizeGB=0.25"));
    }
    line.addAll(options);
    Files.setPosixFilePermissions(
        Files.writeString(folder.resolve("key"), "onlyForTests"),
        PosixFilePermissions.fromString("r--------"));
    client = MongoClients.create(url("") + "?directConnection=true");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    start();
  }

  static synchronized Mongod shared() {
    if (shared == null) {
      shared = replicaSet();
    }
    return shared;
  }

  static Mongod standalone(String... options) {
    return of("mongod", List.of(options));
  }

  /** It has one member. With {@code --keyFile=key} it asks for logins. */
  static Mongod replicaSet(String... options) {
    Mongod server =
        of("mongod", Stream.concat(Stream.of("--replSet=rs0"), Stream.of(options)).toList());
    server.admin(
        "{replSetInitiate: {_id: 'rs0', members: [{_id: 0, host: '%s'}]}}"
            .formatted(server.address()));
    server.awaitPrimary();
    return server;
  }

  /** Its members hold no election by themselves. The first is the primary. */
  static List<Mongod> threeMembers() {
    List<Mongod> members =
        Stream.generate(() -> standalone("--replSet=rs0", "--setParameter=enableTestCommands=1"))
            .limit(3)
            .toList();
    members
        .get(0)
        .admin(
            """
            {replSetInitiate: {_id: 'rs0', members: [{_id: 0, host: '%s'}, {_id: 1, host: '%s'}, {_id: 2, host: '%s'}],
              settings: {electionTimeoutMillis: 3600000, catchUpTimeoutMillis: 0, heartbeatIntervalMillis: 500, chainingAllowed: false}}}"""
                .formatted(members.stream().map(Mongod::address).toArray()));
    members.get(0).elect();
    return members;
  }

  void elect() {
    Patience.until(
        this::log,
        () -> {
          try {
            return admin("{replSetStepUp: 1}").containsKey("ok");
          } catch (MongoException notYet) {
            return false;
          }
        });
    awaitPrimary();
  }

  /** Its connections stay open and silent, as when its machine is cut off. */
  void freeze() throws IOException, InterruptedException {
    assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + process.pid()).start().waitFor())
        .isZero();
  }

  /** A mongos, whose only shard is this config server. */
  Mongod router() {
    Mongod router = of("mongos", List.of("--configdb=rs0/" + address()));
    router.admin("{transitionFromDedicatedConfigServer: 1}");
    return router;
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  String url(String database) {
    return "mongodb://" + address() + "/" + database;
  }

  MongoClient client() {
    return client;
  }

  Document admin(String command) {
    return client.getDatabase("admin").runCommand(Document.parse(command));
  }

  void crashAndRestart() {
    process.destroyForcibly().onExit().join();
    start();
    awaitPrimary();
  }

  @Override
  public synchronized void close() {
    if (Files.notExists(folder)) {
      return;
    }
    process.destroyForcibly().onExit().join();
    client.close();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private static Mongod of(String program, List<String> options) {
    try {
      return new Mongod(program, options);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  private void start() {
    try {
      process =
          new ProcessBuilder(line)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve("log").toFile())
              .start();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
    Patience.until(
        this::log, () -> !process.isAlive() || log().contains("Waiting for connections"));
    assertThat(process.isAlive()).as(this::log).isTrue();
  }

  private void awaitPrimary() {
    Patience.until(
        this::log,
        () -> {
          try {
            return admin("{hello: 1}").getBoolean("isWritablePrimary");
          } catch (MongoSocketException fromBeforeTheCrash) {
            return false;
          }
        });
  }

  private String log() {
    try {
      return new String(Files.readAllBytes(folder.resolve("log")), UTF_8);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  /** The other programs are beside mongod, which may be on PATH as a link. */
  private static Path find(String program) throws IOException {
    Optional<Path> mongod =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(":"))
            .map(place -> Path.of(place, "mongod"))
            .filter(Files::isExecutable)
            .findFirst();
    if (mongod.isEmpty()) {
      Prerequisites.missing("mongod is not on PATH; .ci/servers installs it");
    }
    return mongod.orElseThrow().toRealPath().resolveSibling(program);
  }
}
