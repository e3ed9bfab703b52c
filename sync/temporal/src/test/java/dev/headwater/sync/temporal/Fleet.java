package dev.headwater.sync.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.document.TextFiles;
import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.schedule.SyncProcesses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Workers as processes, whose syncs are processes too. */
final class Fleet implements AutoCloseable {
  private final Path folder;
  private final Path workspace;
  private final String address;
  private final Map<String, String> environment;
  private final Map<Process, Path> outputs = new ConcurrentHashMap<>();

  Fleet(Path folder, Path workspace, String address, Map<String, String> variables)
      throws IOException {
    this.folder = folder;
    this.workspace = workspace;
    this.address = address;
    environment = new HashMap<>(variables);
    environment.put(
        SyncProcesses.LAUNCHER, script("launcher", "dev.headwater.sync.cli.SyncRunner").toString());
    script("worker", WorkerCommand.class.getName());
  }

  void startWorker() throws IOException {
    String name = "worker-" + (outputs.size() + 1);
    Path output = folder.resolve(name + ".log");
    ProcessBuilder builder =
        new ProcessBuilder(
            folder.resolve("worker").toString(),
            "worker",
            workspace.toString(),
            "--temporal=" + address,
            "--max-runs=2",
            "--name=" + name);
    builder.environment().putAll(environment);
    outputs.put(builder.redirectErrorStream(true).redirectOutput(output.toFile()).start(), output);
  }

  List<Process> workers() {
    return outputs.keySet().stream().filter(Process::isAlive).toList();
  }

  /** A worker that is still starting exits if Temporal is away. */
  boolean hasStarted() {
    return workers().stream().allMatch(worker -> outputOf(worker).contains("Headwater worker"));
  }

  /** The worker's process for a sync of the connection. */
  static Optional<ProcessHandle> syncOf(Process worker, String connection) {
    String file = "/" + connection + ConnectionFile.SUFFIX;
    return worker
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains(file))
        .findFirst();
  }

  /** Signals the worker, and then all that it has started. */
  static void signal(Process worker, String signal) {
    kill(signal, Stream.of(worker.toHandle()));
    kill(signal, worker.descendants());
  }

  String outputOf(Process worker) {
    return TextFiles.read(outputs.get(worker), "log");
  }

  @Override
  public void close() {
    for (Process worker : workers()) {
      List<ProcessHandle> syncs = worker.descendants().toList();
      worker.destroyForcibly().onExit().join();
      syncs.forEach(ProcessHandle::destroyForcibly);
    }
  }

  @Override
  public String toString() {
    return outputs.keySet().stream().map(this::outputOf).collect(Collectors.joining("\n"));
  }

  private static void kill(String signal, Stream<ProcessHandle> processes) {
    String ids = processes.map(process -> " " + process.pid()).collect(Collectors.joining());
    try {
      new ProcessBuilder("sh", "-c", "kill -" + signal + ids).start().onExit().join();
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }

  /** The class path is in a file, since Java shows only the start of a long command line. */
  private Path script(String name, String mainClass) throws IOException {
    Path options =
        Files.writeString(
            folder.resolve("options"),
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC \"-Djava.io.tmpdir=%s\" -cp \"%s\""
                .formatted(folder, System.getProperty("java.class.path")));
    Path script =
        Files.writeString(
            folder.resolve(name),
            "#!/bin/sh\nexec '%s/bin/java' '@%s' %s \"$@\"\n"
                .formatted(System.getProperty("java.home"), options, mainClass));
    assertThat(script.toFile().setExecutable(true)).isTrue();
    return script;
  }
}
