package dev.headwater.python.environment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Machines with other Pythons than this one has, as scripts that answer like them. */
class FindingPythonTest {
  private final Map<String, String> variables = new HashMap<>();
  @TempDir Path home;

  @BeforeEach
  void setUp() {
    variables.put("HOME", home.toString());
    variables.put("PATH", home.resolve("bin").toString());
  }

  private Path program(String file, String answer) throws IOException {
    Path path = home.resolve(file);
    Files.createDirectories(path.getParent());
    Files.writeString(path, "#!/bin/sh\necho " + answer + "\n");
    return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
  }

  private Path base() {
    return BasePython.suitedTo(CdkVersion.DEFAULT, new Commands(home, variables));
  }

  private Path named(Object name) {
    return new NamedEnvironment(name.toString(), variables).interpreter(step -> {});
  }

  @Test
  void eachLackHasItsOwnCure() throws IOException {
    assertThatThrownBy(this::base)
        .hasMessage(
            "this connector's components need Python 3.10 to 3.13 for airbyte-cdk 7.28.2, but there is no Python on the PATH; install one of those, or install uv, which fetches one");

    program("bin/python3", "python 3 14 True");
    program("bin/python", "python 2 7 False");
    program("bin/python3.13", "pyenv: command not found");
    assertThatThrownBy(this::base).hasMessageContaining("this machine has only 3.14 and 2.7;");

    program("bin/python3.12", "python 3 12 False");
    assertThatThrownBy(this::base).hasMessageContaining("python3.12-venv on Debian");

    Path unselected = program(".pyenv/versions/3.10.1/bin/python", "python 3 10 True");
    assertThat(base()).isEqualTo(unselected);
    Path onPath = program("bin/python3.11", "python 3 11 True");
    assertThat(base()).isEqualTo(onPath);
  }

  @Test
  void aReleaseWhoseImageHadTheOldestPythonPrefersThat() throws IOException {
    Path usual = program("bin/python3", "python 3 11 True");
    assertThat(baseFor("6.37.1")).isEqualTo(usual);

    Path oldest = program(".pyenv/versions/3.10.1/bin/python", "python 3 10 True");
    assertThat(baseFor("6.37.1")).isEqualTo(oldest);
    assertThat(baseFor("6.37.2")).isEqualTo(usual);
  }

  private Path baseFor(String release) throws IOException {
    String text = "data: {connectorBuildOptions: {baseImage: 'source-declarative-manifest:%s'}}";
    Path metadata = Files.writeString(home.resolve("metadata.yaml"), text.formatted(release));
    return BasePython.suitedTo(CdkVersion.namedIn(metadata), new Commands(home, variables));
  }

  @Test
  void aNamedPythonIsAPathANameOrAFolder() throws IOException {
    Path python = program("venv/bin/python", "python 3 11 True");
    Path link = Files.createSymbolicLink(home.resolve("link"), python);
    Path onPath = program("bin/python3", "python 3 11 True");

    assertThat(named(link)).isEqualTo(link);
    assertThat(named(home.resolve("venv"))).isEqualTo(python);
    assertThat(named("python3")).isEqualTo(onPath);
  }

  @Test
  void aNamedPythonThatCannotServeSaysWhy() throws IOException {
    Path bare = program("bare", "python 3 11 False");
    assertThatThrownBy(() -> named(bare))
        .hasMessage(
            "the Python %s lacks the package airbyte-cdk; name one in which pip has installed airbyte-cdk, or name none, so that Headwater makes an environment",
            bare);
    assertThatThrownBy(() -> named("python9")).hasMessageContaining("python9 does not exist");
    assertThatThrownBy(() -> named(program("old", "python 3 9 True")))
        .hasMessageContaining("is version 3.9, and airbyte-cdk needs 3.10 or newer");
    assertThatThrownBy(() -> named(Files.writeString(home.resolve("notes.txt"), "text")))
        .hasMessageContaining("does not run as a Python");
  }

  @Test
  void aStandInForTheCacheThatOthersCanWriteIsRefused() throws IOException {
    variables.put("HOME", "/dev/null");
    variables.put("TMPDIR", home.toString());
    Files.setPosixFilePermissions(
        CacheFolder.temporary(variables), PosixFilePermissions.fromString("rwxrwxrwx"));

    assertThatThrownBy(
            () -> new CachedEnvironment(CdkVersion.DEFAULT, variables).interpreter(step -> {}))
        .hasMessageContaining("is open to other users); name a folder that you can write in XDG_");
  }

  @Test
  void anInstallersOwnWordsLoseWhatCouldOpenTheIndex() {
    Failure failure =
        new InstallErrors(CdkVersion.DEFAULT, false)
            .notInstalled(
                """
                Looking in indexes: https://packages.test/hunter2/simple
                ERROR: HTTP error 403 while getting https://me:hunter2@x@packages.test/hunter2/a.whl?key=hunter2
                ERROR: Max retries exceeded with url: /hunter2/a.whl
                """);
    assertThat(failure)
        .hasMessageContaining("HTTP error 403 while getting https://packages.test ERROR")
        .hasMessageNotContaining("hunter2");
  }
}
