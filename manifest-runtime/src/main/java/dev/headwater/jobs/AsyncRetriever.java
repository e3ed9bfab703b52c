package dev.headwater.jobs;

import static dev.headwater.template.Variable.CREATION_RESPONSE;
import static dev.headwater.template.Variable.DOWNLOAD_TARGET;
import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.POLLING_RESPONSE;
import static dev.headwater.template.Variable.QUERY_PROPERTIES;
import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.decoding.Decoder;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.manifest.NumberTemplate;
import dev.headwater.paging.Paginator;
import dev.headwater.records.Extractor;
import dev.headwater.records.RecordSelector;
import dev.headwater.requests.HttpRequester;
import dev.headwater.run.Context;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.streams.Retriever;
import dev.headwater.streams.SliceReader;
import dev.headwater.streams.StreamSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The declaration of a stream's jobs. */
@Component("Has the API prepare each slice in a job, waits for it and downloads the result.")
public record AsyncRetriever(
    Location location,
    @Field(
            value = "Creates a job. Later requests see its response as creation_response.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN})
        HttpRequester creationRequester,
    @Field(
            value =
                "Asks for a job's status. Later requests see the last response as polling_response.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN, CREATION_RESPONSE})
        HttpRequester pollingRequester,
    @Field(
            value = "Finds the status in that response.",
            impliedType = "DpathExtractor",
            sees = STREAM_SLICE)
        Extractor statusExtractor,
    @Field("What each status means.") AsyncJobStatusMap statusMapping,
    @Field(
            value = "The minutes after which a job is aborted and created again.",
            orElse = "60",
            sees = STREAM_SLICE)
        NumberTemplate pollingJobTimeout,
    @Field(
            value =
                "The seconds to wait before a job that the API reports as failed is created again.",
            sees = STREAM_SLICE)
        @Nullable NumberTemplate failedRetryWaitTimeInSeconds,
    @Field(
            value = "Asks where the result is, if the polling response does not say.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN, CREATION_RESPONSE, POLLING_RESPONSE})
        @Nullable HttpRequester downloadTargetRequester,
    @Field(
            value =
                "Finds what to download. Each value is downloaded as download_target; without this, there is one download.",
            impliedType = "DpathExtractor",
            sees = STREAM_SLICE)
        @Nullable Extractor downloadTargetExtractor,
    @Field(
            value = "Downloads a result.",
            sees = {
              STREAM_SLICE,
              NEXT_PAGE_TOKEN,
              CREATION_RESPONSE,
              POLLING_RESPONSE,
              DOWNLOAD_TARGET,
              QUERY_PROPERTIES
            })
        HttpRequester downloadRequester,
    @Field(
            value = "How to get a download's next page.",
            orElse = "{}",
            impliedType = "NoPagination",
            sees = STREAM_SLICE)
        Paginator downloadPaginator,
    @Field(value = "How to read a download.", orElse = "{}", impliedType = "JsonDecoder")
        Decoder downloadDecoder,
    @Field(
            value = "Where the records are in a download.",
            orElse = "{\"field_path\": []}",
            impliedType = "DpathExtractor",
            sees = STREAM_SLICE)
        Extractor downloadExtractor,
    @Field(
            value = "Filters and normalizes the downloaded records. Its extractor is not used.",
            sees = STREAM_SLICE)
        RecordSelector recordSelector,
    @Field(
            value = "Stops a job that is given up while it may still run.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN, CREATION_RESPONSE})
        @Nullable HttpRequester abortRequester,
    @Field(
            value = "Removes a job once its records are read.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN, CREATION_RESPONSE, POLLING_RESPONSE})
        @Nullable HttpRequester deleteRequester,
    @Override @Field("Splits the stream by a list or by parent records, with a job for each part.")
        @Nullable PartitionRouter partitionRouter,
    @Field(
            value = "How to read the responses about a job.",
            orElse = "{}",
            impliedType = "JsonDecoder")
        Decoder decoder)
    implements Retriever {
  public static final List<Class<?>> COMPONENTS =
      List.of(AsyncRetriever.class, ResponseToFileExtractor.class);

  public AsyncRetriever {
    if (downloadTargetRequester != null && downloadTargetExtractor == null) {
      throw Failure.config(
          location, "\"download_target_requester\" needs a \"download_target_extractor\"");
    }
  }

  @Override
  public SliceReader open(Context context, StreamSettings settings) {
    return new JobReader(this, context, settings);
  }
}
