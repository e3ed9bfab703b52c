package dev.headwater.streams;

import dev.headwater.records.RecordPipeline;
import dev.headwater.run.Context;
import dev.headwater.state.SliceProgress;

/** One slice of a {@link SimpleRetriever}, with all that reading it takes. */
record PagedSlice(
    SimpleRetriever retriever,
    Retrieval retrieval,
    PageRequests requests,
    RecordPipeline pipeline,
    Context context,
    SliceProgress progress,
    RecordSink sink) {}
