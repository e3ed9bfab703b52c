package dev.headwater.state;

import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Selection;
import dev.headwater.run.Slice;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a stream reads only what is new. */
public interface IncrementalSync {
  String CATALOG_FIELD = "Whether the catalog may name another cursor field.";
  List<Class<?>> COMPONENTS =
      List.of(
          DatetimeBasedCursor.class,
          IncrementingCountCursor.class,
          LegacyToPerPartitionStateMigration.class);

  Template cursorField();

  boolean allowCatalogDefinedCursorField();

  /** Sends no request yet. Throws {@link InvalidState} if the state does not fit. */
  Cursor open(
      Context context, Map<String, @Nullable Object> state, @Nullable PartitionRouter router);

  /** Puts a slice's window into a request. */
  void addTo(RequestParts parts, Slice slice, Scope scope);

  /** Whether a saved state is known to be no older than a given time. */
  boolean reaches(Map<String, @Nullable Object> state, OffsetDateTime time, Context context);

  /** The datetime formats of records' cursors, in the order in which they are tried. */
  default List<String> cursorFormats() {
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

  /** The field in use: the catalog's if it may choose, or else the manifest's. */
  default String fieldName(Context context) {
    Selection selection = context.selection();
    if (allowCatalogDefinedCursorField() && selection != null) {
      String chosen = String.join(".", selection.cursorField());
      if (!chosen.isEmpty()) {
        return chosen;
      }
    }
    return cursorField().text(context.scope());
  }
}
