package dev.headwater.streams;

import dev.headwater.run.Context;
import dev.headwater.value.Fingerprint;
import dev.headwater.value.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The records of one page on their way out. Parts of a record wait here for the other chunks. */
final class PageRecords {
  private final Function<@Nullable Object, @Nullable Map<String, @Nullable Object>> shape;
  private final Function<Map<String, @Nullable Object>, @Nullable Object> mergeKey;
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

  /**
   * Starts a page.
   *
   * @param shape gives the finished record, or null to drop it
   * @param emit takes a record, and says whether it was kept
   */
  PageRecords(
      Function<@Nullable Object, @Nullable Map<String, @Nullable Object>> shape,
      Function<Map<String, @Nullable Object>, @Nullable Object> mergeKey,
      Predicate<Map<String, @Nullable Object>> emit,
      boolean fingerprinted) {
    this.shape = shape;
    this.mergeKey = mergeKey;
    this.emit = emit;
    this.fingerprinted = fingerprinted;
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

  void take(@Nullable Object value) {
    atNull = value == null;
    Map<String, @Nullable Object> record = shape.apply(value);
    if (record == null) {
      return;
    }
    Object key = mergeKey.apply(record);
    if (key == null) {
      pass(record);
    } else {
      merging.merge(key, record, Values::mergeInto);
    }
  }

  void countAndTake(@Nullable Object value) {
    count(value);
    take(value);
  }

  void finish(Context context) {
    merging.values().forEach(this::pass);
    context.run().listener().pageRead(context.origin(), extracted, kept);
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

  /** Of the records as they were extracted, if that was asked for. */
  long fingerprint() {
    return fingerprint;
  }

  @Nullable Map<String, @Nullable Object> last() {
    return last;
  }

  private void pass(Map<String, @Nullable Object> record) {
    last = record;
    if (emit.test(record)) {
      kept++;
    }
  }
}
