package dev.headwater.streams;

import dev.headwater.value.Fingerprint;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The records of one page on their way out. Parts of a record wait here for the other chunks. */
final class PageRecords {
  private final PagedSlice slice;
  private final @Nullable Predicate<Map<String, @Nullable Object>> inRange;
  private final Predicate<Map<String, @Nullable Object>> emit;
  private final boolean fingerprinted;
  private final Map<Object, Map<String, @Nullable Object>> merging = new LinkedHashMap<>();
  private long extracted;
  private long inChunk;
  private long size;
  private long kept;
  private long fingerprint;
  private boolean atNull;
  private @Nullable Map<String, @Nullable Object> last;

  /** The predicate takes a finished record, and says whether it was kept. */
  PageRecords(PagedSlice slice, Predicate<Map<String, @Nullable Object>> emit) {
    this.slice = slice;
    this.emit = emit;

    // A data feed filters last, because paging must see the first old record to stop at it.
    inRange =
        slice.settings().isClientSide() && !slice.settings().isDataFeed()
            ? slice.settings().inRangeOf(slice.progress())
            : null;
    fingerprinted = slice.paginator().mayCount();
  }

  void startChunk() {
    inChunk = 0;
  }

  /** Notes a record as the API sent it. */
  void count(@Nullable Object value) {
    extracted++;
    size = Math.max(size, ++inChunk);
    if (fingerprinted) {
      fingerprint = Fingerprint.extend(fingerprint, value);
    }
  }

  /** Shapes what an extraction finds, and passes it on. */
  void take(IOConsumer<Consumer<@Nullable Object>> extraction) throws IOException {
    slice
        .pipeline()
        .shape(
            values ->
                extraction.accept(
                    value -> {
                      atNull = value == null;
                      values.accept(value);
                    }),
            slice.context(),
            inRange)
        .forEach(this::passOrMerge);
  }

  void countAndTake(IOConsumer<Consumer<@Nullable Object>> extraction) throws IOException {
    Consumer<@Nullable Object> counting = this::count;
    take(values -> extraction.accept(counting.andThen(values)));
  }

  void finish() {
    merging.values().forEach(this::pass);
    slice.context().run().listener().pageRead(slice.context().origin(), extracted, kept);
  }

  /** Whether the latest value was null in place of a record. */
  boolean isAtNull() {
    return atNull;
  }

  /** The records of the latest chunk, before any filter. */
  long inChunk() {
    return inChunk;
  }

  /** The records of the largest chunk, before any filter. */
  long size() {
    return size;
  }

  long kept() {
    return kept;
  }

  /** Of the records as they were extracted, if the paginator may count. */
  long fingerprint() {
    return fingerprint;
  }

  @Nullable Map<String, @Nullable Object> last() {
    return last;
  }

  private void passOrMerge(Map<String, @Nullable Object> record) {
    Object key = slice.requests().mergeKey(record);
    if (key == null) {
      pass(record);
    } else {
      merging.merge(key, record, Values::mergeInto);
    }
  }

  private void pass(Map<String, @Nullable Object> record) {
    last = record;
    if (emit.test(record)) {
      kept++;
    }
  }
}
