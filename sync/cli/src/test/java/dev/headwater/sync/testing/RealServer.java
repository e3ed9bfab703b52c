package dev.headwater.sync.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testkit.Prerequisites;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Somebody else's server, as a process on loopback. {@code .ci/servers} installs them. */
public final class RealServer implements AutoCloseable {
  private static final Path STARTERS = Path.of("../../test-kit/servers").toAbsolutePath();
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final OkHttpClient CLIENT =
      new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).build();

  private final Process process;
  private final Path log;
  private final String url;

  /** Adds the port to the command, and waits until the server succeeds at the given path. */
  private RealServer(String program, Path folder, String readyPath, String... command)
      throws IOException, InterruptedException {
    if (Stream.of(System.getenv("PATH").split(":"))
        .noneMatch(place -> Files.isExecutable(Path.of(place, program)))) {
      Prerequisites.missing(program + " is not on PATH; .ci/servers installs it");
    }
    List<String> line = new ArrayList<>(List.of(command));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      url = "http://127.0.0.1:" + free.getLocalPort();
      line.add(Integer.toString(free.getLocalPort()));
    }
    log = folder.resolve(program + ".log");
    ProcessBuilder builder = new ProcessBuilder(line).redirectErrorStream(true);
    builder.environment().putAll(Warehouse.ENVIRONMENT);
    process = builder.redirectOutput(log.toFile()).start();
    awaitAnswer(readyPath);
  }

  public static RealServer gitea(Path folder) throws IOException, InterruptedException {
    return new RealServer("gitea", folder, "/api/healthz", STARTERS + "/gitea", folder.toString());
  }

  public static RealServer couchDb(Path folder) throws IOException, InterruptedException {
    return new RealServer("couchdb", folder, "/_up", STARTERS + "/couchdb", folder.toString());
  }

  public static RealServer seaweedFs(Path folder) throws IOException, InterruptedException {
    return new RealServer("weed", folder, "/status", STARTERS + "/seaweedfs", folder.toString());
  }

  public static RealServer postGraphile(Path folder, Warehouse database)
      throws IOException, InterruptedException {
    return new RealServer(
        "postgraphile",
        folder,
        "/graphiql",
        "postgraphile",
        "--connection",
        database.address(),
        "--disable-query-log",
        "--host",
        "127.0.0.1",
        "--port");
  }

  public String url() {
    return url;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private void awaitAnswer(String path) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (!answers(path)) {
      if (!process.isAlive() || Instant.now().isAfter(deadline)) {
        close();
        throw new AssertionError("The server did not start:\n" + Files.readString(log));
      }
      Thread.sleep(100);
    }
  }

  private boolean answers(String path) {
    try (Response response =
        CLIENT.newCall(new Request.Builder().url(url + path).build()).execute()) {
      return response.isSuccessful();
    } catch (IOException notYet) {
      return false;
    }
  }

  /** Runs a cURL command as a user's shell would, and returns what it printed. */
  public static String curl(String command) throws IOException, InterruptedException {
    Process curl =
        new ProcessBuilder("sh", "-c", command + " --noproxy '*' --fail-with-body -sS")
            .redirectErrorStream(true)
            .start();
    String output = new String(curl.getInputStream().readAllBytes(), UTF_8);
    assertThat(curl.waitFor()).as(output).isZero();
    return output;
  }
}
