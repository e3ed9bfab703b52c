package dev.headwater.tools.publish;

import static dev.headwater.tools.publish.PythonConnector.COMPONENTS;
import static dev.headwater.tools.publish.PythonConnector.MANIFEST;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.engine.PluginSet;
import dev.headwater.engine.PythonCode;
import dev.headwater.engine.PythonNeeds;
import dev.headwater.failure.Failure;
import dev.headwater.testkit.MockApi;
import dev.headwater.testkit.MockApi.Reply;
import dev.headwater.tools.testing.Invocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Publishes a connector with Python once, and examines what the registry then holds. */
@Tag("full")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class PythonImageIT {
  private static final Map<String, String> ENVIRONMENT = new HashMap<>(System.getenv());

  @TempDir static Path shared;
  private static DockerRegistry registry;
  private static Path python;
  private static Container container;

  @TempDir Path folder;

  @BeforeAll
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  static void publishAndPull() throws Exception {
    Host.requireRootAnd("docker-registry", "htpasswd", "skopeo", "umoci", "runc");
    Path manifest = PythonConnector.write(shared, MANIFEST, COMPONENTS);
    try {
      python = needsOf(manifest).code().interpreter(System.err::println);
    } catch (Failure missing) {
      Assumptions.assumeTrue(System.getenv("CI") != null, missing.getMessage());
      throw missing;
    }
    registry = DockerRegistry.withPassword(shared.resolve("registry"));
    ENVIRONMENT.put(RegistryLogin.USERNAME, DockerRegistry.USER);
    ENVIRONMENT.put(RegistryLogin.PASSWORD, DockerRegistry.PASSWORD);
    Invocation published = publish(manifest);
    assertThat(published.err()).isEmpty();
    assertThat(published.exit()).isZero();
    container = Container.unpack("docker://" + image(), shared).readOnly();
  }

  @AfterAll
  static void stopRegistry() {
    if (registry != null) {
      registry.close();
    }
  }

  @Test
  void theImageReadsOnAReadOnlyRoot() throws Exception {
    try (MockApi api = new MockApi().on("/notes", Reply.json("[{\"text\": \"café\"}]"))) {
      Files.writeString(container.file("/source/config.json"), "{\"url\": \"" + api.url() + "\"}");

      Invocation read =
          container.shell("[ ! -w /tmp ] && $AIRBYTE_ENTRYPOINT read --config config.json");

      assertThat(read.out() + read.err())
          .contains(
              "{\"text\":\"CAFÉ\",\"sum\":3,\"sql\":4,\"zone\":\"Europe/Paris\",\"user\":\"1000:1000\",\"home\":\"/opt/headwater/python\"}");
      assertThat(read.err()).isEmpty();
      assertThat(read.exit()).isZero();
    }
  }

  @Test
  void theLayerRepeatsAndHoldsNoTraceOfItsInstallation() throws Exception {
    List<Layer.Entry> again = PythonLayer.stage(folder.toRealPath(), python).build().entries();

    try (Stream<Path> files = Files.walk(container.file(ImageLayout.PYTHON_HOME))) {
      assertThat(files.filter(Files::isRegularFile).count()).isEqualTo(again.size());
    }
    for (Layer.Entry entry : again) {
      assertThat(Files.mismatch(entry.file(), container.file(entry.path())))
          .as(entry.path())
          .isEqualTo(-1);
    }
    assertThat(again)
        .map(Layer.Entry::path)
        .anyMatch(path -> path.matches(".*/airbyte_cdk/__pycache__/__init__\\..*\\.pyc"))
        .noneMatch(path -> path.matches(".*/(RECORD|direct_url\\.json|pyvenv\\.cfg|pip/.*)"));
  }

  @Test
  void aMissingClassIsNamed() throws Exception {
    Path manifest =
        PythonConnector.write(folder, MANIFEST.replace(".Describe", ".Descibe"), COMPONENTS);

    assertThatThrownBy(() -> needsOf(manifest).requireClassesIn(container.file(ImageLayout.PYTHON)))
        .hasMessage(
            "%s:11:21: Descibe cannot be built: components.py has no class Descibe; did you mean Describe?",
            manifest);
  }

  @Test
  void thePlanNoticesAChangeInThePython() throws Exception {
    Path manifest = PythonConnector.write(folder, MANIFEST, COMPONENTS.replace("upper", "lower"));

    assertThat(publish(manifest).out())
        .isEqualTo(
            """
            Changes since 1.0.0, which make a patch step:
              patch     components.py: changed; its effect was not compared
            """);
  }

  private static PythonNeeds needsOf(Path manifest) throws Exception {
    PluginSet plugins = PluginSet.NONE.withPython(PythonCode.beside(manifest, System.getenv()));
    return requireNonNull(ConnectorFiles.gather(manifest, plugins).python());
  }

  private static String image() {
    return registry.address() + "/team/source-notes:1.0.0";
  }

  private static Invocation publish(Path manifest) {
    return Invocation.of(
        ENVIRONMENT,
        "publish",
        "--manifest=" + manifest,
        "--image=" + image(),
        "--base=local",
        "--reproducible",
        "--insecure");
  }
}
