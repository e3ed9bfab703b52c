package dev.headwater.jobs;

import dev.headwater.jobs.JobRunner.Job;
import dev.headwater.records.Extractor;
import dev.headwater.records.RecordPipeline;
import dev.headwater.requests.JudgedResponse;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.state.SliceProgress;
import dev.headwater.streams.RecordSink;
import dev.headwater.streams.Retriever;
import dev.headwater.streams.SliceReader;
import dev.headwater.streams.StreamSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a slice by running its job and downloading the result. */
final class JobReader implements SliceReader {
  private final AsyncRetriever spec;
  private final JobRunner runner;
  private final @Nullable JobCall targetLookup;
  private final @Nullable JobCall deletion;
  private final SliceReader download;
  private final RecordPipeline pipeline;
  private final StreamSettings settings;

  JobReader(AsyncRetriever spec, Context context, StreamSettings settings) {
    this.spec = spec;
    this.settings = settings;
    runner = new JobRunner(spec, context);
    targetLookup = JobCall.openIfAny(spec.downloadTargetRequester(), spec.decoder(), context);
    deletion = JobCall.openIfAny(spec.deleteRequester(), spec.decoder(), context);
    download =
        Retriever.pages(
            context,
            spec.downloadRequester(),
            spec.downloadExtractor(),
            spec.downloadPaginator(),
            spec.downloadDecoder());
    pipeline =
        spec.recordSelector()
            .open(settings.transformations(), settings.schema(), settings.isClientSide());
  }

  @Override
  public void read(Context context, SliceProgress progress, RecordSink sink) {
    // The slot is free again before the download, which may wait for a child stream's jobs.
    Job job = context.throttle().runJob(() -> runner.run(context, progress.slice()));
    if (job.status() == AsyncJobStatusMap.Status.SKIPPED) {
      context.run().listener().pagingStopped(context.origin(), "the job was skipped");
      return;
    }
    List<@Nullable Object> targets = targetsOf(job, context);
    if (targets.isEmpty()) {
      context.warnOnce(
          spec.location()
              + ": a job completed, but download_target_extractor found nothing to download");
    }
    pipeline
        .shape(
            rows -> {
              for (Object target : targets) {
                Slice slice = job.slice().withExtraField("download_target", target);
                download.read(context, () -> slice, sink.through(rows::accept));
              }
            },
            context,
            settings.isClientSide() ? settings.inRangeOf(progress) : null)
        .drainTo(sink::accept);
    if (deletion != null) {
      deletion.send(context, job.slice()).close();
    }
  }

  private List<@Nullable Object> targetsOf(Job job, Context context) {
    Extractor extractor = spec.downloadTargetExtractor();
    if (extractor == null) {
      return List.of("");
    } else if (targetLookup == null) {
      return job.targets();
    }
    try (JudgedResponse answer = targetLookup.require(context, job.slice())) {
      return targetLookup.extract(extractor, answer.response(), context);
    }
  }
}
