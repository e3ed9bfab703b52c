package dev.headwater.streams;

import dev.headwater.decoding.Decoder;
import dev.headwater.paging.Paginator;
import dev.headwater.records.Extractor;
import dev.headwater.records.RecordSelector;
import dev.headwater.records.Transformation;
import dev.headwater.requests.HttpRequester;
import dev.headwater.run.Context;
import dev.headwater.run.Origin;
import dev.headwater.run.Slice;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.slicing.Partitions;
import dev.headwater.state.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Fetches the records of a slice. */
public interface Retriever {
  @Nullable PartitionRouter partitionRouter();

  /** Whether a slice can be left between two pages and taken up there. */
  default boolean resumesBetweenPages() {
    return false;
  }

  /** Sends no request yet. */
  SliceReader open(Context context, StreamSettings settings);

  /** Reads a request's pages as they are, for a retriever that shapes the records itself. */
  static SliceReader pages(
      Context context,
      HttpRequester requester,
      Extractor extractor,
      Paginator paginator,
      Decoder decoder) {
    RecordSelector selector =
        new RecordSelector(extractor, null, schema -> Transformation.NONE, null);
    return new SimpleRetriever(
            requester.location(), requester, selector, paginator, null, decoder, null, false, null)
        .open(context, StreamSettings.NONE);
  }

  /** Reads everything, for a retriever that looks something up rather than serves a stream. */
  default List<Map<String, @Nullable Object>> readAll(Context caller) {
    List<Map<String, @Nullable Object>> records = new ArrayList<>();
    readEach(caller, (slice, record) -> records.add(record));
    return records;
  }

  /** The same, one record at a time. */
  default void readEach(Context caller, BiConsumer<Slice, Map<String, @Nullable Object>> records) {
    Context context = caller.forPurpose(Origin.Purpose.LOOKUP);
    PartitionRouter router = partitionRouter();
    Cursor cursor =
        Cursor.none(
            router == null ? Partitions.WHOLE_STREAM : router.open(context, Map.of()), Map.of());
    new OpenStream(context, cursor, open(context, StreamSettings.NONE)).read(records, unused -> {});
  }
}
