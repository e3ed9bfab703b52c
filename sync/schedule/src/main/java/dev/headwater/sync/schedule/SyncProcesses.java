package dev.headwater.sync.schedule;

import dev.headwater.sync.report.RunLine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs each sync in a process of its own, which stops when this one ends in any way. */
public final class SyncProcesses implements Syncs {
  /** Names a program that takes the launcher's place. */
  public static final String LAUNCHER = "HEADWATER_LAUNCHER";

  private static final Duration GRACE = Duration.ofSeconds(15);
  private static final List<String> SERVER_SECRETS =
      List.of("HEADWATER_TOKEN", "AB_JWT_SIGNATURE_SECRET");

  private final List<String> program;
  private final Map<String, String> environment;
  private final Duration grace;

  /** The program takes the launcher's arguments. It is killed if it outlasts a cancel's grace. */
  public SyncProcesses(List<String> program, Map<String, String> environment, Duration grace) {
    this.program = List.copyOf(program);
    this.environment = Map.copyOf(environment);
    this.grace = grace;
  }

  /** Goes through the launcher that started this process, so a sync runs as it does by hand. */
  public static SyncProcesses ofLauncher(Map<String, String> environment) {
    Path home = Path.of(System.getProperty("headwater.home", "")).toAbsolutePath();
    Path installed = home.resolve("bin/headwater");
    Path launcher = Files.exists(installed) ? installed : home.resolve("headwater");
    return new SyncProcesses(
        List.of(environment.getOrDefault(LAUNCHER, launcher.toString())), environment, GRACE);
  }

  @Override
  public Running start(Path file, RunRequest request, Consumer<RunLine> listener) {
    return start(file, request, request.flags(), listener);
  }

  Running start(Path file, RunRequest request, List<String> flags, Consumer<RunLine> listener) {
    ProcessBuilder builder =
        launcher("sync", "--connection=" + file.toAbsolutePath(), "--format=json", "--supervised");
    builder.command().addAll(flags);
    return SyncProcess.start(builder, Results.nameOf(file), request, listener, grace);
  }

  ProcessBuilder launcher(String... arguments) {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().keySet().removeAll(SERVER_SECRETS);
    return builder;
  }
}
