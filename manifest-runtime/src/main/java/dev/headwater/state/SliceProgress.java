package dev.headwater.state;

import dev.headwater.paging.Page;
import dev.headwater.paging.PageResult;
import dev.headwater.run.Slice;
import dev.headwater.template.Scope;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reading of one slice, as its cursor follows it. One thread uses it. */
public interface SliceProgress {
  /** Where a record lies against the range that the read is for. */
  enum Position {
    BEFORE,
    WITHIN,
    AFTER
  }

  Slice slice();

  default Position positionOf(Map<String, @Nullable Object> record) {
    return Position.WITHIN;
  }

  /** Notes a record that has been emitted. */
  default void observe(Map<String, @Nullable Object> record) {}

  /** Notes a page whose records have all been emitted. */
  default void observe(Page page, PageResult next, Scope scope) {}

  /** The token from which the next read will go on, if the cursor has reached one. */
  default @Nullable Object resumeToken() {
    return null;
  }

  /** The slice as a first read has it, in place of a saved token that was refused, or null. */
  default @Nullable Slice fromScratch() {
    return null;
  }

  /**
   * The slice from its newest record on, or null if it has no window to narrow. It fails if the
   * records did not come in rising order.
   */
  default @Nullable Slice remainder() {
    return null;
  }

  /** Where an interrupted read left this slice, or null. */
  default @Nullable PagePosition savedPosition() {
    return null;
  }

  /** Says that all records up to a page have been emitted. Only for a stream without partitions. */
  default void checkpoint(PagePosition position) {}

  /** Says that all of the slice's records have been emitted. A slice that fails never says so. */
  default void finish() {}
}
