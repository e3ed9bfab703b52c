package dev.headwater.streams;

import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.slicing.ParentStream;
import dev.headwater.state.Cursor;
import dev.headwater.state.SliceProgress;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stream that is ready to be read, once. */
public record OpenStream(Context context, Cursor cursor, SliceReader reader)
    implements ParentStream.Reading {
  /** Reads one of the cursor's slices to its end. Several threads may each read one. */
  public void read(SliceProgress progress, RecordSink sink) {
    Context sliced = context.forSlice(progress.slice());
    context.run().listener().sliceStarted(sliced.origin());
    RecordSink observed =
        sink.through(
            record -> {
              sink.accept(record);
              progress.observe(record);
            });
    reader.read(sliced, progress, observed);
    progress.finish();
  }

  @Override
  public Map<String, @Nullable Object> state() {
    return cursor.state();
  }

  @Override
  public void read(
      BiConsumer<Slice, Map<String, @Nullable Object>> records,
      Consumer<Map<String, @Nullable Object>> checkpoints) {
    cursor.forEachSlice(
        progress -> read(progress, record -> records.accept(progress.slice(), record)),
        checkpoints);
    checkpoints.accept(cursor.state());
  }
}
