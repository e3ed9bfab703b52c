package dev.headwater.streams;

import dev.headwater.paging.Paginator;
import dev.headwater.records.Extractor;
import dev.headwater.records.RecordPipeline;
import dev.headwater.run.Context;
import dev.headwater.state.SliceProgress;

/**
 * One slice of a {@link SimpleRetriever}, with all that reading it takes.
 *
 * @param paginator the retriever's, {@linkplain Paginator#open opened} for this slice
 * @param unfiltered the retriever's {@linkplain Extractor#unfiltered extractor without its filter}
 */
record PagedSlice(
    SimpleRetriever retriever,
    StreamSettings settings,
    PageRequests requests,
    Paginator paginator,
    Extractor unfiltered,
    RecordPipeline pipeline,
    Context context,
    SliceProgress progress,
    RecordSink sink) {}
