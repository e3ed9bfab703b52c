package dev.headwater.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.engine.TestPython;
import dev.headwater.failure.Cancelled;
import dev.headwater.time.Ticker;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How a child starts and ends. */
@Tag("full")
@Timeout(120)
class LifetimeTest {
  private static final String SOURCE =
      """
      import ctypes, os, re, subprocess, sys, time
      from airbyte_cdk.config_observation import emit_configuration_as_airbyte_control_message
      class Probe:
          def spin(self):
              re.match("(a+)+$", "a" * 99 + "b")
          def crash(self):
              ctypes.string_at(0)
          def leave(self):
              os.write(1, b"bye made-up-token\\n")
              os._exit(0)
          def whereabouts(self):
              return [os.getcwd(), os.getpid(), subprocess.Popen(["sleep", "600"]).pid]
          def say_and_spin(self):
              print("spinning")
              self.spin()
          def rotate(self):
              time.sleep(1)
              emit_configuration_as_airbyte_control_message({"login": {"token": "made-up-next"}})
      """;

  @TempDir Path folder;

  @Test
  void aHungChildIsStoppedAtItsLineAndFailsLaterCallsToo() {
    try (HostBench bench =
        new HostBench(SOURCE, TestPython.interpreter(), Map.of(Patience.VARIABLE, "2"))) {
      List<Object> whereabouts = Values.asList(bench.probe("whereabouts"));
      String message =
          "shop/components.py:5:1: Probe (m.yaml:1:13) gave no answer for 2 s, so Python was stopped;"
              + " if it needs longer, set HEADWATER_PYTHON_TIMEOUT to the seconds to wait";
      assertThatThrownBy(() -> bench.probe("spin")).hasMessage(message);
      assertThatThrownBy(() -> bench.probe("whereabouts")).hasMessage(message);
      awaitNothingLeft(whereabouts);
    }
  }

  @Test
  void aCrashNamesItsLine() {
    try (HostBench bench = new HostBench(SOURCE)) {
      assertThatThrownBy(() -> bench.probe("crash"))
          .hasMessage(
              "shop/components.py:7:1: Probe (m.yaml:1:13) got no further, because Python crashed");
    }
  }

  @Test
  void aCleanExitIsAFailureAndAWrappersNoiseAndFolderAreHarmless() throws IOException {
    Path wrapper =
        Files.writeString(
            folder.resolve("python"),
            "#!/bin/sh\nprintf noise; cd '%s'; '%s' \"$@\""
                .formatted(folder, TestPython.interpreter()));
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();
    try (HostBench bench = new HostBench(SOURCE, wrapper, Map.of())) {
      assertThatThrownBy(() -> bench.probe("leave"))
          .hasMessage(
              "m.yaml:1:13: Probe got no further, because Python ended with status 0;"
                  + " its last output was: bye ****");
      assertThat(bench.logs).containsExactly("INFO noise", "INFO bye ****");
    }
    assertThat(folder.toFile().list()).containsExactly("python");
  }

  @Test
  void aSyntaxErrorNamesItsPlace() {
    try (HostBench bench = new HostBench("class Probe:\r\n    def run(self)\r\n        pass\r\n")) {
      assertThatThrownBy(() -> bench.probe("run"))
          .hasMessage(
              "shop/components.py:2:18: Probe (m.yaml:1:13) cannot be loaded: SyntaxError: expected ':'");
    }
  }

  @Test
  void aMissingInterpreterIsReportedAtTheClass() {
    try (HostBench bench = new HostBench(SOURCE, folder.resolve("none"), Map.of())) {
      assertThatThrownBy(() -> bench.probe("spin"))
          .hasMessageStartingWith("m.yaml:1:13: cannot start " + folder.resolve("none"));
    }
  }

  @Test
  void aCancelledCallStillSavesItsTokenAndCloseLeavesNothing() throws InterruptedException {
    HostBench bench = new HostBench(SOURCE);
    List<Object> whereabouts;
    try (bench) {
      whereabouts = Values.asList(bench.probe("whereabouts"));
      Callback cancel =
          (context, question) -> {
            Thread.currentThread().interrupt();
            return Payload.NONE;
          };
      PythonObject probe = bench.object("class_name: components.Probe");
      Payload rotate = Payload.of(Map.of("method", "rotate"));
      assertThatThrownBy(
              () ->
                  probe.call(bench.run.context(), "calls.invoke", rotate, Map.of("sleep", cancel)))
          .isInstanceOf(Cancelled.class);
      assertThat(Thread.interrupted()).isTrue();
      while (bench.savedConfigs.isEmpty()) {
        Thread.sleep(20);
      }
    }
    assertThat(bench.savedConfigs).containsExactly("{\"login\":{\"token\":\"made-up-next\"}}");
    awaitNothingLeft(whereabouts);
    assertThatThrownBy(() -> bench.probe("spin")).isInstanceOf(Cancelled.class);
  }

  @Test
  void aBusyChildDoesNotOutliveAParentThatIsKilled() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            ProcessHandle.current().info().command().orElseThrow(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Parent.class.getName(),
            TestPython.interpreter().toString());
    Process parent = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    List<Object> whereabouts;
    try {
      whereabouts = Values.asList(Json.parse(parent.inputReader().readLine()));
    } finally {
      parent.destroyForcibly();
    }
    awaitNothingLeft(whereabouts);
  }

  /** Says where its child is, once that spins. */
  static final class Parent {
    public static void main(String[] arguments) throws InterruptedException {
      HostBench bench = new HostBench(SOURCE, Path.of(arguments[0]), Map.of());
      Object whereabouts = bench.probe("whereabouts");
      new Thread(() -> bench.probe("say_and_spin")).start();
      while (!bench.logs.contains("INFO spinning")) {
        Thread.sleep(20);
      }
      System.out.println(Json.print(whereabouts));
    }
  }

  /** Waits until the folder, the child and the child's own subprocess are gone. */
  private static void awaitNothingLeft(List<Object> whereabouts) {
    while (Files.exists(Path.of((String) whereabouts.get(0)))
        || whereabouts.stream().skip(1).anyMatch(pid -> runs((Long) pid))) {
      Ticker.SYSTEM.sleep(Duration.ofMillis(20));
    }
  }

  // A process that has ended has no command, even while nobody has collected its status.
  private static boolean runs(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }
}
