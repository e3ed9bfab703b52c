package dev.headwater.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.cli.Shell;
import dev.headwater.sync.testing.Engine;
import dev.headwater.sync.testing.PythonConnectors;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.Warehouse;
import dev.headwater.time.VirtualTicker;
import dev.headwater.tools.Tools;
import dev.headwater.tools.demo.DemoShop;
import dev.headwater.value.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs examples/python against the demo shop. It lives here because this module sees sync too. */
@Tag("full")
class PythonInEveryCommandTest {
  private static final Path EXAMPLE = Path.of("../../examples/python");

  @TempDir Path folder;
  private DemoShop shop;
  private Path python;
  private List<Object> source;

  @BeforeEach
  void setUp() throws IOException {
    shop = DemoShop.start(0);
    python = PythonConnectors.forComponents();
    Path config = Files.writeString(folder.resolve("config.json"), Json.print(shop.config()));
    source =
        List.of(
            "--manifest", EXAMPLE.resolve("manifest.yaml"), "--config", config, "--python", python);
  }

  @AfterEach
  void tearDown() {
    shop.close();
  }

  private Path otherComponents() throws IOException {
    String code = Files.readString(EXAMPLE.resolve("components.py"));
    return Files.writeString(folder.resolve("other.py"), code.replace("lower()", "title()"));
  }

  private static String tool(int status, String command, List<?> options, Object... more) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Shell shell =
        new Shell(Map.of(), out, new PrintStream(out, true, UTF_8), false, new VirtualTicker());
    String[] arguments =
        Stream.of(List.of(command), options, List.of(more))
            .flatMap(List::stream)
            .map(String::valueOf)
            .toArray(String[]::new);
    assertThat(Tools.run(arguments, shell)).as(out.toString(UTF_8)).isEqualTo(status);
    return out.toString(UTF_8);
  }

  @Test
  void syncLoadsWhatTheNamedComponentsMake() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    warehouse.sync(source, "--components", otherComponents()).succeeds();
    assertThat(warehouse.rows("SELECT count(*), count(tea) FROM orders"))
        .containsExactly("120 120");
    assertThat(warehouse.rows("SELECT DISTINCT tea FROM orders")).contains("Assam");
  }

  @Test
  void aConnectionsFileRunsThemUnlessPythonIsRefused() throws IOException {
    Warehouse warehouse = new Warehouse(Engine.DUCKDB, folder);
    Path file =
        Files.writeString(
            folder.resolve("shop.connection.yaml"),
            "version: 1\nsource: {manifest: '%s', config: config.json, python: '%s'}\ndestination: {to: '%s'}"
                .formatted(
                    EXAMPLE.resolve("manifest.yaml").toAbsolutePath(),
                    python,
                    warehouse.address()));
    assertThat(Result.of(Map.of(), List.of("sync", "--connection", file, "--no-python")).err())
        .contains("may run no Python");
    Result.of(Map.of(), List.of("sync", "--connection", file)).succeeds();
    assertThat(warehouse.rows("SELECT count(tea) FROM orders")).containsExactly("120");
  }

  @Test
  void aReplayRunsTheComponentsAgain() throws IOException {
    assertThat(
            tool(
                1, "test", List.of(EXAMPLE, "--python", python, "--components", otherComponents())))
        .contains("orders: tea of the record", "- \"jasmine\"", "+ \"Jasmine\"");
  }

  @Test
  void inferSeesTheFieldsThatTheyAdd() throws IOException {
    String code = Files.readString(EXAMPLE.resolve("components.py"));
    Path other = Files.writeString(folder.resolve("other.py"), code.replace("pack", "wrapping"));
    assertThat(tool(1, "infer", source, "--components", other)).contains("wrapping");
  }

  @Test
  void auditReadsThroughThem() {
    assertThat(tool(0, "audit", source)).containsPattern("passed +paging");
  }
}
