package dev.headwater.sync.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.protocol.Message.Level;
import dev.headwater.sync.file.ConnectionDocument;
import dev.headwater.sync.file.ConnectionFile;
import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.ConnectionFolder;
import dev.headwater.sync.schedule.Results;
import dev.headwater.sync.schedule.Run;
import dev.headwater.sync.schedule.RunPolicy;
import dev.headwater.sync.schedule.RunPolicy.Verdict;
import dev.headwater.sync.schedule.Syncs;
import dev.headwater.sync.store.Fence;
import dev.headwater.sync.store.RunRecord.Status;
import dev.headwater.time.Ticker;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.activity.ActivityInfo;
import io.temporal.client.ActivityCompletionException;
import io.temporal.failure.ApplicationFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** The activity: it runs a sync from the worker's own folder, and heartbeats until that ends. */
final class SyncRuns implements SyncActivity {
  private static final long BEAT_MILLIS = 500;

  private final SyncWorker.Settings settings;
  private final Function<Map<String, String>, Syncs> syncs;
  private final Set<Path> databasesInUse = ConcurrentHashMap.newKeySet();
  private volatile boolean stopping;

  /** The function makes what starts a sync with the given environment. */
  SyncRuns(SyncWorker.Settings settings, Function<Map<String, String>, Syncs> syncs) {
    this.settings = settings;
    this.syncs = syncs;
  }

  /** Stops the syncs that are under way. Other workers go on from their last commits. */
  void handOver() {
    stopping = true;
  }

  @Override
  public Report sync(Job job, int attempt) {
    Transcript transcript = new Transcript(job.connection(), settings);
    transcript.print(null, "started");
    Instant start = Instant.now();
    RunLine.Result result;
    try {
      result = run(job, transcript);
    } catch (Failure refused) {
      result = failed(job, start, refused);
    } catch (RuntimeException bug) {
      // Left to the SDK, its message would enter the history.
      result = failed(job, start, Failure.system(null, bug.toString()));
    }
    Report report = transcript.end(result);
    Verdict verdict = RunPolicy.verdict(result);
    if (verdict == Verdict.SUCCEEDED) {
      return report;
    }
    String code =
        verdict == Verdict.INTERRUPTED
            ? INTERRUPTED
            : result.errors().stream()
                .flatMap(error -> Stream.ofNullable(error.code()))
                .findFirst()
                .orElse(Failure.Kind.SYSTEM_ERROR.name());
    boolean retries =
        job.trigger() == Run.Trigger.SCHEDULE
            && (verdict == Verdict.RETRY || verdict == Verdict.BUSY)
            && attempt < RunPolicy.MAX_ATTEMPTS;
    ApplicationFailure failure =
        ApplicationFailure.newBuilder()
            .setMessage("The sync ended on the worker " + settings.name() + ".")
            .setType(code)
            .setDetails(report)
            .setNextRetryDelay(retries ? RunPolicy.backoff(attempt) : null)
            .build();
    failure.setStackTrace(new StackTraceElement[0]);
    throw failure;
  }

  private RunLine.Result run(Job job, Transcript transcript) {
    ActivityExecutionContext context = io.temporal.activity.Activity.getExecutionContext();
    Path file = settings.folder().resolve(job.connection() + ConnectionFile.SUFFIX);
    if (job.connection().contains("/") || !Files.exists(file)) {
      throw new Failure(
          Failure.Kind.TRANSIENT_ERROR,
          null,
          "this worker's folder has no %s%s; give every worker the files that the server has"
              .formatted(job.connection(), ConnectionFile.SUFFIX));
    }
    ConnectionDocument document = ConnectionDocument.read(file);
    transcript.runs(document);
    Placement.check(document, settings.environment());
    Path database = ConnectionFolder.databaseOf(document, settings.environment());
    // The worker may have been cut off when this task came, and another may have done it since.
    while (isWanted(context, transcript)) {
      // Only one process can write a DuckDB file, so its connections take turns.
      if (database == null || databasesInUse.add(database)) {
        try {
          Syncs starter = syncs.apply(environment(document, context.getInfo()));
          return await(starter.start(file, job.request(), transcript), context, transcript);
        } finally {
          if (database != null) {
            databasesInUse.remove(database);
          }
        }
      }
      Ticker.SYSTEM.sleep(Duration.ofMillis(BEAT_MILLIS));
    }
    Instant now = Instant.now();
    return Results.interrupted(
        Results.running(job.connection(), job.request().kind(), now), now, List.of());
  }

  private RunLine.Result await(
      Syncs.Running sync, ActivityExecutionContext context, Transcript transcript) {
    boolean cancelled = false;
    while (true) {
      if (!isWanted(context, transcript) && !cancelled) {
        cancelled = true;
        sync.cancel();
      }
      RunLine.Result result =
          sync.result().copy().completeOnTimeout(null, BEAT_MILLIS, TimeUnit.MILLISECONDS).join();
      if (result != null) {
        return result;
      }
    }
  }

  private boolean isWanted(ActivityExecutionContext context, Transcript transcript) {
    try {
      context.heartbeat(transcript.soFar());
      return !stopping;
    } catch (ActivityCompletionException cancelledOrGivenToAnother) {
      return false;
    }
  }

  private Map<String, String> environment(ConnectionDocument document, ActivityInfo activity) {
    Map<String, String> environment = new HashMap<>(settings.environment());
    environment.remove(Cluster.API_KEY_VARIABLE);
    environment.remove(Report.KEY_VARIABLE);
    environment.putAll(Placement.tokenStore(document, settings.environment()));
    // The time is Temporal's, so the workers' clocks need not agree.
    String workflow = activity.getNamespace() + " " + activity.getWorkflowId();
    long line = UUID.nameUUIDFromBytes(workflow.getBytes(UTF_8)).getMostSignificantBits();
    Fence fence = new Fence(Long.toHexString(line), activity.getStartedTimestamp());
    environment.put(Fence.VARIABLE, fence.toString());
    return environment;
  }

  private static RunLine.Result failed(Job job, Instant start, Failure failure) {
    RunLine.Message error =
        new RunLine.Message(
            Level.ERROR, failure.code().name(), null, String.valueOf(failure.getMessage()));
    return new RunLine.Result(
        job.connection(),
        null,
        job.request().kind(),
        Status.FAILED,
        failure.code().retryable(),
        start,
        Instant.now(),
        List.of(error),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        null);
  }
}
