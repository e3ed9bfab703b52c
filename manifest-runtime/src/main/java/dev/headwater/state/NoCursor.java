package dev.headwater.state;

import dev.headwater.run.Slice;
import dev.headwater.slicing.Partitions;
import dev.headwater.value.Values;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads every partition whole. Its state says that there is nothing to resume from, unless its one
 * slice is left between two pages.
 */
final class NoCursor implements Cursor {
  private static final String MARKER = "__ab_no_cursor_state_message";

  private final Partitions partitions;
  private volatile @Nullable PagePosition position;

  NoCursor(Partitions partitions, Map<String, @Nullable Object> saved) {
    this.partitions = partitions;
    this.position = PagePosition.read(PagePosition.entryIn(saved));
  }

  @Override
  public void forEachSlice(
      Consumer<SliceProgress> slices, Consumer<Map<String, @Nullable Object>> checkpoints) {
    partitions.forEach(
        partition -> slices.accept(progressOf(partition, checkpoints)), unused -> {});
  }

  @Override
  public Map<String, @Nullable Object> state() {
    Map<String, @Nullable Object> state = Values.objectOf(MARKER, true);
    PagePosition reached = position;
    if (reached != null) {
      state.put(PagePosition.KEY, reached.write());
    }
    return state;
  }

  private SliceProgress progressOf(
      Slice slice, Consumer<Map<String, @Nullable Object>> checkpoints) {
    return new SliceProgress() {
      @Override
      public Slice slice() {
        return slice;
      }

      @Override
      public @Nullable PagePosition savedPosition() {
        return position;
      }

      @Override
      public void checkpoint(PagePosition reached) {
        position = reached;
        checkpoints.accept(state());
      }

      @Override
      public void finish() {
        position = null;
      }
    };
  }
}
