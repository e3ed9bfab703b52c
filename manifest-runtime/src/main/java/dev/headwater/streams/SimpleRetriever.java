package dev.headwater.streams;

import static dev.headwater.template.Variable.HEADERS;
import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.QUERY_PROPERTIES;
import static dev.headwater.template.Variable.RESPONSE;
import static dev.headwater.template.Variable.STREAM_SLICE;

import dev.headwater.decoding.Decoder;
import dev.headwater.doubts.ExpectedResponse;
import dev.headwater.doubts.ExpectedResponse.Paging;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.paging.Paginator;
import dev.headwater.records.DpathExtractor;
import dev.headwater.records.Extractor;
import dev.headwater.records.RecordPipeline;
import dev.headwater.records.RecordSelector;
import dev.headwater.requests.HttpRequester;
import dev.headwater.requests.RequestSender;
import dev.headwater.run.Context;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.FieldPath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Component("Fetches records with a request for each page.")
record SimpleRetriever(
    Location location,
    @Field(
            value = "The request.",
            sees = {STREAM_SLICE, NEXT_PAGE_TOKEN, QUERY_PROPERTIES})
        HttpRequester requester,
    @Field(value = "How records are taken from a response.", sees = STREAM_SLICE)
        RecordSelector recordSelector,
    @Field(
            value = "How to get the next page.",
            orElse = "{}",
            impliedType = "NoPagination",
            sees = STREAM_SLICE)
        Paginator paginator,
    @Override
        @Field("Splits the stream by a list or by parent records. A list of routers combines them.")
        @Nullable PartitionRouter partitionRouter,
    @Field(value = "How to read a response's body.", orElse = "{}", impliedType = "JsonDecoder")
        Decoder decoder,
    @Field("How to start over when the API ends paging early.")
        @Nullable PaginationReset paginationReset,
    @Field("Whether the window and partition are left out of requests that have a page token.")
        boolean ignoreStreamSlicerParametersOnPaginatedRequests,
    @Field(
            value =
                "How many records a slice has, to show progress and to notice missing rows. It is read from each page.",
            extension = true,
            sees = {STREAM_SLICE, RESPONSE, HEADERS})
        @Nullable Template totalCount)
    implements Retriever {
  SimpleRetriever {
    if (paginator.counts() && recordSelector.extractor().hidesPageSize()) {
      throw Failure.config(
          recordSelector.extractor().location(),
          "offset and page numbers need the size of each page, which a filter in the middle of this path hides; put the filter last, or use record_filter");
    }
  }

  // Partitions, resets, chunks and code each have more progress than one page token could hold.
  @Override
  public boolean resumesBetweenPages() {
    return paginator.pages()
        && !paginator.isOpaque()
        && partitionRouter == null
        && paginationReset == null
        && !requester.asksForProperties();
  }

  ExpectedResponse expectedResponse(StreamSettings settings, Scope scope) {
    Extractor extractor = recordSelector.extractor().unfiltered();
    FieldPath inDocument = extractor.recordPath(scope);
    List<String> path = null;
    if (inDocument != null) {
      path = new ArrayList<>(decoder.pathToDocuments());
      inDocument.segments().stream().map(FieldPath.Segment::text).forEach(path::add);
    }

    return new ExpectedResponse(
        decoder,
        extractor.format(decoder),
        path,
        extractor instanceof DpathExtractor && decoder.pathToDocuments().isEmpty(),
        extractor.requiresPath(),
        extractor.expands(),
        paging(),
        settings.primaryKey(),
        requester.errorHandler(),
        requester.location(),
        extractor.location(),
        paginator.location());
  }

  private Paging paging() {
    if (!paginator.pages()) {
      return Paging.NONE;
    } else if (paginator.isOpaque()) {
      return Paging.BY_CODE;
    }
    return paginator.counts() ? Paging.COUNTED : Paging.BY_TOKEN;
  }

  @Override
  public SliceReader open(Context context, StreamSettings settings) {
    paginator.doubtSettings(context);
    RequestSender sender = requester.open(context);
    Extractor unfiltered = recordSelector.extractor().unfiltered();
    RecordPipeline pipeline =
        recordSelector.open(settings.transformations(), settings.schema(), settings.isClientSide());
    PageRequests requests = new PageRequests(this, settings, sender, context);
    return (sliced, progress, sink) -> {
      try (Paginator opened = paginator.open(sliced, decoder)) {
        new PageLoop(
                new PagedSlice(
                    this, settings, requests, opened, unfiltered, pipeline, sliced, progress, sink))
            .run();
      }
    };
  }
}
