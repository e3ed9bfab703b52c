package dev.headwater.streams;

import dev.headwater.records.Shaping;
import dev.headwater.run.Context;
import dev.headwater.state.SliceProgress;

/** One slice of a {@link SimpleRetriever}, with all that reading it takes. */
record PagedSlice(
    SimpleRetriever retriever,
    Retrieval retrieval,
    PageRequests requests,
    Shaping shaping,
    Context context,
    SliceProgress progress,
    RecordSink sink) {}
