package dev.headwater.tools.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Shell;
import dev.headwater.time.VirtualTicker;
import dev.headwater.tools.Tools;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DemoCommandTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @Test
  void showsAFirstReadAndAResumedOne() {
    assertThat(run("demo")).isZero();

    assertThat(err.toString(UTF_8)).isEmpty();
    assertThat(out.toString(UTF_8)).contains("120 orders, 24 products", "only 6 orders");
    assertThat(linesUnder("It gave 35")).hasSize(4).allMatch(line -> line.contains("\"RECORD\""));
    assertThat(linesUnder("The shop refused")).singleElement().asString().contains("429");
    assertThat(linesUnder("A STATE")).singleElement().asString().contains("\"recordCount\":120");
    assertThat(linesUnder("New")).hasSize(3);
    assertThat(linesUnder("Late")).hasSize(2);
    assertThat(linesUnder("Read again")).hasSize(1);
    assertThat(linesUnder("The STATE")).singleElement().asString().contains("\"recordCount\":6");
  }

  @Test
  void aTakenPortIsOneLineOfError() {
    try (DemoShop other = DemoShop.start(0)) {
      int port = URI.create(other.url()).getPort();

      assertThat(run("demo", "--serve", "--port=" + port)).isEqualTo(1);

      assertThat(err.toString(UTF_8)).hasLineCount(1).contains("cannot listen on port " + port);
    }
  }

  @Test
  void helpListsTheRuntimesCommandsToo() {
    assertThat(run("--help")).isZero();

    assertThat(out.toString(UTF_8)).contains("  spec ", "  read ", "  demo ");
  }

  private int run(String... arguments) {
    PrintStream errors = new PrintStream(err, true, UTF_8);
    return Tools.run(arguments, new Shell(Map.of(), out, errors, false, new VirtualTicker()));
  }

  private List<String> linesUnder(String narration) {
    return out.toString(UTF_8)
        .lines()
        .dropWhile(line -> !line.startsWith("# " + narration))
        .skip(1)
        .takeWhile(line -> line.startsWith("{"))
        .toList();
  }
}
