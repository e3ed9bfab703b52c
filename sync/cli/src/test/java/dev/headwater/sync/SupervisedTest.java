package dev.headwater.sync;

import static dev.headwater.sync.testing.ScriptedSource.keyed;
import static dev.headwater.sync.testing.ScriptedSource.row;
import static dev.headwater.sync.testing.ScriptedSource.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.cli.SyncRunner;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.report.RunLines;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.sync.testing.Result;
import dev.headwater.sync.testing.ScriptedSource;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How a connection's sync ends when its process is stopped or killed. */
@Tag("full")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SupervisedTest {
  @TempDir Path folder;
  private @Nullable Process started;

  @AfterEach
  void stop() {
    if (started != null) {
      started.destroyForcibly();
    }
  }

  @Test
  void theEndOfStdinCancelsTheCommandAfterAndStillGivesAResult() throws Exception {
    source();
    Process sync = start("after: sleep 1000 & echo pid $!; wait");
    BufferedReader out = sync.inputReader();
    ProcessHandle sleeper = awaitPid(out);

    sync.getOutputStream().close();

    List<RunLine> rest = out.lines().map(line -> RunLines.read(line).orElseThrow()).toList();
    assertThat(rest)
        .last()
        .isInstanceOfSatisfying(
            RunLine.Result.class,
            result -> assertThat(result.status()).isEqualTo(Status.INTERRUPTED));
    assertThat(sync.waitFor()).isEqualTo(143);
    sleeper.onExit().get();
  }

  @Test
  void aKillEndsTheCommandAfter() throws Exception {
    source();
    Process sync = start("after: sleep 1000 & echo pid $!; wait");
    ProcessHandle sleeper = awaitPid(sync.inputReader());

    sync.destroyForcibly();

    assertThat(sleeper.onExit().get().isAlive()).isFalse();
  }

  @Test
  void aRotatedTokenSurvivesAKill() throws Exception {
    String rotation =
        "{\"type\":\"CONTROL\",\"control\":{\"type\":\"CONNECTOR_CONFIG\",\"connectorConfig\":{\"config\":{\"token\":\"second\"}}}}";
    String marker = "{\"type\":\"LOG\",\"log\":{\"level\":\"WARN\",\"message\":\"pid '$$'\"}}";
    ScriptedSource source =
        source().sends(rotation).then("echo '" + marker + "'; while echo; do sleep 0.1; done");
    Process sync = start("");
    awaitPid(sync.inputReader());
    sync.destroyForcibly().waitFor();

    source.sends(state("s", "at: 1")).then("cp \"$3\" given-config");
    Result.of(Map.of(), List.of("sync", "--connection", folder.resolve("shop.connection.yaml")))
        .succeeds();
    assertThat(folder.resolve("given-config")).content().contains("second");
    assertThat(folder.resolve("config.json")).content().contains("first");
  }

  private ScriptedSource source() {
    return new ScriptedSource(folder, keyed("s")).sends(row("s", 1, 1, "a"), state("s", "at: 1"));
  }

  private Process start(String more) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("shop.connection.yaml"),
            "version: 1\nsource: {command: sh source.sh, config: config.json}\ndestination: {to: d.duckdb}\n"
                + more);
    started =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.library.path=" + System.getProperty("java.library.path"),
                "-cp",
                System.getProperty("java.class.path"),
                SyncRunner.class.getName(),
                "sync",
                "--connection=" + file,
                "--format=json",
                "--supervised")
            .start();
    return started;
  }

  private static ProcessHandle awaitPid(BufferedReader out) {
    String line = out.lines().filter(text -> text.contains("pid ")).findFirst().orElseThrow();
    return ProcessHandle.of(Long.parseLong(line.replaceAll(".*pid (\\d+).*", "$1"))).orElseThrow();
  }
}
