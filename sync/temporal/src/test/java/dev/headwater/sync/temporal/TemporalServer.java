package dev.headwater.sync.temporal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.TextFiles;
import dev.headwater.testkit.Prerequisites;
import dev.headwater.time.Ticker;
import io.temporal.common.WorkflowExecutionHistory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real Temporal server on loopback, whose state outlives a restart. */
final class TemporalServer implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofMinutes(4);

  private final Path folder;
  private final int port;
  private Process process;

  TemporalServer(Path folder) throws IOException {
    if (Stream.of(System.getenv("PATH").split(":"))
        .noneMatch(place -> Files.isExecutable(Path.of(place, "temporal")))) {
      Prerequisites.missing("temporal is not on PATH; .ci/servers installs it");
    }
    this.folder = folder;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    start();
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  Cluster connect(String identity) {
    return new Cluster(Map.of("address", address()), Map.of(), identity, Duration.ofMinutes(1));
  }

  /** Kills it, and starts it again. */
  void restart() throws IOException {
    close();
    start();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  /** The histories of the workspace's workflows of a type. */
  static List<WorkflowExecutionHistory> histories(Cluster cluster, String workspace, String type) {
    return cluster
        .workflows()
        .listExecutions(
            "WorkflowType = '%s' AND WorkflowId STARTS_WITH 'headwater/%s/'"
                .formatted(type, workspace))
        .map(listed -> listed.getExecution())
        .map(run -> cluster.workflows().fetchHistory(run.getWorkflowId(), run.getRunId()))
        .toList();
  }

  /** Every byte of the workspace's histories. */
  static String bytesOfHistories(Cluster cluster, String workspace) {
    return Stream.of(DueWorkflow.TYPE, SyncWorkflow.TYPE)
        .flatMap(type -> histories(cluster, workspace, type).stream())
        .map(history -> history.getHistory().toByteString().toString(ISO_8859_1))
        .collect(Collectors.joining());
  }

  static void await(Object what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(LIMIT);
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError("Waited in vain for " + what);
      }
      Ticker.SYSTEM.sleep(Duration.ofMillis(200));
    }
  }

  private void start() throws IOException {
    Path log = folder.resolve("temporal.log");
    process =
        new ProcessBuilder("../../test-kit/servers/temporal", folder.toString(), "" + port)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    await(
        "Temporal",
        () -> {
          String output = TextFiles.read(log, "log");
          assertThat(process.isAlive()).as(output).isTrue();
          return output.contains("Server: ");
        });
  }
}
