package dev.headwater.tools.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headwater.tools.testing.Invocation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** This machine's programs and ports. */
final class Host {
  private Host() {}

  /** Skips the test, aloud, if it cannot run here. In CI that is a failure. */
  static void requireRootAnd(String... programs) throws Exception {
    List<String> missing =
        Stream.of(programs)
            .filter(
                name ->
                    Stream.of(System.getenv("PATH").split(":", -1))
                        .noneMatch(folder -> Files.isExecutable(Path.of(folder, name))))
            .toList();
    String reason =
        !missing.isEmpty()
            ? "it needs " + String.join(", ", missing)
            : output("id", "-u").strip().equals("0") ? "" : "runc needs root";
    if (System.getenv("CI") != null) {
      assertThat(reason).isEmpty();
    } else if (!reason.isEmpty()) {
      System.err.println("SKIPPED: images are not being tested, because " + reason);
      assumeTrue(false, reason);
    }
  }

  static String output(Object... command) throws Exception {
    Invocation result = run(Map.of(), command);
    assertThat(result.exit()).as("%s: %s", command[0], result.err()).isZero();
    return result.out();
  }

  static Invocation run(Map<String, String> environment, Object... command) throws Exception {
    try (TempFolder scratch = new TempFolder()) {
      Path out = scratch.folder().resolve("out");
      Path err = scratch.folder().resolve("err");
      ProcessBuilder builder =
          new ProcessBuilder(Arrays.stream(command).map(String::valueOf).toList())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().keySet().retainAll(List.of("PATH"));
      builder.environment().putAll(environment);
      Process process = builder.start();
      try {
        process.getOutputStream().close();
        assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("%s ended", command[0]).isTrue();
        return new Invocation(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        process.destroyForcibly();
      }
    }
  }

  /** An address on loopback at which nothing listens. */
  static String closedAddress() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + socket.getLocalPort();
    }
  }
}
