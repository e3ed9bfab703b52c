package dev.headwater.custom.python;

import dev.headwater.python.Slices;
import dev.headwater.records.MarkDeleted;
import dev.headwater.run.Slice;
import dev.headwater.slicing.ParentStream;
import dev.headwater.state.SliceProgress;
import dev.headwater.streams.OpenStream;
import dev.headwater.streams.RecordSink;
import dev.headwater.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a parent stream for a Python router, a slice or a page at a time, as {@code parents.py}
 * asks. The parent thus has the engine's paging, cursor, cache and tokens, as under any router.
 */
final class ParentReader implements AutoCloseable {
  private final ParentStream stream;
  private final Supplier<ParentStream.Reading> opener;
  private final Map<String, @Nullable Object> initialState;
  private final Map<Long, Feed<?>> unfinished = new HashMap<>();
  private final Map<Long, Listed> listed = new HashMap<>();
  private OpenStream latest;
  private boolean latestIsListed;
  private long handles;

  /** Sends no request yet. */
  ParentReader(ParentStream stream, Supplier<ParentStream.Reading> opener) {
    this.stream = stream;
    this.opener = opener;
    latest = (OpenStream) opener.get();
    initialState = latest.state();
  }

  Map<String, @Nullable Object> describe() {
    Map<String, @Nullable Object> description = Values.objectOf("name", stream.name());
    description.put("cursor_field", stream.cursorField(latest.context()));
    description.put("state", initialState);
    return description;
  }

  /** Begins a pass over the slices, and returns its handle. */
  long listSlices() {
    if (latestIsListed) {
      latest = (OpenStream) opener.get();
    }
    latestIsListed = true;
    OpenStream pass = latest;
    return begin(
        new Feed<Listed>(
            feed ->
                pass.cursor()
                    .forEachSlice(
                        progress -> {
                          feed.add(new Listed(pass, progress));
                          feed.handOver();
                        },
                        unused -> {})));
  }

  /** Begins to read a slice. One that the router made up has no handle, and moves no cursor. */
  long readSlice(@Nullable Object handle, Slice slice) {
    Listed known = listed.remove(handle);
    Listed read = known == null ? new Listed(latest, () -> slice) : known;
    return begin(
        new Feed<Map<String, @Nullable Object>>(
            feed -> read.pass().read(read.progress(), pagesInto(feed))));
  }

  private RecordSink pagesInto(Feed<Map<String, @Nullable Object>> feed) {
    boolean marksDeletions = stream.marksDeletions();
    return new RecordSink() {
      @Override
      public void accept(Map<String, @Nullable Object> record) {
        if (!marksDeletions || !MarkDeleted.isMarked(record)) {
          feed.add(record);
        }
      }

      @Override
      public void beforeRequest() {
        feed.handOver();
      }
    };
  }

  private long begin(Feed<?> feed) {
    unfinished.put(++handles, feed);
    return handles;
  }

  /** The next items of a pass or a slice. With the end, which is empty, comes the state. */
  Map<String, @Nullable Object> next(@Nullable Object handle) {
    Feed<?> feed = unfinished.get(handle);
    List<?> items = feed == null ? List.of() : feed.next();
    Map<String, @Nullable Object> answer =
        Values.objectOf("items", items.stream().map(this::toValue).toList());
    if (items.isEmpty()) {
      unfinished.remove(handle);
      // The cursor counts a record as read once it is fetched, though the router may never take it.
      if (unfinished.isEmpty()) {
        answer.put("state", latest.state());
      }
    }
    return answer;
  }

  private Object toValue(Object item) {
    if (!(item instanceof Listed slice)) {
      return item;
    }
    listed.put(++handles, slice);
    Map<String, @Nullable Object> value = Slices.toValue(slice.progress().slice());
    value.put("handle", handles);
    return value;
  }

  @Override
  public void close() {
    unfinished.values().forEach(Feed::close);
  }

  private record Listed(OpenStream pass, SliceProgress progress) {}
}
