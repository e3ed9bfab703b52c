package dev.headwater.sync.temporal;

import dev.headwater.sync.schedule.Syncs;
import dev.headwater.sync.tokens.Seal;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the workflows and the syncs of one task queue. */
final class SyncWorker {
  /** Long enough for a sync to stop or be killed, and for Temporal to hear of it. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(20);

  /**
   * How a worker was started.
   *
   * @param name how histories and the Connections page name it
   * @param seal null if no text of a sync is to leave this machine
   */
  record Settings(
      Path folder,
      String name,
      String queue,
      int maxRuns,
      @Nullable Seal seal,
      Map<String, String> environment,
      Consumer<String> console) {
    @Override
    public String toString() {
      return name;
    }
  }

  private final WorkerFactory factory;
  private final SyncRuns runs;

  SyncWorker(Cluster cluster, Settings settings, Function<Map<String, String>, Syncs> syncs) {
    runs = new SyncRuns(settings, syncs);
    factory = WorkerFactory.newInstance(cluster.workflows());
    Worker worker =
        factory.newWorker(
            settings.queue(),
            WorkerOptions.newBuilder()
                .setMaxConcurrentActivityExecutionSize(settings.maxRuns())
                // Each open poll of a worker that is cut off swallows one sync until it times out.
                .setMaxConcurrentActivityTaskPollers(1)
                .setMaxConcurrentWorkflowTaskPollers(2)
                .setDisableEagerExecution(true)
                .setMaxHeartbeatThrottleInterval(Duration.ofSeconds(2))
                .setAllowActivityHeartbeatDuringShutdown(true)
                // Syncs take every core, which the default of a second mistakes for a deadlock.
                .setDefaultDeadlockDetectionTimeout(Duration.ofSeconds(9).toMillis())
                .build());
    worker.registerWorkflowImplementationTypes(DueWorkflow.Steps.class, SyncWorkflow.Steps.class);
    worker.registerActivitiesImplementations(runs);
    factory.start();
  }

  /** Takes no more syncs, gives those under way some time to end, and hands over the rest. */
  void stop(Duration drain) {
    factory.shutdown();
    factory.awaitTermination(drain.toMillis(), TimeUnit.MILLISECONDS);
    runs.handOver();
    factory.awaitTermination(LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS);
  }
}
