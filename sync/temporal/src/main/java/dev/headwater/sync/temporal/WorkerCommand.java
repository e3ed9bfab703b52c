package dev.headwater.sync.temporal;

import dev.headwater.cli.CommandLines;
import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.cli.TerminalText;
import dev.headwater.failure.Failure;
import dev.headwater.sync.schedule.SyncProcesses;
import dev.headwater.sync.schedule.TemporalFlags;
import dev.headwater.sync.tokens.Seal;
import dev.headwater.sync.tokens.TokenStore;
import dev.headwater.time.ShortDurations;
import io.grpc.StatusRuntimeException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The entry point of {@code temporal.jar}. */
@Command(
    name = "worker",
    description = "Run the syncs that Temporal hands out for the connections in a folder.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class WorkerCommand implements Callable<Integer> {
  private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(10);

  @Parameters(
      paramLabel = "FOLDER",
      defaultValue = ".",
      description = "A copy of the folder that serve has. By default the current one.")
  Path folder = Path.of(".");

  @Mixin TemporalFlags temporal = new TemporalFlags();

  @Option(
      names = "--task-queue",
      paramLabel = "NAME",
      description = "Run the connections with this task_queue, instead of those that have none.")
  @Nullable String queue;

  @Option(
      names = "--max-runs",
      paramLabel = "N",
      description = "How many syncs may run at once. By default 4.")
  int maxRuns = 4;

  @Option(
      names = "--drain",
      paramLabel = "TIME",
      description = "How long syncs may go on after a signal to stop. By default 10s.")
  String drain = "10s";

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "How Temporal and the runs' logs name this worker. By default PID@HOST.")
  @Nullable String name;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final Shell shell;

  private WorkerCommand(Shell shell) {
    this.shell = shell;
  }

  @Command(name = "headwater")
  private static final class Root {}

  public static void main(String[] arguments) {
    // gRPC and its DNS resolver log stack traces for what the checks below report in a line.
    LogManager.getLogManager().reset();
    System.exit(run(arguments, Shell.ofProcess()));
  }

  static int run(String[] arguments, Shell shell) {
    return CommandLines.of(shell, new Root(), new WorkerCommand(shell))
        .setParameterExceptionHandler(
            (misuse, unused) -> {
              shell.err().println("error: " + misuse.getMessage() + CommandLines.advice(misuse));
              return ExitStatus.MISUSED;
            })
        .setExecutionExceptionHandler(
            (thrown, line, parsed) -> {
              if (!(thrown instanceof Failure)) {
                throw thrown;
              }
              shell.err().println("error: " + thrown.getMessage());
              return ExitStatus.FAILED;
            })
        .execute(arguments);
  }

  @Override
  public Integer call() {
    Duration draining = ShortDurations.parse(drain);
    if (draining == null) {
      throw Failure.config(null, "--drain takes a time such as 30s or 5m");
    }
    SyncWorker.Settings settings = settings();
    Cluster cluster =
        new Cluster(
            temporal.options(), shell.environment(), settings.name(), Duration.ofMinutes(1));
    SyncWorker worker;
    try {
      worker = new SyncWorker(cluster, settings, SyncProcesses::ofLauncher);
    } catch (StatusRuntimeException refused) {
      throw cluster.explain(refused);
    }
    Runnable stop =
        () -> {
          settings.console().accept("Stopping. Other workers go on with what does not end now.");
          worker.stop(draining);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    settings
        .console()
        .accept(
            "Headwater worker %s: up to %d syncs from the queue %s of %s"
                .formatted(settings.name(), maxRuns, settings.queue(), cluster));
    Trouble trouble = new Trouble(cluster, settings.console());
    while (true) {
      shell.ticker().sleep(BETWEEN_CHECKS);
      trouble.watch(cluster::check);
    }
  }

  private SyncWorker.Settings settings() {
    Map<String, String> environment = shell.environment();
    if (!Files.isDirectory(folder)) {
      throw Failure.config(null, folder + " is no folder; name the one with the connections");
    } else if (maxRuns < 1) {
      throw Failure.config(null, "--max-runs takes a number from 1");
    } else if (Seal.of(TokenStore.KEY_VARIABLE, environment) == null
        && !environment.getOrDefault(TokenStore.ADDRESS_VARIABLE, "").isEmpty()) {
      throw Failure.config(
          null,
          "%s needs a key in %s, the same on every worker; if there is none yet, %s"
              .formatted(TokenStore.ADDRESS_VARIABLE, TokenStore.KEY_VARIABLE, Seal.MAKE_A_KEY));
    }
    PrintStream out = shell.printer();
    return new SyncWorker.Settings(
        folder.toAbsolutePath(),
        name != null ? name : ManagementFactory.getRuntimeMXBean().getName(),
        Names.of(folder, temporal.options().get("workspace")).queue(queue),
        maxRuns,
        Seal.of(Report.KEY_VARIABLE, environment),
        environment,
        line -> out.println(TerminalText.printable(line)));
  }
}
