package dev.headwater.custom.python;

import dev.headwater.manifest.CustomDefinition;
import dev.headwater.python.PythonObject;
import dev.headwater.requests.RequestParts;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.slicing.PartitionRouter;
import dev.headwater.state.Cursor;
import dev.headwater.state.IncrementalSync;
import dev.headwater.state.SliceProgress;
import dev.headwater.template.Scope;
import dev.headwater.time.DatetimeFormat;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A subclass of the CDK's DatetimeBasedCursor that changes how a window goes into a request. The
 * windows and the state stay the engine's, which alone knows what has been emitted.
 */
final class PythonCursor implements IncrementalSync {
  private final PythonObject python;
  private final IncrementalSync windows;

  PythonCursor(PythonObject python) {
    this.python = python;
    CustomDefinition definition = python.definition();
    for (String field : List.of("cursor_field", "datetime_format", "start_datetime")) {
      if (definition.site().valueOf(field) == null) {
        throw definition.unsupported(
            "%s has no \"%s\", and a custom cursor must extend DatetimeBasedCursor; use a DatetimeBasedCursor, an IncrementingCountCursor or a TokenCursor in its place"
                .formatted(python.className(), field));
      }
    }
    windows = python.builtIn(IncrementalSync.class, "DatetimeBasedCursor");
  }

  @Override
  public Cursor open(
      Context context, Map<String, @Nullable Object> state, @Nullable PartitionRouter router) {
    Cursor cursor = windows.open(context, state, router);
    return new Cursor() {
      @Override
      public void forEachSlice(
          Consumer<SliceProgress> slices, Consumer<Map<String, @Nullable Object>> checkpoints) {
        python.call(context, "cursors.verify", Map.of());
        cursor.forEachSlice(slices, checkpoints);
      }

      @Override
      public Map<String, @Nullable Object> state() {
        return cursor.state();
      }
    };
  }

  @Override
  public void addTo(RequestParts parts, Slice slice, Scope scope) {
    SliceOptions.addTo(parts, python, slice, scope);
  }

  @Override
  public String fieldName(Context context) {
    return windows.fieldName(context);
  }

  @Override
  public boolean allowCatalogDefinedCursorField() {
    return windows.allowCatalogDefinedCursorField();
  }

  @Override
  public boolean reaches(
      Map<String, @Nullable Object> state, OffsetDateTime time, Context context) {
    return windows.reaches(state, time, context);
  }

  @Override
  public List<DatetimeFormat> cursorFormats(Scope scope) {
    return windows.cursorFormats(scope);
  }

  @Override
  public boolean isClientSideIncremental() {
    return windows.isClientSideIncremental();
  }

  @Override
  public boolean isDataFeed() {
    return windows.isDataFeed();
  }
}
