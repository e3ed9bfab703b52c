package dev.headwater.slicing;

import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stream, as a router that reads it sees it. */
public interface ParentStream {
  String name();

  /** The streams that this reads directly. */
  List<ParentStream> parents();

  boolean isIncremental();

  /**
   * Whether it has a {@code MarkDeleted}. Without one, a field of the mark's name is plain data.
   */
  boolean marksDeletions();

  /** Empty if the stream has no cursor, or one that follows no field. */
  String cursorField(Context context);

  /** Sends no request yet. */
  Reading open(Context context, Map<String, @Nullable Object> state);

  /** One pass over a stream, on the caller's thread. */
  interface Reading {
    /** The state as far as the records read so far allow. */
    Map<String, @Nullable Object> state();

    /** Each checkpoint follows the records that it covers, and the last is the final state. */
    void read(
        BiConsumer<Slice, Map<String, @Nullable Object>> records,
        Consumer<Map<String, @Nullable Object>> checkpoints);
  }
}
