package dev.headwater.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.testing.Result;
import dev.headwater.testing.Workbench;
import dev.headwater.testkit.MockApi.Reply;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What only a real process shows: pipes, signals, locales and the heap. */
@Timeout(180)
@Tag("full")
class JarIT {
  private static final Path JAR = Path.of("target/runtime.jar").toAbsolutePath();
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String ENDLESS =
      """
      paginator:
        type: DefaultPaginator
        page_token_option: {inject_into: request_parameter, field_name: page}
        pagination_strategy: {type: CursorPagination, cursor_value: "{{ response.next }}"}
      """;

  @AutoClose final Workbench bench = new Workbench();
  private Process process;

  @AfterEach
  void endProcess() {
    if (process != null) {
      process.destroyForcibly();
    }
  }

  private void start(List<String> options, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(JAVA));
    command.addAll(options);
    command.addAll(List.of("-jar", JAR.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(bench.folder.resolve("stderr").toFile());
    builder.environment().clear();
    process = builder.start();
  }

  private Result finish() throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), out, Files.readString(bench.folder.resolve("stderr")));
  }

  /** Pages of 5 MB, which are spooled to disk. */
  private void serveEndlessly() {
    String rows = ("{'text':'" + "x".repeat(1000) + "'},").repeat(5000);
    bench.api.on(
        "/items",
        call -> Reply.json("{'data':[" + rows + "{}],'next':'" + UUID.randomUUID() + "'}"));
    bench.retriever(ENDLESS);
  }

  @Test
  void jarIsSmallAndKnowsItsVersion() throws Exception {
    start(List.of(), "--version");

    assertThat(finish().out()).matches("headwater \\d+\\.\\d+\\.\\d+\\R");
    assertThat(Files.size(JAR)).isLessThan(15_000_000);
  }

  @Test
  void closedStdoutEndsAnEndlessRead() throws Exception {
    serveEndlessly();
    start(List.of(), bench.arguments("read"));

    process.getInputStream().readNBytes(100_000);
    process.getInputStream().close();

    assertThat(process.waitFor()).isEqualTo(141);
    assertThat(bench.folder.resolve("stderr")).isEmptyFile();
  }

  @Test
  void sigtermEndsOnAWholeLineAndLeavesNoTempFile() throws Exception {
    serveEndlessly();
    Path temp = Files.createDirectory(bench.folder.resolve("temp"));
    start(List.of("-Djava.io.tmpdir=" + temp), bench.arguments("read"));

    byte[] start = process.getInputStream().readNBytes(1_000_000);
    process.toHandle().destroy();
    Result rest = finish();

    assertThat(rest.exit()).isEqualTo(143);
    assertThat(new Result(0, new String(start, UTF_8) + rest.out(), "").records()).isNotEmpty();
    assertThat(rest.out()).endsWith("}\n");
    assertThat(rest.err()).isEmpty();
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void sigtermWaitsForATokenThatIsRotating() throws Exception {
    CompletableFuture<Process> started = new CompletableFuture<>();
    bench.api.on(
        "/token",
        call -> {
          started.join().toHandle().destroy();
          // A process that does not wait ends meanwhile.
          started.join().onExit().completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
          return Reply.json("{'access_token':'pass','refresh_token':'second'}");
        });
    serveEndlessly();
    bench.config("{'credentials':{'refresh_token':'first'}}");
    bench.stream(
        "authenticator: {type: OAuthAuthenticator, token_refresh_endpoint: API/token, client_id: a, client_secret: hush, refresh_token_updater: {}}",
        ENDLESS,
        "",
        "");
    start(List.of(), bench.arguments("read"));
    started.complete(process);

    Result result = finish();

    assertThat(result.exit()).isEqualTo(143);
    assertThat(result.all("control/connectorConfig/config/credentials/refresh_token"))
        .containsExactly("second");
  }

  @Test
  void sigtermEndsAReadWhoseReaderHasStalled() throws Exception {
    serveEndlessly();
    start(List.of(), bench.arguments("read"));

    process.getInputStream().readNBytes(100_000);
    process.toHandle().destroy();

    assertThat(process.waitFor()).isEqualTo(143);
  }

  @Test
  void responseLargerThanTheHeapIsStreamed() throws Exception {
    String rows = ("{'text':'" + "x".repeat(1000) + "'},").repeat(80_000);
    bench.api.on("/items", Reply.json("{'data':[" + rows + "{}],'next':null}"));
    start(List.of("-Xmx40m"), bench.retriever(ENDLESS).arguments("read"));

    try (BufferedReader out = process.inputReader(UTF_8)) {
      assertThat(out.lines().filter(line -> line.startsWith("{\"type\":\"RECORD\"")).count())
          .isEqualTo(80_001);
    }
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void localeCharsetAndZoneChangeNothing() throws Exception {
    bench.api.on("/items", Reply.json("{'data':[{'ID':'é','at':'Feb 10 2026 23:30'}]}"));
    bench.stream(
        """
        transformations: [{type: KeysToLower}, {type: AddFields, fields: [{path: [n], value: "{{ '%.1f' % 1234.5 }} {{ config.name | upper }}"}]}]
        incremental_sync: {type: DatetimeBasedCursor, cursor_field: at, datetime_format: "%b %d %Y %H:%M", start_datetime: "Jan 01 2026 00:00"}
        """);
    // The shell spells the names as bytes, since this JVM may itself be unable to.
    String script =
        """
        name=$(printf 'caf\\303\\251 files'); mkdir "$name"; mv m.yaml "$name/$name.yaml"; cd "$name"
        echo "name: i$name" > config.yaml
        LC_ALL=C.UTF-8 TZ=Pacific/Kiritimati "$0" -Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9 \\
          -jar "$1" read --manifest "$name.yaml" --config config.yaml
        cd ..; rm -r "$name"
        """;
    process =
        new ProcessBuilder("sh", "-c", script, JAVA, JAR.toString())
            .directory(bench.folder.toFile())
            .redirectError(bench.folder.resolve("stderr").toFile())
            .start();

    Result result = finish().succeeded();

    assertThat(result.records())
        .containsExactly("{'id':'é','at':'Feb 10 2026 23:30','n':'1234.5 ICAFÉ FILES'}");
    assertThat(result.lastState()).isEqualTo("{'at':'Feb 10 2026 23:30'}");
  }
}
