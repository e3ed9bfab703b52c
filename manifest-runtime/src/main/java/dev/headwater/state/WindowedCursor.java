package dev.headwater.state;

import dev.headwater.run.Slice;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The datetime cursor of a stream without partitions. It checkpoints as its windows get on. */
final class WindowedCursor implements Cursor {
  private final PartitionWindows windows;
  private final CursorDoubts doubts;
  private Map<String, @Nullable Object> announced;

  WindowedCursor(Timeline timeline, Map<String, @Nullable Object> saved) {
    this.windows = new PartitionWindows(timeline, saved);
    this.doubts = timeline.doubts();
    this.announced = windows.state();
  }

  @Override
  public void forEachSlice(
      Consumer<SliceProgress> slices, Consumer<Map<String, @Nullable Object>> checkpoints) {
    windows.forEachWindow(Slice.WHOLE, slices, () -> checkpoint(checkpoints));
  }

  // The last window needs no checkpoint, since the final state follows it.
  private synchronized void checkpoint(Consumer<Map<String, @Nullable Object>> checkpoints) {
    Map<String, @Nullable Object> state = windows.state();
    if (windows.isDone()) {
      doubts.finish();
    } else if (!state.equals(announced)) {
      announced = state;
      checkpoints.accept(state);
    }
  }

  @Override
  public Map<String, @Nullable Object> state() {
    return windows.state();
  }
}
