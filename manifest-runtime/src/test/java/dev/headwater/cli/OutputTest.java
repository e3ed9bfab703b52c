package dev.headwater.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  @AutoClose final Workbench bench = new Workbench();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private int runInto(OutputStream out, String command) {
    bench.api.on("/items", Reply.json("{'data':[{'id':1}]}"));
    return Main.run(
        bench.stream("").arguments(command),
        new Shell(Map.of(), out, new PrintStream(err, true, UTF_8), false, bench.ticker));
  }

  @ParameterizedTest
  @ValueSource(strings = {"read", "discover"})
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsAFailureThatSaysSo(String command) throws IOException {
    try (OutputStream full = new FileOutputStream("/dev/full")) {
      assertThat(runInto(full, command)).isEqualTo(1);
    }

    assertThat(err.toString(UTF_8))
        .startsWith("headwater: cannot write to stdout (")
        .hasLineCount(1);
  }

  @Test
  void aFaultWhileLoadingIsReportedInTheProtocol() {
    Map<String, String> broken =
        new AbstractMap<>() {
          @Override
          public Set<Entry<String, String>> entrySet() {
            throw new IllegalStateException("no environment");
          }
        };
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Shell shell = new Shell(broken, out, new PrintStream(err, true, UTF_8), false, bench.ticker);

    assertThat(Main.run(bench.stream("").arguments("spec"), shell)).isEqualTo(1);

    assertThat(out.toString(UTF_8))
        .contains("failed unexpectedly", "no environment", "system_error");
    assertThat(err.size()).isZero();
  }

  @Test
  void aReaderThatHasGoneEndsTheReadQuietly() throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (OutputStream closed = Channels.newOutputStream(pipe.sink())) {
      assertThat(runInto(closed, "read")).isEqualTo(141);
    }

    assertThat(err.size()).isZero();
  }
}
