package dev.headwater.state;

import dev.headwater.slicing.Partitions;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One read's progress through a stream. Slices may finish in any order, on any thread. */
public interface Cursor {
  /**
   * Goes through the slices to read, once.
   *
   * @param checkpoints gets states in order, each safe to save, from the threads that finish slices
   */
  void forEachSlice(
      Consumer<SliceProgress> slices, Consumer<Map<String, @Nullable Object>> checkpoints);

  /**
   * The state that is safe to save now. It never passes a slice that is unfinished or has failed.
   */
  Map<String, @Nullable Object> state();

  /** The cursor of a stream that has none in its manifest. */
  static Cursor none(Partitions partitions, Map<String, @Nullable Object> state) {
    return new NoCursor(partitions, state);
  }

  /** This cursor, with an empty state until it has read everything. */
  default Cursor allOrNothing() {
    return new AllOrNothingCursor(this);
  }
}
