package dev.headwater.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headwater.server.api.RunEvent;
import dev.headwater.server.api.WorkspaceApi.WorkspaceView;
import dev.headwater.testkit.MockRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** The packaged server as a process on loopback, and a client of it. */
public final class Ide implements AutoCloseable {
  public static final String TOKEN = "a-token-for-the-tests";
  public static final String JWT_SECRET = "a-signing-secret-for-the-tests";
  public static final ObjectMapper JSON = new ObjectMapper();

  private static final OkHttpClient CLIENT =
      new OkHttpClient.Builder()
          .proxy(Proxy.NO_PROXY)
          .followRedirects(false)
          .readTimeout(Duration.ofMinutes(2))
          .writeTimeout(Duration.ofMinutes(2))
          .build();
  private static final Map<String, Ide> RUNNING = new HashMap<>();

  static {
    JSON.registerSubtypes(RunEvent.class.getPermittedSubclasses());
  }

  private final Path folder;
  private final Process process;
  private final String url;
  private final String token;

  public Ide(Path folder, Map<String, String> environment, String... options) {
    this.folder = folder;
    token = environment.get("HEADWATER_TOKEN");
    List<String> arguments = new ArrayList<>(List.of(folder.toString(), "--port", "0"));
    arguments.addAll(List.of(options));
    try {
      process =
          command(environment, arguments)
              .redirectError(folder.resolveSibling("errors.log").toFile())
              .start();
      Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
      String greeting = process.inputReader().readLine();
      assertThat(greeting).as(errorOutput()).matches("Headwater IDE: http://127\\.0\\.0\\.1:\\d+/");
      url = greeting.substring(greeting.indexOf("http"), greeting.length() - 1);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  /** A server as a user starts it. All tests share it, since a start takes seconds. */
  public static synchronized Ide local() {
    return RUNNING.computeIfAbsent("local", name -> new Ide(newFolder(name), Map.of()));
  }

  /**
   * A server as a team runs it, though on loopback. Its runs may reach "localhost" by that name.
   */
  public static synchronized Ide shared() {
    return RUNNING.computeIfAbsent(
        "shared",
        name ->
            new Ide(
                newFolder(name),
                Map.of("HEADWATER_TOKEN", TOKEN, "AB_JWT_SIGNATURE_SECRET", JWT_SECRET),
                "--allow",
                "localhost",
                "--server-name",
                "ide.test",
                "--plugin",
                examplePlugin()));
  }

  public static ProcessBuilder command(Map<String, String> environment, List<String> arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
            java,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-jar",
            "target/quarkus-app/quarkus-run.jar",
            "ide");
    command.command().addAll(arguments);
    if (!arguments.contains("--registry")) {
      command.command().addAll(List.of("--registry", closedRegistry()));
    }
    command.environment().clear();
    command.environment().putAll(environment);
    return command;
  }

  public static <T> T parse(String json, Class<T> type) {
    try {
      return JSON.readValue(json, type);
    } catch (IOException malformed) {
      throw new AssertionError(json, malformed);
    }
  }

  public Path folder() {
    return folder;
  }

  public long processId() {
    return process.pid();
  }

  public String url() {
    return url;
  }

  public String errorOutput() throws IOException {
    return Files.readString(folder.resolveSibling("errors.log"));
  }

  public WorkspaceView workspace() {
    return get("/api/workspace").as(WorkspaceView.class);
  }

  public IdeResponse get(String path, String... headers) {
    return send("GET", path, null, headers);
  }

  public IdeResponse post(String path, Object body, String... headers) {
    return send("POST", path, body, headers);
  }

  public IdeResponse send(String method, String path, Object body, String... headers) {
    try (Response response = open(method, path, body, headers)) {
      return new IdeResponse(response.code(), response.headers(), response.body().byteString());
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  /**
   * Sends bytes as a zip file, text as it is and the rest as JSON. Headers are names and values in
   * turn.
   */
  public Response open(String method, String path, Object body, String... headers) {
    Request.Builder request = new Request.Builder().url(url + path).method(method, bodyOf(body));
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    for (int i = 0; i < headers.length; i += 2) {
      request.header(headers[i], headers[i + 1]);
    }
    try {
      return CLIENT.newCall(request.build()).execute();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  /** No test may reach the public registry, which is the default. */
  private static String closedRegistry() {
    try (MockRegistry registry = new MockRegistry()) {
      return registry.url();
    }
  }

  private static RequestBody bodyOf(Object body) {
    if (body == null) {
      return null;
    } else if (body instanceof byte[] archive) {
      return RequestBody.create(archive, MediaType.get("application/zip"));
    }
    return RequestBody.create(
        body instanceof String text ? text : JSON.valueToTree(body).toString(),
        MediaType.get("application/json"));
  }

  private static String examplePlugin() {
    String example = "../examples/plugin";
    String classes = "target/example-plugin";
    runTool(
        "javac",
        "-proc:none",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        classes,
        example + "/ReportsPlugin.java");
    runTool("jar", "-cf", classes + ".jar", "-C", classes, ".", "-C", example, "META-INF");
    return classes + ".jar";
  }

  private static void runTool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private static Path newFolder(String name) {
    try {
      return Files.createTempDirectory(Path.of("target"), "ide-" + name)
          .toRealPath()
          .resolve("work space");
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
