package dev.headwater.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StartUpTest {
  @AutoClose final Workbench bench = new Workbench();

  @Test
  void aPlainReadLoadsNoLibraryThatItDoesNotNeed() throws IOException {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-verbose:class",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    java.command().addAll(List.of(bench.stream("").arguments("read")));
    java.environment().clear();

    byte[] output = java.redirectErrorStream(true).start().getInputStream().readAllBytes();

    assertThat(new String(output, UTF_8).lines())
        .anyMatch(line -> line.contains("\"data\":{\"id\":1}"))
        .noneMatch(line -> line.matches(".* (\\S+\\.ObjectMapper|org\\.bouncycastle\\S+) .*"));
  }
}
