package dev.headwater.sync.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.testkit.Prerequisites;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Installs pinned packages from PyPI, with uv if that is on the PATH, and keeps them. */
final class VirtualEnvironment {
  private VirtualEnvironment() {}

  /** Skips the tests if that cannot be done, except in CI, which must be able to. */
  static void install(Path folder, Path requirements, String forWhat) throws InterruptedException {
    Path installed = folder.resolve("requirements.txt");
    String python = folder + "/bin/python";
    try {
      if (Files.exists(installed) && Files.mismatch(requirements, installed) < 0) {
        return;
      } else if (hasUv()) {
        run("python3", "-m", "venv", "--clear", "--without-pip", folder.toString());
        run("uv", "pip", "install", "-q", "--python", python, "-r", requirements.toString());
      } else {
        run("python3", "-m", "venv", "--clear", folder.toString());
        run(python, "-m", "pip", "install", "-q", "--no-compile", "-r", requirements.toString());
      }
      Files.copy(requirements, installed);
    } catch (IOException failed) {
      Prerequisites.missing(
          "The tests of %s need python3 (3.11 or 3.12, with venv) and PyPI: %s"
              .formatted(forWhat, failed.getMessage()));
    }
  }

  private static boolean hasUv() {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "uv")));
  }

  private static void run(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(PythonConnectors.ENVIRONMENT);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(output);
    }
  }
}
