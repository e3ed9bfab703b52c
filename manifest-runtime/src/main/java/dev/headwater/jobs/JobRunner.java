package dev.headwater.jobs;

import static org.apache.commons.lang3.ObjectUtils.min;

import dev.headwater.decoding.UnreadableResponse;
import dev.headwater.failure.Failure;
import dev.headwater.http.Response;
import dev.headwater.jobs.AsyncJobStatusMap.Status;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.protocol.Message.Level;
import dev.headwater.records.Extractor;
import dev.headwater.requests.JudgedResponse;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.template.TemplateException;
import dev.headwater.time.Ticker;
import dev.headwater.value.Json;
import dev.headwater.value.Python;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sees a slice's job through to its end, and creates it again if it fails. */
final class JobRunner {
  private static final int MAX_ATTEMPTS = 3;
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration MAX_PAUSE = Duration.ofSeconds(5);
  private static final double DEFAULT_MINUTES = 60;

  /**
   * A job that has ended.
   *
   * @param slice with the responses about the job among its extra fields
   * @param targets those that the polling response names
   * @param ending how it ended, in words
   */
  record Job(Status status, Slice slice, List<@Nullable Object> targets, String ending) {}

  private final AsyncRetriever spec;
  private final JobCall creation;
  private final JobCall polling;
  private final @Nullable JobCall abortion;

  JobRunner(AsyncRetriever spec, Context context) {
    this.spec = spec;
    creation = JobCall.open(spec.creationRequester(), spec.decoder(), context);
    polling = JobCall.open(spec.pollingRequester(), spec.decoder(), context);
    abortion = JobCall.openIfAny(spec.abortRequester(), spec.decoder(), context);
  }

  /** Returns a job that is completed or skipped, or throws. */
  Job run(Context context, Slice slice) {
    for (int attempt = 1; ; attempt++) {
      Job job = attempt(context, slice);
      if (job.status() == Status.COMPLETED || job.status() == Status.SKIPPED) {
        return job;
      }
      String problem =
          "the job" + (slice.isEmpty() ? "" : " for " + Json.print(slice)) + " " + job.ending();
      if (attempt == MAX_ATTEMPTS) {
        throw Failure.system(spec.location(), problem + "; gave up after " + attempt + " attempts");
      }
      context.log(Level.WARN, spec.location() + ": " + problem + "; creating it again");
      NumberTemplate asked = spec.failedRetryWaitTimeInSeconds();
      boolean failedAtTheApi =
          job.status() == Status.FAILED
              && job.slice().extraFields().containsKey("polling_response");
      Duration pause =
          asked != null && failedAtTheApi
              ? Ticker.seconds(asked.number(context.scope()))
              : MAX_PAUSE;
      context.run().pause(pause, problem);
    }
  }

  private Job attempt(Context context, Slice slice) {
    double minutes = spec.pollingJobTimeout().number(context.scope());
    Duration allowed = Ticker.seconds(60 * (minutes > 0 ? minutes : DEFAULT_MINUTES));
    Slice created;
    try (JudgedResponse answer = creation.require(context, slice)) {
      created =
          slice.withExtraField("creation_response", creation.remember(answer.response(), context));
    } catch (Failure refused) {
      if (refused.kind() == Failure.Kind.CONFIG_ERROR
          || refused instanceof UnreadableResponse
          || refused instanceof TemplateException) {
        throw refused;
      }
      return new Job(Status.FAILED, slice, List.of(), "could not be created: " + refused.reason());
    }
    Job job;
    try {
      job = await(context, created, allowed);
    } catch (Failure lost) {
      abort(context, created);
      throw lost;
    }
    if (job.status() == Status.TIMED_OUT) {
      abort(context, created);
    }
    return job;
  }

  private Job await(Context context, Slice created, Duration allowed) {
    Ticker ticker = context.run().ticker();
    long start = ticker.nanos();
    for (Duration pause = FIRST_PAUSE; ; pause = min(pause.multipliedBy(2), MAX_PAUSE)) {
      Job job = poll(context, created);
      Duration left = allowed.minus(ticker.since(start));
      if (job != null) {
        return job;
      } else if (left.compareTo(Duration.ZERO) <= 0) {
        return new Job(
            Status.TIMED_OUT,
            created,
            List.of(),
            "was still running after " + allowed.toSeconds() + " s, the polling_job_timeout");
      }
      context.run().pause(min(pause, left), "the job is still running");
    }
  }

  /** Returns null while the job is running. */
  private @Nullable Job poll(Context context, Slice created) {
    try (JudgedResponse answer = polling.send(context, created)) {
      Response response = answer.response();
      List<@Nullable Object> found = polling.extract(spec.statusExtractor(), response, context);
      Object reported = found.isEmpty() ? null : found.get(0);
      Status status = spec.statusMapping().meaningOf(reported);
      if (status == Status.RUNNING) {
        return null;
      }
      Extractor targets =
          spec.downloadTargetRequester() == null ? spec.downloadTargetExtractor() : null;
      return new Job(
          status,
          created.withExtraField("polling_response", polling.remember(response, context)),
          status == Status.COMPLETED && targets != null
              ? polling.extract(targets, response, context)
              : List.of(),
          "ended with the status \"" + Python.str(reported) + "\"");
    }
  }

  private void abort(Context context, Slice created) {
    try {
      if (abortion != null) {
        abortion.send(context, created).close();
      }
    } catch (Failure refused) {
      context.log(Level.WARN, refused.getMessage() + "; the job may still be running");
    }
  }
}
