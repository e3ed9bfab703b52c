package dev.headwater.python.environment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headwater.engine.TestPython;
import dev.headwater.failure.Cancellation;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the real venv, pip and uv against an index on loopback, whose packages are empty. {@link
 * TestPython} installs the real ones.
 */
@Tag("full")
@Timeout(600)
class CachedEnvironmentTest {
  private static final String MODULE = "airbyte_cdk/sources/declarative/parsers/";
  private static final String MAKING =
      "Making a Python environment for airbyte-cdk 7.28.2, which is done once";
  private static final String WAITING =
      "Waiting for another run, which is installing airbyte-cdk 7.28.2";

  private final MockApi index = new MockApi();
  private final Map<String, String> variables = new HashMap<>();
  private final List<String> steps = new CopyOnWriteArrayList<>();
  @TempDir Path home;
  private Path cache;

  @BeforeEach
  void setUp() throws IOException {
    Path bin = Files.createDirectory(home.resolve("bin"));
    Files.createSymbolicLink(bin.resolve("python3"), TestPython.interpreter().toRealPath());
    cache = home.resolve(".cache/headwater/python/cdk-7.28.2");
    variables.putAll(Map.of("HOME", home.toString(), "PATH", bin.toString()));
    variables.putAll(Map.of("PIP_CONFIG_FILE", "/dev/null", "UV_NO_CONFIG", "1"));
    variables.putAll(Map.of("UV_PYTHON_DOWNLOADS", "never", "UV_HTTP_RETRIES", "0"));
    useIndex(index.url());
    offer("airbyte-cdk", "7.28.2", MODULE + "model_to_component_factory.py");
    offer("pendulum", "3.0.0", "pendulum.py");
  }

  @AfterEach
  void tearDown() {
    index.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pip", "uv"})
  void twoThreadsMakeItOnceAndLaterRunsFindIt(String installer) throws IOException {
    use(installer);
    Path killed = Files.createDirectories(cache.resolve("venv-1/lib"));
    variables.put("PYTHONDONTWRITEBYTECODE", "1");

    CompletableFuture<Path> other = CompletableFuture.supplyAsync(this::interpreter);
    Path python = interpreter();

    assertThat(other.join()).isEqualTo(python);
    assertThat(steps)
        .filteredOn(step -> !step.equals(WAITING))
        .containsExactly(
            MAKING,
            "Installing airbyte-cdk 7.28.2 with " + installer,
            "Compiling airbyte-cdk 7.28.2");
    assertThat(killed).doesNotExist();
    assertThat(cache).isDirectoryRecursivelyContaining("glob:**/model_to_component_factory*.pyc");

    steps.clear();
    index.takeCalls();
    assertThat(interpreter()).isEqualTo(python);
    assertThat(steps).isEmpty();
    assertThat(index.calls()).isEmpty();
  }

  @Test
  void withoutAHomeItIsTemporaryAndIsMadeAgainWhenItsPythonIsGone() throws IOException {
    use("uv");
    variables.put("HOME", "/dev/null");
    variables.put("TMPDIR", home.toString());
    Path first = interpreter();
    assertThat(first).startsWithRaw(CacheFolder.temporary(variables));

    Files.delete(first);
    Files.createSymbolicLink(first, home.resolve("uninstalled"));
    assertThat(interpreter()).isNotEqualTo(first).isExecutable();
    assertThat(first.getParent()).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pip", "uv"})
  void anUnknownReleaseAndAnIndexOutOfReachAreToldApart(String installer) throws IOException {
    use(installer);
    offer("airbyte-cdk", "7.0.0", "other.py");
    assertThatThrownBy(this::interpreter)
        .hasMessageStartingWith(
            "airbyte-cdk 7.28.2 could not be installed: the package index has no such release;");

    useIndex(closedPort());
    assertThatThrownBy(this::interpreter)
        .hasMessageContaining("the package index cannot be reached; check the network")
        .hasMessageNotContaining("hunter2");
    assertThat(cache.toFile().list()).containsExactly("lock");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pip", "uv"})
  void aProxyThatRefusesIsNotPassedBy(String installer) throws IOException {
    use(installer);
    variables.put("http_proxy", closedPort());

    assertThatThrownBy(this::interpreter)
        .hasMessageContaining("the package index cannot be reached; check the network");
    assertThat(index.calls()).isEmpty();
  }

  @Test
  void anOldReleaseMakesDoWithThePythonThatUvHas() throws IOException {
    use("uv");
    offer("airbyte-cdk", "6.33.1", MODULE + "model_to_component_factory.py");
    String text =
        "data: {connectorBuildOptions: {baseImage: 'source-declarative-manifest:6.33.1'}}";
    CdkVersion old = CdkVersion.namedIn(Files.writeString(home.resolve("metadata.yaml"), text));
    Interpreter own =
        Interpreter.ask(TestPython.interpreter(), "sys", new Commands(home, variables));
    assumeTrue(own != null && own.minor() <= old.newestPython(), "this Python is too new for it");

    assertThat(new CachedEnvironment(old, variables).interpreter(steps::add)).isExecutable();
  }

  @Test
  void aPackageThatCannotBeImportedIsNeverReady() throws IOException {
    use("uv");
    offer("airbyte-cdk", "7.28.2", "other.py");
    assertThatThrownBy(this::interpreter)
        .hasMessageContaining("was installed, but cannot be imported")
        .hasMessageContaining("No module named 'airbyte_cdk'");
    assertThat(cache.toFile().list()).containsExactly("lock");
  }

  @Test
  void cancellingEndsTheInstaller() throws IOException {
    use("uv");
    Cancellation cancellation = new Cancellation();
    CountDownLatch ended = new CountDownLatch(1);
    List<ProcessHandle> installers = new CopyOnWriteArrayList<>();
    index.on(
        "/hunter2/airbyte-cdk/",
        call -> {
          ProcessHandle.current()
              .children()
              .filter(child -> child.info().commandLine().orElse("").contains(cache.toString()))
              .forEach(installers::add);
          cancellation.request();
          return Reply.status(404, "").after(ended);
        });

    cancellation.run(this::interpreter);

    assertThat(installers).hasSize(1);
    installers.get(0).onExit().join();
    ended.countDown();
    assertThat(cache.resolve("ready")).doesNotExist();
  }

  @Test
  void aRunWaitsForAnotherProcessUntilItIsCancelled() throws IOException {
    String hold =
        "import fcntl, sys; f = open('lock', 'w'); fcntl.lockf(f, fcntl.LOCK_EX); print(flush=True); input()";
    Process holder =
        new ProcessBuilder(TestPython.interpreter().toString(), "-c", hold)
            .directory(Files.createDirectories(cache).toFile())
            .start();
    try {
      assertThat(holder.getInputStream().read()).isEqualTo('\n');
      Cancellation cancellation = new Cancellation();
      cancellation.run(
          () ->
              new CachedEnvironment(CdkVersion.DEFAULT, variables)
                  .interpreter(
                      step -> {
                        steps.add(step);
                        cancellation.request();
                      }));
      assertThat(steps).containsExactly(WAITING);
    } finally {
      holder.destroy();
    }
  }

  private Path interpreter() {
    return new CachedEnvironment(CdkVersion.DEFAULT, variables).interpreter(steps::add);
  }

  private void use(String installer) throws IOException {
    if (installer.equals("uv")) {
      List<Path> found = new Commands(home, System.getenv()).onPath("uv");
      assumeTrue(!found.isEmpty() || System.getenv("CI") != null, "uv is not on the PATH");
      assertThat(found).as("uv on the PATH").isNotEmpty();
      Files.createSymbolicLink(home.resolve("bin/uv"), found.get(0));
    }
  }

  private void useIndex(String server) {
    String url = server.replace("://", "://me:hunter2@") + "/hunter2/";
    variables.putAll(Map.of("PIP_INDEX_URL", url, "UV_DEFAULT_INDEX", url));
  }

  private static String closedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "http://127.0.0.1:" + socket.getLocalPort();
    }
  }

  private void offer(String name, String version, String module) throws IOException {
    String stem = name.replace('-', '_') + "-" + version;
    Map<String, String> files =
        Map.of(
            module,
            "",
            stem + ".dist-info/METADATA",
            "Metadata-Version: 2.1\nName: %s\nVersion: %s\n".formatted(name, version),
            stem + ".dist-info/WHEEL",
            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            stem + ".dist-info/RECORD",
            module + ",,\n");
    ByteArrayOutputStream wheel = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(wheel)) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    String file = stem + "-py3-none-any.whl";
    byte[] page = "<a href=\"/%s\">%s</a>".formatted(file, file).getBytes(UTF_8);
    index.on("/hunter2/" + name + "/", new Reply(200, page).header("Content-Type", "text/html"));
    index.on("/" + file, new Reply(200, wheel.toByteArray()));
  }
}
