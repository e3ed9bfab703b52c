package dev.headwater.state;

import dev.headwater.paging.Page;
import dev.headwater.paging.PageResult;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the state empty until every slice has been read, where any state would claim that. */
final class AllOrNothingCursor implements Cursor {
  private final Cursor cursor;
  private final AtomicInteger unfinished = new AtomicInteger(1);

  AllOrNothingCursor(Cursor cursor) {
    this.cursor = cursor;
  }

  @Override
  public void forEachSlice(
      Consumer<SliceProgress> slices, Consumer<Map<String, @Nullable Object>> checkpoints) {
    cursor.forEachSlice(
        progress -> {
          unfinished.incrementAndGet();
          slices.accept(new Counted(progress, unfinished));
        },
        unused -> {});
    unfinished.decrementAndGet();
  }

  @Override
  public Map<String, @Nullable Object> state() {
    return unfinished.get() == 0 ? cursor.state() : Map.of();
  }

  private record Counted(SliceProgress progress, AtomicInteger unfinished)
      implements SliceProgress {
    @Override
    public Slice slice() {
      return progress.slice();
    }

    @Override
    public Position positionOf(Map<String, @Nullable Object> record) {
      return progress.positionOf(record);
    }

    @Override
    public void observe(Map<String, @Nullable Object> record) {
      progress.observe(record);
    }

    @Override
    public void observe(Page page, PageResult next, Scope scope) {
      progress.observe(page, next, scope);
    }

    @Override
    public @Nullable Object resumeToken() {
      return progress.resumeToken();
    }

    @Override
    public @Nullable Slice remainder() {
      return progress.remainder();
    }

    @Override
    public void finish() {
      progress.finish();
      unfinished.decrementAndGet();
    }
  }
}
