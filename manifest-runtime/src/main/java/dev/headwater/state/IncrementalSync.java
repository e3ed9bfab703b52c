package dev.headwater.state;

import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.template.Scope;
import dev.headwater.time.DatetimeFormat;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a stream reads only what is new. */
public interface IncrementalSync {
  List<Class<?>> COMPONENTS =
      List.of(
          DatetimeBasedCursor.class,
          IncrementingCountCursor.class,
          TokenCursor.class,
          LegacyToPerPartitionStateMigration.class);

  /** The field of the records that it follows, or empty if it follows none. */
  String fieldName(Context context);

  default boolean allowCatalogDefinedCursorField() {
    return false;
  }

  /** Sends no request yet. Throws {@link InvalidState} if the state does not fit. */
  Cursor open(
      Context context, Map<String, @Nullable Object> state, @Nullable PartitionRouter router);

  /** Puts a slice's window into a request. */
  void addTo(RequestParts parts, Slice slice, Scope scope);

  /** Whether it follows the pages, whose own tokens then take the place of its window. */
  default boolean followsPages() {
    return false;
  }

  /** Whether a saved state is known to be no older than a given time. */
  boolean reaches(Map<String, @Nullable Object> state, OffsetDateTime time, Context context);

  /** The datetime formats of records' cursors, in the order in which they are tried. */
  default List<DatetimeFormat> cursorFormats(Scope scope) {
    return List.of();
  }

  /** Whether the API ignores the window, so that records outside it are dropped here. */
  default boolean isClientSideIncremental() {
    return false;
  }

  /** Whether records come newest first, so that paging stops at the first old one. */
  default boolean isDataFeed() {
    return false;
  }
}
