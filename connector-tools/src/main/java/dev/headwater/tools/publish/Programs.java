package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs this machine's programs, with none of the caller's variables to change what they make. */
final class Programs {
  record Exit(boolean succeeded, String output) {}

  private Programs() {}

  static Path ofSystem(String name) {
    return Stream.of("/bin", "/usr/bin")
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                Failure.config(
                    null,
                    "copying this machine's programs needs " + name + " in /bin or /usr/bin"));
  }

  static Path ofJdk(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }

  /** Returns what the program printed, and throws if it failed. */
  static String require(Path folder, Path program, String... arguments)
      throws IOException, InterruptedException {
    Exit exit = run(folder, program, arguments);
    if (!exit.succeeded()) {
      throw Failure.system(null, program + " failed: " + exit.output().strip());
    }
    return exit.output();
  }

  static Exit run(Path folder, Path program, String... arguments)
      throws IOException, InterruptedException {
    // Reading from a pipe could not be interrupted.
    Path log = folder.resolve("output.txt");
    ProcessBuilder builder =
        new ProcessBuilder(Lists.asList(program.toString(), arguments))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().keySet().retainAll(List.of("PATH"));
    Process process = builder.start();
    try {
      boolean succeeded = process.waitFor() == 0;
      return new Exit(succeeded, new String(Files.readAllBytes(log), UTF_8));
    } finally {
      process.destroyForcibly().waitFor();
    }
  }
}
