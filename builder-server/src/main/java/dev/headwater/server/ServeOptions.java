package dev.headwater.server;

import dev.headwater.engine.PythonCode;
import dev.headwater.failure.Failure;
import dev.headwater.server.guard.ServerSettings;
import dev.headwater.sync.schedule.EmbeddedScheduler;
import dev.headwater.sync.schedule.Scheduler;
import dev.headwater.sync.schedule.SchedulerSettings;
import dev.headwater.sync.schedule.TemporalFlags;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code serve} has and {@code ide} lacks. */
final class ServeOptions {
  @Option(
      names = "--max-runs",
      paramLabel = "N",
      description = "How many syncs may run at once on this machine. By default 4.")
  private int maxRuns = 4;

  @Mixin private TemporalFlags temporal = new TemporalFlags();

  /** Without schedules, the scheduler runs only what is started by hand. */
  Scheduler open(ServerSettings server, boolean schedules) {
    if (maxRuns < 1) {
      throw Failure.config(null, "--max-runs must be at least 1");
    }
    Map<String, String> environment = new HashMap<>(server.python().variables());
    String interpreter = server.python().interpreter();
    if (interpreter != null) {
      environment.put(PythonCode.VARIABLE, interpreter);
    }
    SchedulerSettings settings =
        new SchedulerSettings(
            server.folder(),
            schedules,
            maxRuns,
            server.whyNoPython() == null,
            Map.copyOf(environment),
            ServeOptions::print);
    return temporal.options().isEmpty()
        ? EmbeddedScheduler.start(settings)
        : temporal.open(settings);
  }

  /** What a source says must not pass for a line of ours, nor steer the terminal. */
  private static void print(String text) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    System.err.println(now + " " + text.replaceAll("\\p{Cc}+", " "));
  }
}
